#pragma once

#include "audit/examination.hpp"

/// Whether a file is right, by its invariants and by computing some or all of it again.
/// docs/audit.md lists the checks.
namespace quadrat::rqa {

void examine_embedding(audit::Examination& file);
void examine_submatrix(audit::Examination& file);
void examine_shard(audit::Examination& file);
void examine_result(audit::Examination& file);
void examine_windows(audit::Examination& file);
void examine_approximation(audit::Examination& file);
void examine_suggestion(audit::Examination& file);

}  // namespace quadrat::rqa

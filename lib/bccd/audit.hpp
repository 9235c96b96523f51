#pragma once

#include "audit/examination.hpp"

/// Whether a file is right, by its invariants and by computing some or all of it again.
/// docs/audit.md lists the checks.
namespace quadrat::bccd {

void examine_scores(audit::Examination& file);
void examine_result(audit::Examination& file);

}  // namespace quadrat::bccd

#pragma once

#include "audit/audited_file.hpp"

/// These tell whether a file is right, by its invariants and by computing some or all of it again.
/// docs/audit.md lists the checks.
namespace quadrat::audit {
/// Reads, generates or derives all its values again.
void examine_series(AuditedFile& file);
}  // namespace quadrat::audit

namespace quadrat::rqa {
void examine_embedding(audit::AuditedFile& file);
void examine_submatrix(audit::AuditedFile& file);
void examine_shard(audit::AuditedFile& file);
void examine_result(audit::AuditedFile& file);
void examine_windows(audit::AuditedFile& file);
void examine_approximation(audit::AuditedFile& file);
void examine_suggestion(audit::AuditedFile& file);
}  // namespace quadrat::rqa

namespace quadrat::mp {
void examine_shard(audit::AuditedFile& file);
void examine_result(audit::AuditedFile& file);
}  // namespace quadrat::mp

namespace quadrat::mp::regimes {
void examine_result(audit::AuditedFile& file);
}  // namespace quadrat::mp::regimes

namespace quadrat::mp::consensus {
void examine_result(audit::AuditedFile& file);
}  // namespace quadrat::mp::consensus

namespace quadrat::dtw {
void examine_shard(audit::AuditedFile& file);
void examine_result(audit::AuditedFile& file);
}  // namespace quadrat::dtw

namespace quadrat::bccd {
void examine_scores(audit::AuditedFile& file);
void examine_result(audit::AuditedFile& file);
}  // namespace quadrat::bccd

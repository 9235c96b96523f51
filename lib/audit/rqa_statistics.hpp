#pragma once

#include "audit/rqa_lines.hpp"
#include "core/rqa/problem.hpp"

/// These check what an RQA result has beyond its lines, at a cost within the file's budget.
namespace quadrat::rqa {

/// Requires that the p-values and bounds follow from the stored measures of the surrogates.
void check_significance(const audit::AuditedFile& file, const Matrix& matrix);

/// Makes and measures some of the surrogates again.
void check_surrogates(audit::AuditedFile& file, const Problem& problem);

/// Computes some nodes again by the plain reference, and the diagonal profile and a small network
/// by the tuned path.
void check_further_measures(audit::AuditedFile& file, const Problem& problem,
                            const PlainMatrix& plain);

}  // namespace quadrat::rqa

#pragma once

#include "audit/audited_file.hpp"
#include "core/rqa/problem.hpp"

/// These functions set up the problem of a stored file again, from the files that it was made from.
namespace quadrat::rqa {

/// Embeds the series that a file was made from, so that they have the digests that it gives.
Trajectories vectors_of_inputs(const audit::AuditedFile& file, const Matrix& matrix);

/// Takes the vectors from the file of embed or, after a one-step command, from the series.
Trajectories vectors_of(const audit::AuditedFile& file, const Matrix& matrix);

/// Adds the thresholds to those vectors. They are fitted again, unless the radii are trusted.
Problem problem_of(audit::AuditedFile& file, const Matrix& matrix, bool trusts_radii = false);

void expect_matrix(const Matrix& claimed, const Matrix& found);

}  // namespace quadrat::rqa

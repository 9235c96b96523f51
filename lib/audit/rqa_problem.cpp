#include "audit/rqa_problem.hpp"

#include <utility>

#include "core/rqa/fitting.hpp"
#include "files/rqa.hpp"

namespace quadrat::rqa {

using audit::AuditedFile;

namespace {

/// Files of format 1 say which samples they had, but not how those were prepared. There are only
/// four ways.
Embedding embedding_of(const Table& table, const Parameters& stated, const std::string& digest,
                       const std::string& path) {
  const Delays delays{stated.dimension, stated.delay};
  for (const Missing missing : {Missing::skip, Missing::interpolate}) {
    for (const bool normalise : {false, true}) {
      const Preparation preparation = stated.missing.is_given()
                                          ? Preparation{stated.missing, stated.normalise}
                                          : Preparation{missing, normalise};
      Table samples = prepared(table, delays.rows_at_step_back(), path, preparation);
      if (digest_of(samples.values) == digest)
        return embed({std::move(samples.values), table.columns}, delays, path, {Missing::skip});
    }
  }
  throw InputError("its samples are not those of {}", path);
}

}  // namespace

Trajectories vectors_of_inputs(const AuditedFile& file, const Matrix& matrix) {
  const std::size_t first = matrix.is_transposed ? 1 : 0;
  Table one = reopen_table(file.input(first)).load();
  if (matrix.pairing == Pairing::none)
    return {embedding_of(one, matrix.parameters, matrix.series, file.input(0).path)};
  Table other = reopen_table(file.input(1 - first)).load();
  if (matrix.pairing == Pairing::joint) share_jumps(one, other);
  const std::string& path = file.input(1 - first).path;
  Trajectories vectors = paired(
      embedding_of(one, matrix.parameters, matrix.series, file.input(first).path), matrix.pairing,
      embedding_of(other, matrix.parameters, matrix.second_series, path), path);
  vectors.is_transposed = matrix.is_transposed;
  return vectors;
}

void expect_matrix(const Matrix& claimed, const Matrix& found) {
  const std::vector<Difference> apart =
      differences({.parameters = claimed.describe(kEmbed | kBuildMatrix)},
                  {.parameters = found.describe(kEmbed | kBuildMatrix)}, {});
  if (apart.empty()) return;
  throw InputError("its {} is {}, where its input has {}", apart[0].place, shown(apart[0].first),
                   shown(apart[0].second));
}

Trajectories vectors_of(const AuditedFile& file, const Matrix& matrix) {
  const std::string& path = file.input(0).path;
  Trajectories vectors = file.is_made_by("rqa")
                             ? with_digests(vectors_of_inputs(file, matrix))
                             : to_trajectories(read_document(path).content, path);
  return matrix.is_transposed ? transposed(std::move(vectors)) : vectors;
}

Problem problem_of(AuditedFile& file, const Matrix& matrix, bool trusts_radii) {
  Parameters parameters = matrix.parameters;
  const bool is_fitted = parameters.needs_fitting() && parameters.radius;
  if (parameters.needs_fitting()) {
    parameters.radius = parameters.joint_radius = std::nullopt;
    parameters.inner_radius = Default{0};
  }
  Trajectories vectors = vectors_of(file, matrix);
  if (is_fitted && file.is_made_by("rqa")) {
    trusts_radii ? restore_thresholds(vectors, matrix)
                 : fit_thresholds(vectors, parameters, file.cpu());
    vectors.parameters = matrix.describe(kEmbed);
  }
  if (is_fitted) {
    parameters.rate.reset();
    // In files of format 1, the windows share the radii of the whole matrix.
    parameters.neighbours = parameters.window = parameters.step = std::nullopt;
  }
  Problem problem(std::move(vectors), parameters);
  expect_matrix(matrix, problem.matrix);
  problem.matrix = matrix;
  return problem;
}

}  // namespace quadrat::rqa

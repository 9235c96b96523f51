#include "audit/examine.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "audit/rqa_lines.hpp"
#include "audit/rqa_problem.hpp"
#include "audit/rqa_statistics.hpp"
#include "core/rqa/analysis.hpp"
#include "core/rqa/bootstrap.hpp"
#include "core/rqa/designs/designs.hpp"
#include "core/rqa/fitting.hpp"
#include "core/rqa/lines.hpp"
#include "core/rqa/measures.hpp"
#include "core/rqa/windows.hpp"
#include "files/shards.hpp"

namespace quadrat::rqa {
namespace {

using audit::AuditedFile;
using audit::expect;

PlainMatrix plain_matrix(const Criteria& criteria, const Matrix& matrix) {
  const Index terms = std::ssize(criteria) * matrix.columns * matrix.parameters.dimension;
  return {reference::cells_of(criteria), 1e-8 + 2e-9 * static_cast<double>(terms)};
}

bool affords(const AuditedFile& file, const Matrix& matrix, Shard shard) {
  return file.affords_whole(estimate(matrix).seconds / static_cast<double>(shard.count));
}

void examine_shard_of_stored_matrix(AuditedFile& file, PartialResult part, Shard shard) {
  const std::string& path = file.input(0).path;
  const Submatrix stored = to_submatrix(read_document(path).content, path);
  expect_matrix(part.matrix, stored.matrix);
  expect(shard == stored.shard, "it is not the shard that {} is", path);
  check_sample(file, part, shard, {reference::cells_of(stored.bits), 1e-8});
  if (!affords(file, part.matrix, shard)) return;
  part.lines = detect_lines(stored.bits, part.matrix, file.cpu());
  file.expect_same(shard_document(std::move(part), shard));
}

void examine_joined_shards(AuditedFile& file, std::string_view kind) {
  PartialResult whole = merge_shards(file.shards(kind, "detect-lines"), to_partial_result);
  const Record minimum_lengths = to_record(from_record<Parameters>(file.parameters()), kFinish);
  if (kind == kShardKind)
    whole.matrix.parameters = from_record(minimum_lengths, whole.matrix.parameters);
  file.expect_same(result_document(finish(std::move(whole), file.times(), file.cpu())));
}

void check_measures(AuditedFile& file, Lines lines, const Matrix& matrix) {
  const Parameters& parameters = matrix.parameters;
  const Index cells = matrix.skipped > 0 ? file.parameters().at("cells").get<Index>()
                                         : counted_cells(matrix.shape(), parameters, nullptr);
  Document derived = file.content();
  if (parameters.border == Border::drop) {  // only RR still knows of the dropped lines
    lines.points_outside_theiler =
        std::llround(derived.summary.at("RR").get<double>() * static_cast<double>(cells));
  }
  if (!parameters.needs_one_step()) derived.summary.clear();
  derived.summary.update(measures(lines, matrix.shape(), cells, parameters));
  derived.summary.update(confidence_bounds(lines, matrix, 0, file.cpu().threads()));
  file.expect_consistent(derived);
}

/// Compares one window's measures with the values at `place` of the stored ones.
void expect_window(const Document& stored, Index place, const Arrays& window) {
  for (const auto& entry : window) {
    // A result has its starts as rows of the file, and those are checked with its means.
    if (entry.first == "start" && stored.kind == kWindowsKind) continue;
    const auto compare = [&]<class Number>(const std::vector<Number>& found) {
      stored.require<Number>(entry.first, {stored.summary.at("window_count")});
      const Record value = stored.values_of<Number>(entry.first).at(place);
      expect(is_same_value(value, found.at(0), 0),
             "its {}[{}] is {}, where computing it again gives {}", entry.first, place,
             shown(value), shown(found.at(0)));
    };
    std::visit(compare, entry.second.values);
  }
}

}  // namespace

void examine_embedding(AuditedFile& file) {
  Trajectories stored = to_trajectories(file.content(), file.path());
  file.expect_consistent(embedding_document(stored));
  if (!file.has_inputs()) return;
  const bool is_fitted = !stored.thresholds.empty();
  const Matrix matrix = Problem(stored, is_fitted ? Parameters() : Parameters{.radius = 0}).matrix;
  vectors_of_inputs(file, matrix);
  if (!is_fitted) {
    file.count_as_recomputed();
  } else if (affords(file, matrix, {})) {
    fit_thresholds(stored, from_record<Parameters>(stored.parameters), file.cpu());
    file.expect_same(embedding_document(std::move(stored)));
  }
}

void examine_submatrix(AuditedFile& file) {
  Submatrix stored = to_submatrix(file.content(), file.path());
  const Problem problem = problem_of(file, stored.matrix);
  const Criteria criteria = make_criteria(problem.vectors, stored.matrix);
  const PlainMatrix plain = plain_matrix(criteria, stored.matrix);
  const reference::Cells bits = reference::cells_of(stored.bits);
  const Tile region = stored.bits.tile();
  const double seconds_each = plain.seconds_per_cell * static_cast<double>(region.rows.size() + 1);
  for (const Index j : file.sample(region.columns, seconds_each, 0.5)) {
    for (Index i = region.rows.begin; i < region.rows.end; ++i)
      expect(bits(i, j) == plain.cells(i, j), "its cell ({}, {}) is not the reference's", i, j);
  }
  if (!affords(file, stored.matrix, stored.shard)) return;
  stored.bits = build_submatrix(problem, stored.shard, file.cpu());
  file.expect_same(submatrix_document(stored));
}

void examine_shard(AuditedFile& file) {
  PartialResult part = to_partial_result(file.content(), file.path());
  expect(!part.matrix.parameters.window, "it has not the parameters of its kind");
  const Shard shard = shard_of(file.content());
  check_invariants(part.lines, shard);
  if (read_heading(file.input(0).path).content.kind == kSubmatrixKind) {
    examine_shard_of_stored_matrix(file, std::move(part), shard);
    return;
  }
  const Problem problem = problem_of(file, part.matrix);
  const Criteria criteria = make_criteria(problem.vectors, part.matrix);
  check_sample(file, part, shard, plain_matrix(criteria, part.matrix));
  if (affords(file, part.matrix, shard))
    file.expect_same(shard_document(compute(problem, shard, file.cpu()), shard));
}

void examine_result(AuditedFile& file) {
  const Matrix matrix = Matrix::from(file.parameters());
  const Lines lines = to_lines(file.content(), file.path());
  check_invariants(lines, matrix.shape(), matrix.parameters);
  check_measures(file, lines, matrix);
  check_significance(file, matrix);
  if (!file.is_made_by("rqa")) {
    examine_joined_shards(file, kShardKind);
  } else if (file.has_inputs()) {
    const auto checked_problem = [&](bool trusts_radii) {
      Problem problem = problem_of(file, matrix, trusts_radii);
      const Criteria criteria = make_criteria(problem.vectors, matrix);
      check_sample(file, lines, matrix.shape(), matrix.parameters, plain_matrix(criteria, matrix));
      check_further_measures(file, problem, plain_matrix(criteria, matrix));
      check_surrogates(file, problem);
      return problem;
    };
    if (matrix.parameters.rate && !affords(file, matrix, {})) {
      // Fitting the rate again would take the CPU hours where a GPU took seconds.
      try {
        checked_problem(true);
        return;
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the fitted thresholds decide
      }
    }
    const Problem problem = checked_problem(false);
    if (affords(file, matrix, {}))
      file.expect_same(result_document(analyse(problem, {}, file.cpu())));
  }
}

void examine_windows(AuditedFile& file) {
  const Document& stored = file.content();
  if (file.is_made_by("recombine")) {
    examine_joined_shards(file, kWindowShardKind);
    return;
  }
  const PartialResult part = to_partial_result(stored, file.path());
  expect(part.matrix.parameters.window && part.matrix.parameters.step,
         "it lacks its window or step");
  if (stored.kind == kWindowsKind) {
    Document derived = result_document(finish(part, file.times(), file.cpu()));
    if (part.matrix.parameters.surrogates) {
      for (const auto& [key, value] : stored.summary.items())
        derived.summary.emplace(key, Record(value));
      derived.arrays.insert(stored.arrays.begin(), stored.arrays.end());
    }
    file.expect_consistent(std::move(derived));
    check_significance(file, part.matrix);
  }
  if (!file.has_inputs()) return;

  const Problem problem = problem_of(file, part.matrix);
  const Index count = window_count(problem.matrix);
  expect(part.matrix.parameters.window <=
             std::min(part.matrix.shape().rows, part.matrix.shape().columns),
         "its window is larger than its matrix");
  const Shard shard = stored.kind == kWindowsKind ? Shard() : shard_of(stored);
  const Range numbers = part_of({0, count}, shard.index, shard.count);
  expect(stored.summary.at("window_count") == numbers.size(), "it should have {} windows",
         numbers.size());
  const auto check = [&](Index number, Context& context) {
    expect_window(stored, number - numbers.begin,
                  measure_windows(problem.vectors, problem.matrix, {number, count}, context));
  };
  const double plain_seconds =
      estimate(part.matrix).reference_seconds /
      static_cast<double>(count * (1 + part.matrix.parameters.surrogates.value_or(0)));
  Context plain = Context::on({.kind = Device::Kind::reference});
  for (const Index number : file.sample(numbers, plain_seconds, 0.5))
    check(number, plain_seconds <= file.budget_seconds() / 2 ? plain : file.cpu());
  check_surrogates(file, problem);
  if (!affords(file, part.matrix, shard)) return;
  if (part.matrix.parameters.surrogates) {
    file.expect_same(result_document(analyse(problem, file.times(), file.cpu())));
    return;
  }
  for (Index number = numbers.begin; number < numbers.end; ++number) check(number, file.cpu());
  file.count_as_recomputed();
}

void examine_approximation(AuditedFile& file) {
  if (!file.has_inputs()) return;
  const Matrix matrix = Matrix::from(file.parameters());
  file.expect_same({file.content().kind, file.parameters(),
                    designs::approximate(problem_of(file, matrix).vectors.first,
                                         matrix.radius_of(0), matrix.parameters.min_diagonal)});
}

void examine_suggestion(AuditedFile& file) {
  // Files of format 1, which lack this parameter, were made by other rules.
  if (!file.has_inputs() || !file.parameters().contains("missing")) return;
  file.expect_same(suggestion_document(suggest_embedding(
      reopen_table(file.input(0)).load(), from_record<SuggestionOptions>(file.parameters()),
      file.input(0).path, file.cpu())));
}

}  // namespace quadrat::rqa

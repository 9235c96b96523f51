#include "rqa/audit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/shards.hpp"
#include "rqa/analysis.hpp"
#include "rqa/designs/approximation.hpp"
#include "rqa/fitting.hpp"
#include "rqa/line_checks.hpp"
#include "rqa/measures.hpp"
#include "rqa/stored_parameters.hpp"
#include "rqa/suggestions.hpp"
#include "rqa/windows.hpp"

namespace quadrat::rqa {
namespace {

using audit::Examination;
using audit::expect;

/// A file says which samples it had, not how they were prepared; but there are only four ways.
Embedding embedding_of(const Table& table, Delays delays, const std::string& digest,
                       const std::string& path) {
  for (const Missing missing : {Missing::skip, Missing::interpolate}) {
    for (const bool normalise : {false, true}) {
      Table samples = prepared(table, delays.rows_at_step_back(), path, {missing, normalise});
      if (digest_of({samples.values}) == digest)
        return embed({std::move(samples.values), table.columns}, delays, path, {Missing::skip});
    }
  }
  throw InputError("its samples are not those of {}", path);
}

/// Embeds the series that a file was made from, so that they have the digests that it gives.
Trajectories vectors_of_inputs(const Examination& file, const MatrixParameters& matrix) {
  const std::size_t first = matrix.is_transposed ? 1 : 0;
  Table one = reopen_table(file.input(first)).load();
  if (matrix.pairing == Pairing::none)
    return {embedding_of(one, matrix.delays, matrix.series, file.input(0).path)};
  Table other = reopen_table(file.input(1 - first)).load();
  if (matrix.pairing == Pairing::joint) share_jumps(one, other);
  const std::string& path = file.input(1 - first).path;
  Trajectories vectors =
      paired(embedding_of(one, matrix.delays, matrix.series, file.input(first).path),
             matrix.pairing, embedding_of(other, matrix.delays, matrix.second_series, path), path);
  vectors.is_transposed = matrix.is_transposed;
  return vectors;
}

Neighbourhood neighbourhood_of(const MatrixParameters& matrix) {
  Neighbourhood chosen{.metric = matrix.metric,
                       .precision = matrix.precision,
                       .compare = matrix.compare,
                       .ties = matrix.ties,
                       .excludes_inner_radius = matrix.excludes_inner_radius};
  if (matrix.rate >= 0) chosen.rate = matrix.rate;
  if (matrix.neighbours > 0) chosen.neighbours = matrix.neighbours;
  if (chosen.rate || chosen.neighbours) return chosen;
  chosen.radius = matrix.radius;
  chosen.inner_radius = matrix.inner_radius;
  if (matrix.pairing == Pairing::joint) chosen.joint_radius = matrix.joint_radius;
  return chosen;
}

void expect_matrix(const MatrixParameters& claimed, const MatrixParameters& found) {
  const std::vector<Difference> apart =
      differences({.parameters = describe(claimed)}, {.parameters = describe(found)}, {});
  if (apart.empty()) return;
  throw InputError("its {} is {}, where its input has {}", apart[0].place, shown(apart[0].first),
                   shown(apart[0].second));
}

/// From the file of embed or, after a one-step command, from the series.
Trajectories vectors_of(const Examination& file, const MatrixParameters& matrix) {
  const std::string& path = file.input(0).path;
  Trajectories vectors = file.is_made_by("rqa")
                             ? vectors_of_inputs(file, matrix)
                             : to_trajectories(read_document(path).content, path);
  if (matrix.is_transposed) vectors = transposed(std::move(vectors));
  if (matrix.has_radius_per_window) {
    choose_share(vectors, neighbourhood_of(matrix));
  } else if (file.is_made_by("rqa")) {
    fit_thresholds(vectors, neighbourhood_of(matrix), file.cpu().threads);
  }
  expect_matrix(matrix, matrix_parameters(vectors, neighbourhood_of(matrix)));
  return vectors;
}

PlainMatrix plain_matrix(const Criteria& criteria, const MatrixParameters& matrix) {
  const Index terms = std::ssize(criteria) * matrix.columns * matrix.delays.dimension;
  return {reference::cells_of(criteria), 1e-8 + 2e-9 * static_cast<double>(terms)};
}

ShardLines detect_again(const Examination& file, const Trajectories& vectors,
                        const MatrixParameters& matrix, Shard shard) {
  const LineParameters parameters = to_line_parameters(file.parameters());
  Phases unused;
  return {matrix, parameters, shard,
          detect_lines(vectors, matrix, shard, parameters, {file.cpu()}, unused),
          counted_cells(matrix.shape(), parameters, &vectors)};
}

void examine_shard_of_stored_matrix(Examination& file, ShardLines shard) {
  const std::string& path = file.input(0).path;
  const Submatrix stored = to_submatrix(read_document(path).content, path);
  expect_matrix(shard.matrix, stored.matrix);
  expect(shard.shard == stored.shard, "it is not the shard that {} is", path);
  check_sample(file, shard, {reference::cells_of(stored.bits), 1e-8});
  if (!file.affords_whole(one_core_seconds(shard.matrix, shard.shard))) return;
  Phases unused;
  shard.lines =
      detect_lines(stored.bits, shard.matrix.shape(), shard.parameters, {file.cpu()}, unused);
  file.expect_same(shard_document(std::move(shard)));
}

void examine_joined_bands(Examination& file) {
  const std::vector<std::string> paths = file.shards(kShardKind, "detect-lines");
  const auto read = [](const std::string& path) {
    return to_shard_lines(read_document(path).content, path);
  };
  ShardLines whole = read(paths[0]);
  for (const std::string& path : std::span(paths).subspan(1)) whole.lines.join(read(path).lines);
  whole.parameters.minimum = to_line_parameters(file.parameters()).minimum;
  file.expect_same(result_document(std::move(whole)));
}

void check_measures(const Examination& file, Lines lines, const MatrixParameters& matrix,
                    const LineParameters& parameters) {
  const Index cells = matrix.skipped > 0 ? file.parameters().at("cells").get<Index>()
                                         : counted_cells(matrix.shape(), parameters, nullptr);
  Document derived = file.content();
  if (parameters.border == Border::drop) {  // only RR still knows of the dropped lines
    lines.points_outside_theiler =
        std::llround(derived.summary.at("RR").get<double>() * static_cast<double>(cells));
  }
  derived.summary = measures(lines, matrix.shape(), cells, parameters);
  file.expect_consistent(derived);
}

/// Compares one window's measures with the values at `place` of the stored ones.
void expect_window(const Document& stored, Index place, const Document& window) {
  for (const auto& entry : window.arrays) {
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

void examine_embedding(Examination& file) {
  const Trajectories stored = to_trajectories(file.content(), file.path());
  file.expect_consistent(embedding_document(stored));
  if (!file.has_inputs()) return;
  vectors_of_inputs(
      file, matrix_parameters(
                stored, stored.fitted.is_share() ? Neighbourhood() : Neighbourhood{.radius = 0}));
  if (stored.thresholds.empty()) {
    file.count_as_recomputed();
  } else if (file.affords_whole(one_core_seconds(matrix_parameters(stored, {}), {}))) {
    Trajectories again = stored;
    fit_thresholds(again, stored.fitted, file.cpu().threads);
    file.expect_same(embedding_document(std::move(again)));
  }
}

void examine_submatrix(Examination& file) {
  Submatrix stored = to_submatrix(file.content(), file.path());
  const Trajectories vectors = vectors_of(file, stored.matrix);
  const Criteria criteria = make_criteria(vectors, stored.matrix);
  const PlainMatrix plain = plain_matrix(criteria, stored.matrix);
  const reference::Cells bits = reference::cells_of(stored.bits);
  const Tile region = stored.bits.tile();
  const double seconds_each = plain.seconds_per_cell * static_cast<double>(region.rows.size() + 1);
  for (const Index j : file.sample(region.columns, seconds_each, 0.5)) {
    for (Index i = region.rows.begin; i < region.rows.end; ++i)
      expect(bits(i, j) == plain.cells(i, j), "its cell ({}, {}) is not the reference's", i, j);
  }
  if (!file.affords_whole(one_core_seconds(stored.matrix, stored.shard))) return;
  Phases unused;
  stored.bits = build_submatrix(vectors, stored.matrix, stored.shard, {file.cpu()}, unused);
  file.expect_same(submatrix_document(stored));
}

void examine_shard(Examination& file) {
  ShardLines shard = to_shard_lines(file.content(), file.path());
  check_invariants(shard);
  if (read_heading(file.input(0).path).content.kind == kSubmatrixKind) {
    examine_shard_of_stored_matrix(file, std::move(shard));
    return;
  }
  const Trajectories vectors = vectors_of(file, shard.matrix);
  const Criteria criteria = make_criteria(vectors, shard.matrix);
  check_sample(file, shard, plain_matrix(criteria, shard.matrix));
  if (file.affords_whole(one_core_seconds(shard.matrix, shard.shard)))
    file.expect_same(shard_document(detect_again(file, vectors, shard.matrix, shard.shard)));
}

void examine_result(Examination& file) {
  const MatrixParameters matrix = to_matrix(file.parameters());
  const LineParameters parameters = to_line_parameters(file.parameters());
  const Lines lines = to_lines(file.content(), file.path());
  check_invariants(lines, matrix.shape(), parameters);
  check_measures(file, lines, matrix, parameters);
  if (!file.is_made_by("rqa")) {
    examine_joined_bands(file);
  } else if (file.has_inputs()) {
    const Trajectories vectors = vectors_of(file, matrix);
    const Criteria criteria = make_criteria(vectors, matrix);
    check_sample(file, lines, matrix.shape(), parameters, plain_matrix(criteria, matrix));
    if (file.affords_whole(one_core_seconds(matrix, {})))
      file.expect_same(result_document(detect_again(file, vectors, matrix, {})));
  }
}

void examine_windows(Examination& file) {
  const Document& stored = file.content();
  if (file.is_made_by("recombine")) {
    Document whole;
    for (const std::string& path : file.shards(kWindowShardKind, "detect-lines"))
      join_windows(whole, read_document(path).content, path);
    file.expect_same(windows_document(std::move(whole), file.times()));
    return;
  }
  Document copy;
  join_windows(copy, stored, file.path());
  if (stored.kind == kWindowsKind)
    file.expect_consistent(windows_document(std::move(copy), file.times()));
  if (!file.has_inputs()) return;

  const MatrixParameters matrix = to_matrix(stored.parameters);
  const Index size = stored.parameters.at("window");
  const Index step = stored.parameters.at("step");
  const Index side = std::min(matrix.shape().rows, matrix.shape().columns);
  require_in_range(size > 0 && size <= side && step > 0, "window or step");
  const Index count = (side - size) / step + 1;
  const Shard shard = stored.kind == kWindowsKind ? Shard() : shard_of(stored);
  const Range numbers = part_of({0, count}, shard.index, shard.count);
  expect(stored.summary.at("window_count") == numbers.size(), "it should have {} windows",
         numbers.size());

  const Trajectories vectors = vectors_of(file, matrix);
  const auto check = [&](Index number, const Device& device) {
    Phases unused;
    expect_window(stored, number - numbers.begin,
                  analyse_windows(vectors, matrix, to_line_parameters(stored.parameters),
                                  {size, step}, {number, count}, {device}, unused));
  };
  const double plain_seconds = 4e-8 * static_cast<double>(size * size);
  const bool affords_plain = plain_seconds <= file.seconds_allowed() / 2;
  for (const Index number : file.sample(numbers, plain_seconds, 0.5))
    check(number, affords_plain ? Device{.kind = Device::Kind::reference} : file.cpu());
  if (!file.affords_whole(static_cast<double>(numbers.size()) * (1e-4 + plain_seconds / 200)))
    return;
  for (Index number = numbers.begin; number < numbers.end; ++number) check(number, file.cpu());
  file.count_as_recomputed();
}

void examine_approximation(Examination& file) {
  if (!file.has_inputs()) return;
  const MatrixParameters matrix = to_matrix(file.parameters());
  file.expect_same({.kind = file.content().kind,
                    .parameters = file.parameters(),
                    .summary = designs::approximate(vectors_of(file, matrix).first, matrix.radius,
                                                    file.parameters().at("min_diagonal"))});
}

void examine_suggestion(Examination& file) {
  // Files of format 1, which lack this parameter, were made by other rules.
  const Record& given = file.parameters();
  if (!file.has_inputs() || !given.contains("missing")) return;
  const SuggestionOptions options{
      given.at("max_delay"), given.at("max_dimension"), given.at("delay").get<Index>(),
      value_of(kMissing, given.at("missing").get<std::string>()).value_or(Missing::refuse)};
  require_in_range(options.max_delay > 0 && options.max_dimension > 0 && options.delay > 0,
                   "a delay or dimension");
  file.expect_same(suggest_embedding(reopen_table(file.input(0)).load(), options,
                                     file.input(0).path, file.cpu().threads));
}

}  // namespace quadrat::rqa

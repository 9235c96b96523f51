#include "audit/examine.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "core/base/numbers.hpp"
#include "core/mp/analysis.hpp"
#include "core/mp/pair_distances.hpp"
#include "files/mp.hpp"
#include "files/shards.hpp"

namespace quadrat::mp {
namespace {

using audit::AuditedFile;
using audit::expect;

/// Files of format 1 do not list their flat windows.
constexpr std::array<std::string_view, 2> kNotCompared{"samples", "flat"};

Problem problem_of(const AuditedFile& file) {
  const Record& stored = file.parameters();
  auto parameters = from_record<Parameters>(stored);
  if (file.content().parameters.contains("flat_tolerance"))
    parameters.flat_tolerance = parameters.against_flat_tolerance = std::nullopt;
  Data data{file.series(0)};
  if (stored.contains("against")) {
    data.against = file.series(1);
    parameters.exclusion.reset();
  }
  // The kernels of the thesis are checked against the tuned ones.
  parameters.design = Design::tuned;
  Problem problem(data, parameters);
  expect(stored.at("windows") == problem.row_count(), "its input has {} windows, and it has {}",
         problem.row_count(), to_json(stored.at("windows")));
  expect(stored.at("flat_tolerance") == problem.rows.flat_tolerance,
         "its flat_tolerance is not that of its input");
  expect(!file.content().arrays.contains("flat") ||
             file.content().arrays.at("flat") == as_pairs<Index>(problem.rows.flat_windows()),
         "its flat windows are not those of its input");
  file.expect_samples(problem.data.series);
  if (problem.data.against) file.expect_samples(*problem.data.against, "against_samples");
  return problem;
}

/// Each neighbour must lie where it may, and be as far away as the file says.
void check_pair(const PairDistances& measure, const Problem& problem, Index row, Index column,
                Index level, double claimed) {
  const bool has_sides = problem.is_self_join && !problem.parameters.max_window;
  expect(measure.is_pair(row, column, level) && (!has_sides || row < column),
         "the windows {} and {} cannot be neighbours", row, column);
  const double found = measure(row, column, level);
  expect(measure.agree(found, claimed),
         "it has the windows {} and {} at a distance of {}, and the series at {}", row, column,
         claimed, found);
}

void check_pairs_of_result(const Problem& problem, const PartialProfile& stored, int threads) {
  const PairDistances measure(problem, threads);
  for (const Neighbours* found : {&stored.of_rows, &stored.of_columns}) {
    const Depth depth = found->depth;
    for (Index place = 0; place < std::ssize(found->indices); ++place) {
      const Index i = place / depth.size();
      const Index j = found->indices[place];
      const Index rank = place % depth.ranks;
      const double claimed = found->distances[place];
      expect(rank == 0 || found->distances[place - 1] <= claimed,
             "the neighbours of window {} are not in order", i);
      if (j == -1 && std::isinf(claimed)) continue;
      expect(std::count(&found->indices[place - rank], &found->indices[place], j) == 0,
             "window {} has the neighbour {} twice", i, j);
      const bool is_row = found == &stored.of_rows;
      check_pair(measure, problem, is_row ? i : j, is_row ? j : i,
                 place % depth.size() / depth.ranks, claimed);
    }
  }
}

/// A shard may list a window once for each of its pieces, and merging would keep only the nearest.
void check_pairs_of_shard(const Problem& problem, const Document& shard, int threads) {
  const PairDistances measure(problem, threads);
  for (const auto& [rows, columns, levels, distances] :
       {std::array{"row_window", "row_index", "row_level", "row_distance"},
        std::array{"column_index", "column_window", "column_level", "column_distance"}}) {
    const auto& i = shard.values_of<Index>(rows);
    const auto& j = shard.values_of<Index>(columns);
    const auto& claimed = shard.values_of<double>(distances);
    const auto* level = problem.depth().levels > 1 ? &shard.values_of<Index>(levels) : nullptr;
    for (std::size_t k = 0; k < claimed.size(); ++k)
      check_pair(measure, problem, i[k], j[k], level != nullptr ? (*level)[k] : 0, claimed[k]);
  }
}

void expect_none_nearer(const Problem& problem, const PartialProfile& stored,
                        const PartialProfile& found) {
  for (const auto side : {&PartialProfile::of_rows, &PartialProfile::of_columns}) {
    const Neighbours& known = found.*side;
    // A range of windows has no sides, and check_nearest() has gathered it in the rows.
    const Neighbours& claims = problem.parameters.max_window ? stored.of_rows : stored.*side;
    for (Index place = 0; place < std::ssize(known.indices); ++place) {
      const double claimed = claims.distances[claims.place_of(known.windows.begin) + place];
      const double distance = known.distances[place];
      expect(claimed <= distance + kDistanceTolerance * (problem.parameters.raw ? distance : 1),
             "it has the neighbour of window {} at a distance of {}, but window {} is at {}",
             known.windows.begin + place / known.depth.size(), claimed, known.indices[place],
             distance);
    }
  }
}

/// Runs the reference on a few rows, and in a self-join on a few columns. They are whole if the
/// budget stretches to that.
void check_sample(AuditedFile& file, const Problem& problem, const Region& region, double share,
                  const PartialProfile& stored) {
  constexpr Index kThickness = 8;
  const double seconds_per_window =
      1.5e-8 *
      static_cast<double>((lengths_of(problem.parameters).back() + 10) * problem.depth().levels);
  Context plain = Context::on({.kind = Device::Kind::reference, .name = "reference"});
  for (const auto& [across, along] :
       {std::pair(&Region::rows, &Region::columns), std::pair(&Region::columns, &Region::rows)}) {
    if (region.rows.empty() || (across == &Region::columns && !problem.is_self_join)) continue;
    const Index length =
        std::clamp<Index>(std::llround(share / 2 * file.budget_seconds() / seconds_per_window), 1,
                          (region.*along).size());
    const Index stretches = ceil_div((region.*along).size(), length);
    const Range patches{0, ceil_div((region.*across).size(), kThickness) * stretches};
    for (const Index number :
         file.sample(patches, seconds_per_window * static_cast<double>(length), share / 2)) {
      const Index first = (region.*across).begin + number / stretches * kThickness;
      Region patch = region;
      patch.*across = overlap(region.*across, {first, first + kThickness});
      patch.*along = part_of(region.*along, number % stretches, stretches);
      expect_none_nearer(problem, stored, compute_region(problem, patch, plain));
    }
  }
}

void check_nearest(AuditedFile& file, const Problem& problem, PartialProfile stored, Shard shard) {
  if (problem.parameters.max_window) stored.of_rows.merge(stored.of_columns);
  const std::vector<Grid::Piece> pieces = Grid(problem, shard.count).pieces_of(shard.index);
  Index cells = 0;
  for (const Grid::Piece& piece : pieces) cells += piece.region.cells();
  expect(stored.cells == cells, "it has visited {} cells, and should have {}", stored.cells, cells);

  // The thesis's kernels do not promise the nearest neighbour.
  if (file.parameters().at("design") != name_of(kDesigns, Design::tuned)) return;
  for (const Grid::Piece& piece : pieces)
    check_sample(file, problem, piece.region, 0.5 / static_cast<double>(pieces.size()), stored);
  if (!file.affords_whole(estimate(problem).seconds / static_cast<double>(shard.count))) return;

  for (const PartialProfile& found : compute(problem, shard, file.cpu()).pieces)
    expect_none_nearer(problem, stored, found);
  file.count_as_recomputed();
}

}  // namespace

void examine_shard(AuditedFile& file) {
  PartialResult stored = to_partial_result(file.content(), file.path());
  stored.merge({});
  const Problem problem = problem_of(file);
  check_pairs_of_shard(problem, file.content(), file.cpu().threads());
  check_nearest(file, problem, std::move(stored.pieces[0]), shard_of(file.content()));
}

void examine_result(AuditedFile& file) {
  const auto document_of = [&](PartialResult whole) {
    auto parameters = from_record<Parameters>(file.parameters());
    if (file.content().parameters.contains("separation")) parameters.separation.reset();
    return result_document(finish(std::move(whole), parameters, file.cpu()));
  };
  const ComparisonTolerance tolerances{
      .ignored =
          std::span(kNotCompared).first(file.content().parameters.contains("separation") ? 1 : 2)};
  if (file.is_made_by("merge")) {
    file.expect_same(
        document_of(merge_shards(file.shards(kShardKind, "mp-tile"), to_partial_result)),
        tolerances);
    return;
  }
  const PartialResult whole = to_partial_result(file.content(), file.path());
  if (file.has_inputs()) {
    const Problem problem = problem_of(file);
    check_pairs_of_result(problem, whole.pieces[0], file.cpu().threads());
    check_nearest(file, problem, whole.pieces[0], {});
  }
  const Range indices{-1, file.parameters().contains("against")
                              ? kMaxWindows
                              : whole.pieces[0].of_rows.windows.end};
  for (const Neighbours* side : {&whole.pieces[0].of_rows, &whole.pieces[0].of_columns}) {
    expect(std::ranges::all_of(side->indices,
                               [&](Index j) { return indices.begin <= j && j < indices.end; }),
           "an index is out of range");
  }
  file.expect_consistent(document_of(whole), tolerances);
}

}  // namespace quadrat::mp

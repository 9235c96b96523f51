#include "audit/examine.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "core/base/numbers.hpp"
#include "core/mp/analysis.hpp"
#include "core/mp/reference.hpp"
#include "core/series/windows.hpp"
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
  return problem;
}

/// Each neighbour must lie where it may, and be as far away as the file says.
class PairCheck {
 public:
  PairCheck(const Problem& problem, int threads)
      : problem_(problem), rows_(windows_of(problem.rows, threads)) {
    if (!problem.is_self_join) columns_ = windows_of(problem.columns, threads);
  }

  void operator()(Index row, Index column, double claimed) const {
    const Windows& columns = columns_ ? *columns_ : rows_;
    expect(row >= 0 && row < rows_.size() && column >= 0 && column < columns.size() &&
               (!problem_.is_self_join || column - row > problem_.exclusion),
           "the windows {} and {} cannot be neighbours", row, column);
    const double found = distance(rows_, row, columns, column);
    expect(is_within(found, claimed, kDistanceTolerance),
           "it has the windows {} and {} at a distance of {}, and the series at {}", row, column,
           claimed, found);
  }

 private:
  static Windows windows_of(const Series& series, int threads) {
    std::vector<double> samples = series.read({0, series.rows});
    std::vector<Windows::Kind> kinds = series.kinds_of({}, samples);
    return {std::move(samples), std::move(kinds), threads};
  }

  const Problem& problem_;
  Windows rows_;
  std::optional<Windows> columns_;
};

void check_pairs_of_result(const PairCheck& check, const PartialProfile& stored) {
  for (const auto side : {&PartialProfile::of_rows, &PartialProfile::of_columns}) {
    const Neighbours& found = stored.*side;
    for (Index i = 0; i < found.windows.size(); ++i) {
      const Index j = found.indices[i];
      if (j == -1 && std::isinf(found.distances[i])) continue;
      side == &PartialProfile::of_rows ? check(i, j, found.distances[i])
                                       : check(j, i, found.distances[i]);
    }
  }
}

/// A shard may list a window once for each of its pieces, and merging would keep only the nearest.
void check_pairs_of_shard(const PairCheck& check, const Document& shard) {
  for (const auto& [rows, columns, distances] :
       {std::array{"row_window", "row_index", "row_distance"},
        std::array{"column_index", "column_window", "column_distance"}}) {
    const auto& i = shard.values_of<Index>(rows);
    const auto& j = shard.values_of<Index>(columns);
    const auto& claimed = shard.values_of<double>(distances);
    for (std::size_t k = 0; k < claimed.size(); ++k) check(i[k], j[k], claimed[k]);
  }
}

void expect_none_nearer(const PartialProfile& stored, const PartialProfile& found) {
  for (const auto side : {&PartialProfile::of_rows, &PartialProfile::of_columns}) {
    const Neighbours& known = found.*side;
    for (Index i = 0; i < known.windows.size(); ++i) {
      const Index window = known.windows.begin + i;
      const double claimed = (stored.*side).distances[window];
      expect(claimed <= known.distances[i] + kDistanceTolerance,
             "it has the neighbour of window {} at a distance of {}, but window {} is at {}",
             window, claimed, known.indices[i], known.distances[i]);
    }
  }
}

/// Runs the reference on a few rows, and in a self-join on a few columns. They are whole if the
/// budget stretches to that.
void check_sample(AuditedFile& file, const Problem& problem, const Region& region, double share,
                  const PartialProfile& stored) {
  constexpr Index kThickness = 8;
  const double seconds_per_window = 1.5e-8 * static_cast<double>(problem.parameters.window + 10);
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
      expect_none_nearer(stored, reference::compute(problem, patch));
    }
  }
}

void check_nearest(AuditedFile& file, const Problem& problem, const PartialProfile& stored,
                   Shard shard) {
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
    expect_none_nearer(stored, found);
  file.count_as_recomputed();
}

}  // namespace

void examine_shard(AuditedFile& file) {
  PartialResult stored = to_partial_result(file.content(), file.path());
  stored.merge({});
  const Problem problem = problem_of(file);
  check_pairs_of_shard(PairCheck(problem, file.cpu().threads()), file.content());
  check_nearest(file, problem, stored.pieces[0], shard_of(file.content()));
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
    check_pairs_of_result(PairCheck(problem, file.cpu().threads()), whole.pieces[0]);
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
  if (file.has_inputs()) file.expect_samples(file.series(0));
}

}  // namespace quadrat::mp

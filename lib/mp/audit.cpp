#include "mp/audit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "base/numbers.hpp"
#include "io/shards.hpp"
#include "mp/analysis.hpp"
#include "mp/files.hpp"
#include "mp/reference.hpp"
#include "series/windows.hpp"

namespace quadrat::mp {
namespace {

using audit::Examination;
using audit::expect;

/// Format 1 has only the first of these, and keeps its motifs an exclusion apart.
constexpr std::array<std::string_view, 3> kNotCompared{"samples", "separation", "flat"};

Problem problem_of(const Examination& file) {
  const Record& stored = file.parameters();
  const bool is_self_join = !stored.contains("against");
  const Parameters chosen{
      .window = stored.at("window"),
      .exclusion = is_self_join ? std::optional<Index>(stored.at("exclusion")) : std::nullopt,
      .fraction = stored.at("fraction").get<double>(),
      .seed = stored.at("seed"),
      .allows_for_rounding = stored.contains("flat_tolerance")};
  expect(chosen.window > 0 && chosen.exclusion.value_or(0) >= 0, "a parameter is out of range");
  Problem problem(file.series(0), is_self_join ? std::nullopt : std::optional(file.series(1)),
                  chosen);
  expect(stored.at("windows") == problem.row_count(), "its input has {} windows, and it has {}",
         problem.row_count(), to_json(stored.at("windows")));
  expect(stored.value("flat_tolerance", 0.0) == problem.rows.flat_tolerance,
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
    std::vector<double> samples = series.read({0, series.length});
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
/// allowance stretches to that.
void check_sample(Examination& file, const Problem& problem, const Region& region, double share,
                  const PartialProfile& stored) {
  constexpr Index kThickness = 8;
  const double seconds_per_window = 1.5e-8 * static_cast<double>(problem.parameters.window + 10);
  for (const auto& [across, along] :
       {std::pair(&Region::rows, &Region::columns), std::pair(&Region::columns, &Region::rows)}) {
    if (region.rows.empty() || (across == &Region::columns && !problem.is_self_join)) continue;
    const Index length =
        std::clamp<Index>(std::llround(share / 2 * file.seconds_allowed() / seconds_per_window), 1,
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

void check_nearest(Examination& file, const Problem& problem, const PartialProfile& stored,
                   Shard shard) {
  const std::vector<Grid::Piece> pieces = Grid(problem, shard.count).pieces_of(shard.index);
  Index cells = 0;
  for (const Grid::Piece& piece : pieces) cells += piece.region.cells();
  expect(stored.cells == cells, "it has visited {} cells, and should have {}", stored.cells, cells);

  // The thesis's kernels do not promise the nearest neighbour.
  if (file.parameters().at("design") != name_of(kDesigns, Design::tuned)) return;
  for (const Grid::Piece& piece : pieces)
    check_sample(file, problem, piece.region, 0.5 / static_cast<double>(pieces.size()), stored);
  if (!file.affords_whole(one_core_seconds(problem, shard.count))) return;
  Phases unused;
  for (const PartialProfile& found : compute(problem, shard, {file.cpu()}, unused))
    expect_none_nearer(stored, found);
  file.count_as_recomputed();
}

}  // namespace

void examine_shard(Examination& file) {
  WholeProfile whole(file.parameters());
  whole.merge(file.content(), file.path());
  const Problem problem = problem_of(file);
  check_pairs_of_shard(PairCheck(problem, file.cpu().threads), file.content());
  check_nearest(file, problem, whole.profile, shard_of(file.content()));
}

void examine_result(Examination& file) {
  const Index top = file.parameters().at("top");
  const bool is_format_1 = !file.parameters().contains("separation");
  const auto separation =
      is_format_1 ? std::optional<Index>(file.parameters().at("exclusion")) : std::nullopt;
  const Leeway leeway{.ignored = std::span(kNotCompared).first(is_format_1 ? 3 : 1)};
  if (file.is_made_by("merge")) {
    const std::vector<std::string> paths = file.shards(kShardKind, "mp-tile");
    WholeProfile whole(read_heading(paths[0]).content.parameters);
    for (const std::string& path : paths) whole.merge(read_document(path).content, path);
    file.expect_same(result_document(std::move(whole), top, separation), leeway);
    return;
  }
  const WholeProfile whole = to_whole_profile(file.content(), file.path());
  if (file.has_inputs()) {
    const Problem problem = problem_of(file);
    check_pairs_of_result(PairCheck(problem, file.cpu().threads), whole.profile);
    check_nearest(file, problem, whole.profile, {});
  }
  const Range indices{
      -1, file.parameters().contains("against") ? kMostWindows : whole.profile.of_rows.windows.end};
  for (const Neighbours* side : {&whole.profile.of_rows, &whole.profile.of_columns}) {
    expect(std::ranges::all_of(side->indices,
                               [&](Index j) { return indices.begin <= j && j < indices.end; }),
           "an index is out of range");
  }
  file.expect_consistent(result_document(whole, top, separation), leeway);
  if (file.has_inputs()) file.expect_samples(file.series(0));
}

}  // namespace quadrat::mp

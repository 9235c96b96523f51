#include "core/mp/division.hpp"

#include <algorithm>
#include <array>

#include "core/base/threads.hpp"
#include "core/mp/cpu/kernels.hpp"
#include "core/series/random.hpp"

namespace quadrat::mp {
namespace {

Range blocks_of(const FloatSide& side) {
  const Index run = side.cores->shape.run;
  return {side.range.begin / run, ceil_div(side.range.end, run)};
}

double run_cost(const Screen::Properties& costs, Index run) {
  return costs.run_start + costs.run_cell * static_cast<double>(run);
}

/// Returns, for each block of a side, the share of runs that would survive for its sake.
std::vector<float> surviving_shares(const FloatSide& own, const FloatSide& other, int threads) {
  // The bounds go on falling during a pass.
  constexpr float kDiscount = 0.8F;
  cpu::FeatureSample sample;
  Random random(0);
  const Range offered = blocks_of(other);
  for (Index k = 0; k < cpu::kSampledBlocks; ++k) {
    const auto drawn = static_cast<Index>(random.uniform() * static_cast<double>(offered.size()));
    for (Index feature = 0; feature < CoreShape::kFeatures; ++feature)
      sample.features[feature][k] = other.cores->features[offered.begin + drawn][feature];
    sample.ratios[k] = cpu::limits_of(other, offered.begin + drawn).ratio;
  }
  const Range blocks = blocks_of(own);
  std::vector<float> shares(blocks.size());
  for_each_range(blocks.size(), threads, [&](Range part) {
    // Where so many survive, pruning is out of the question, and the next few blocks are no better.
    constexpr float kHopeless = 0.5F;
    for (Index b = part.begin; b < part.end; ++b) {
      const bool is_passed_over =
          b % 8 != 0 && b > part.begin + 8 && std::min(shares[b - 1], shares[b - 9]) > kHopeless;
      shares[b] = is_passed_over ? shares[b - 1]
                                 : kDiscount * cpu::surviving_share(own, blocks.begin + b, sample);
    }
  });
  return shares;
}

/// Returns for each block whether to prune it, such that the sum of the costs is least. Each
/// stretch of dense blocks has to start its diagonals, so this is the Viterbi algorithm.
std::vector<bool> cheapest_choices(std::span<const float> shares, const Screen::Properties& costs,
                                   Index run) {
  double if_pruned = 0;
  double if_dense = costs.start;
  // They say whether the block before is pruned, if this one is dense and if it is pruned.
  std::vector<std::array<bool, 2>> before(shares.size());
  for (std::size_t b = 0; b < shares.size(); ++b) {
    before[b] = {if_pruned + costs.start < if_dense, if_pruned <= if_dense};
    const double least = std::min(if_pruned, if_dense);
    if_dense = std::min(if_dense, if_pruned + costs.start) + static_cast<double>(run);
    if_pruned = least + costs.product + shares[b] * run_cost(costs, run);
  }
  std::vector<bool> choices(shares.size());
  bool is_pruned = if_pruned <= if_dense;
  for (Index b = std::ssize(shares) - 1; b >= 0; --b) {
    choices[b] = is_pruned;
    is_pruned = before[b][is_pruned ? 1 : 0];
  }
  return choices;
}

struct Choice {
  Choice(const FloatSide& own, const FloatSide& other, const Screen::Properties& costs,
         bool is_forced, int threads)
      : blocks(blocks_of(own)), is_pruned(blocks.size(), true) {
    if (is_forced) return;
    const std::vector<float> shares = surviving_shares(own, other, threads);
    is_pruned = cheapest_choices(shares, costs, own.cores->shape.run);
    const auto count = static_cast<double>(std::ranges::count(is_pruned, true));
    for (Index b = 0; b < blocks.size(); ++b) mean_share += is_pruned[b] ? shares[b] / count : 0;
    pruned_share = count / static_cast<double>(blocks.size());
  }

  [[nodiscard]] Division::Ranges ranges(const FloatSide& side) const {
    const Index run = side.cores->shape.run;
    Division::Ranges ranges;
    for (Index b = blocks.begin; b < blocks.end; ++b) {
      std::vector<Range>& kind = is_pruned[b - blocks.begin] ? ranges.pruned : ranges.dense;
      const Range windows = overlap(side.range, {b * run, (b + 1) * run});
      if (kind.empty() || kind.back().end != windows.begin) kind.push_back(windows);
      kind.back().end = windows.end;
    }
    return ranges;
  }

  Range blocks;
  std::vector<bool> is_pruned;
  double pruned_share = 1;
  /// This is the share of runs that survive for the sake of the pruned blocks.
  double mean_share = 0;
};

}  // namespace

Division divide(const FloatSide& rows, const FloatSide& columns, const Screen::Properties& costs,
                bool is_forced, int threads) {
  const Choice of_rows(rows, columns, costs, is_forced, threads);
  Choice of_columns(columns, rows, costs, is_forced, threads);
  // Some runs through the first columns would begin before the series does.
  if (of_columns.blocks.begin == 0) of_columns.is_pruned[0] = false;

  // Each side has chosen as if the other left no survivors, and cutting the matrix has its price.
  constexpr double kMinSaving = 0.1;
  const Index run = rows.cores->shape.run;
  const double cost =
      (costs.product + (of_rows.mean_share + of_columns.mean_share) * run_cost(costs, run)) /
      static_cast<double>(run);
  if (!is_forced && of_rows.pruned_share * of_columns.pruned_share * (1 - cost) < kMinSaving)
    return {};

  Division division{of_rows.ranges(rows), of_columns.ranges(columns)};
  for (Index b = 0; b < of_rows.blocks.size(); ++b) {
    if (of_rows.is_pruned[b])
      division.blocks.rows.push_back(static_cast<std::int32_t>(of_rows.blocks.begin + b));
  }
  division.blocks.columns.resize(columns.cores->blocks() + 1);
  std::ranges::copy(of_columns.is_pruned,
                    division.blocks.columns.begin() + of_columns.blocks.begin);
  return division;
}

}  // namespace quadrat::mp

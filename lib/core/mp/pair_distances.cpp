#include "core/mp/pair_distances.hpp"

#include <cmath>

#include "core/base/numbers.hpp"

namespace quadrat::mp {

PairDistances::PairDistances(const Problem& problem, int threads) : problem_(&problem) {
  for (const Index length : lengths_of(problem.parameters)) {
    const Problem one = problem.of_length(length);
    pairs_.emplace_back(one, Range{0, one.row_count()}, Range{0, one.column_count()}, threads);
  }
}

bool PairDistances::is_pair(Index row, Index column, Index level) const {
  const ChannelPair& pair = pairs_[pairs_.size() > 1 ? level : 0];
  return row >= 0 && row < pair.of_rows[0].size && column >= 0 &&
         column < pair.of_columns()[0].size &&
         (!problem_->is_self_join ||
          std::abs(column - row) > exclusion_for(pair.metric.window, problem_->parameters));
}

bool PairDistances::is_missing(Index row, Index level) const {
  const ChannelPair& pair = pairs_[pairs_.size() > 1 ? level : 0];
  std::vector<double> levels;
  for (const Channel& channel : pair.of_rows) levels.push_back(channel[Channel::kSquares][row]);
  pair.metric.to_levels(levels);
  return std::isinf(levels[pairs_.size() > 1 ? 0 : level]);
}

double PairDistances::operator()(Index row, Index column, Index level) const {
  const ChannelPair& pair = pairs_[pairs_.size() > 1 ? level : 0];
  std::vector<double> levels(pair.of_rows.size());
  pair.measure(row, column, levels);
  if (problem_->parameters.max_window) return levels[0] / std::sqrt(pair.metric.window);
  pair.metric.to_levels(levels);
  return levels[level];
}

bool PairDistances::agree(double found, double claimed) const {
  const double size = problem_->parameters.raw ? std::min(found, claimed) : 1;
  return found == claimed || std::abs(found - claimed) <= kDistanceTolerance * size;
}

}  // namespace quadrat::mp

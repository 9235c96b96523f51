#include "core/bccd/copula/categories.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/base/numbers.hpp"
#include "core/base/portable_math.hpp"
#include "core/base/threads.hpp"
#include "core/series/columns.hpp"

namespace quadrat::bccd {
namespace {

/// Chance exceeds this many standard errors in one of 16,000 comparisons.
constexpr double kClearDifference = 4;

/// Describes one variable within each category.
class GroupMeans {
 public:
  /// A row without a category has the level -1.
  GroupMeans(std::span<const double> values, const std::vector<Index>& level_of_row, Index levels)
      : groups_(levels) {
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (level_of_row[row] < 0 || is_missing(values[row])) continue;
      Group& group = groups_[level_of_row[row]];
      ++group.count;
      group.mean += values[row];
      group.variance += square(values[row]);
    }
    double total = 0;
    for (Group& group : groups_) {
      total += group.count;
      overall_ += group.mean;
      group.mean /= std::max(group.count, 1.0);
      group.variance = group.variance / std::max(group.count, 1.0) - square(group.mean);
      pooled_ += group.count * group.variance;
    }
    overall_ /= std::max(total, 1.0);
    pooled_ = std::max(pooled_ / std::max(total, 1.0), 1e-6);
  }

  [[nodiscard]] double effect(Index level) const {
    return groups_[level].count > 0 ? groups_[level].mean - overall_ : 0;
  }
  [[nodiscard]] double count(Index level) const { return groups_[level].count; }

  /// Returns the clearest rise and the clearest fall along an order, in standard errors, the less
  /// clear one first. Small groups and small differences do not count.
  [[nodiscard]] std::pair<double, double> turns(const std::vector<Index>& order) const {
    constexpr double kMinRows = 10;
    constexpr double kMinDeviations = 0.2;
    double rise = 0;
    double fall = 0;
    for (std::size_t later = 1; later < order.size(); ++later) {
      for (const Index earlier : std::span(order).first(later)) {
        const Group& a = groups_[earlier];
        const Group& b = groups_[order[later]];
        const double difference = b.mean - a.mean;
        if (std::min(a.count, b.count) < kMinRows ||
            square(difference) < square(kMinDeviations) * pooled_)
          continue;
        const double variance = std::max(a.variance / a.count + b.variance / b.count,
                                         pooled_ / 2 * (1 / a.count + 1 / b.count));
        rise = std::max(rise, difference / std::sqrt(variance));
        fall = std::max(fall, -difference / std::sqrt(variance));
      }
    }
    return std::minmax(rise, fall);
  }

 private:
  struct Group {
    double count = 0;
    double mean = 0;
    double variance = 0;
  };

  std::vector<Group> groups_;
  double overall_ = 0;
  double pooled_ = 0;
};

struct Related {
  Index variable;
  GroupMeans means;
};

/// Returns the weights of the sum of the variables that differs most between the categories.
std::vector<double> principal_weights(const std::vector<Related>& related,
                                      const std::vector<Index>& levels) {
  const auto product = [&](const Related& one, const auto& effect_of_other) {
    double sum = 0;
    for (const Index level : levels)
      sum += one.means.count(level) * one.means.effect(level) * effect_of_other(level);
    return sum;
  };
  // The power iteration starts from the variable that differs most by itself.
  const auto strongest = std::ranges::max_element(related, {}, [&](const Related& one) {
    return product(one, [&](Index level) { return one.means.effect(level); });
  });
  std::vector<double> weights(related.size());
  weights[strongest - related.begin()] = 1;
  constexpr int kIterations = 30;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    std::vector<double> effects(levels.size());
    for (std::size_t i = 0; i < related.size(); ++i) {
      for (const Index level : levels)
        effects[level] += weights[i] * related[i].means.effect(level);
    }
    for (std::size_t i = 0; i < related.size(); ++i)
      weights[i] = product(related[i], [&](Index level) { return effects[level]; });
    const double length =
        std::sqrt(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0));
    for (double& weight : weights) weight /= length;
  }
  return weights;
}

}  // namespace

std::vector<double> codes_in(std::span<const double> column) {
  std::set<double> codes;
  for (const double value : column) {
    if (is_missing(value)) continue;
    codes.insert(value);
    if (value != std::floor(value) || std::ssize(codes) > kMaxCategories) return {};
  }
  return codes.size() < 3 ? std::vector<double>() : std::vector(codes.begin(), codes.end());
}

CategoryOrder order_of_categories(const Columns& scores, Index x) {
  std::set<double> distinct;
  for (const double score : scores[x]) {
    if (!is_missing(score)) distinct.insert(score);
  }
  CategoryOrder order{std::vector<Index>(distinct.size())};
  std::vector<Index>& level_of_row = order.level_of_row;
  for (const double score : scores[x])
    level_of_row.push_back(
        is_missing(score) ? -1 : std::distance(distinct.begin(), distinct.find(score)));
  std::iota(order.levels.begin(), order.levels.end(), 0);

  // The order would fit a relation that chance has made, and so feign an edge. This allows for all
  // the comparisons in the table.
  const auto comparisons = static_cast<double>(scores.variables * std::ssize(distinct));
  const double least = std::sqrt(square(kClearDifference) - 4 + 4 * portable::log(comparisons));
  std::vector<Related> related;
  for (Index y = 0; y < scores.variables; ++y) {
    check_cancellation();
    const GroupMeans means(scores[y], level_of_row, std::ssize(distinct));
    if (y != x && means.turns(order.levels).second > least) related.push_back({y, means});
  }
  if (related.empty()) return order;

  const std::vector<double> weights = principal_weights(related, order.levels);
  std::vector<double> combined(scores.rows);
  for (std::size_t i = 0; i < related.size(); ++i) {
    const std::span values = scores[related[i].variable];
    for (Index row = 0; row < scores.rows; ++row)
      combined[row] += is_missing(values[row]) ? 0 : weights[i] * values[row];
  }
  const GroupMeans along(combined, level_of_row, std::ssize(distinct));
  const auto worst = [&] {
    const auto turn = [&](const Related& one) { return one.means.turns(order.levels).first; };
    const auto found = std::ranges::max_element(related, {}, turn);
    return turn(*found) > kClearDifference ? std::optional(found->variable) : std::nullopt;
  };
  // A true order is seldom reversed by two standard errors, and then changing it matters little.
  if (along.turns(order.levels).first > 2 || worst())
    std::ranges::stable_sort(order.levels, {}, [&](Index level) { return along.effect(level); });
  if (order.levels.front() > order.levels.back()) std::ranges::reverse(order.levels);
  order.misfit = worst();
  return order;
}

}  // namespace quadrat::bccd

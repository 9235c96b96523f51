#include "core/bccd/copula/margins.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/numbers.hpp"
#include "core/base/portable_math.hpp"
#include "core/series/normal_scores.hpp"

namespace quadrat::bccd {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// Ties count once one value fills a tenth of the rows. Rarer ones are only rounding.
bool is_common(Index count, Index rows) {
  return count >= 3 && 10 * count >= rows;
}

/// If a normal column has been rounded coarsely, the values nearest to its mean are common.
bool has_common_centre(std::span<const double> standardised) {
  constexpr std::size_t kSample = 1000;
  std::vector<double> sample;
  for (std::size_t k = 0, count = std::min(standardised.size(), kSample); k < count; ++k)
    sample.push_back(standardised[k * standardised.size() / count]);
  std::erase_if(sample, is_missing);
  double above = kUnbounded;
  double below = -kUnbounded;
  for (const double value : sample) {
    above = std::min(above, value >= 0 ? value : kUnbounded);
    below = std::max(below, value <= 0 ? value : -kUnbounded);
  }
  return is_common(std::max(std::ranges::count(sample, above), std::ranges::count(sample, below)),
                   std::ssize(sample));
}

struct Shape {
  explicit Shape(std::span<const double> standardised) {
    for (const double value : standardised) {
      if (is_missing(value)) continue;
      ++observed;
      skewness += square(value) * value;
      kurtosis += square(square(value));
    }
    skewness /= static_cast<double>(observed);
    kurtosis /= static_cast<double>(observed);
  }

  /// This is the test of Jarque and Bera. About one normal table in a hundred has a column that
  /// fails.
  [[nodiscard]] bool looks_normal(Index variables) const {
    const double critical_value = 12 + 2 * portable::log(static_cast<double>(variables));
    return static_cast<double>(observed) / 6 * (square(skewness) + square(kurtosis - 3) / 4) <
           critical_value;
  }

  Index observed = 0;
  double skewness = 0;
  double kurtosis = 0;
};

/// Gives a column its normal scores. If it is discrete, returns the cells that are tied.
std::vector<LatentCell> rank_column(std::span<double> column) {
  std::vector<LatentCell> tied;
  bool is_discrete = false;
  replace_by_normal_scores(column, [&](Index row, const Tie& tie) {
    is_discrete = is_discrete || is_common(tie.count, tie.observed);
    tied.push_back({static_cast<std::int32_t>(row), tie.low, tie.high});
  });
  return is_discrete ? tied : std::vector<LatentCell>();
}

}  // namespace

void standardise(std::span<double> column) {
  // Each step passes over missing values, which compare false.
  double magnitude = std::numeric_limits<double>::min();
  for (const double value : column) magnitude = std::max(magnitude, std::abs(value));
  // A power of two scales exactly, and so keeps the sums from overflowing at no cost.
  const double gain = std::ldexp(1.0, -std::ilogb(magnitude));
  const double origin = gain * *std::ranges::find_if_not(column, is_missing);
  double count = 0;
  double sum = 0;
  for (double& value : column) {
    value = value * gain - origin;
    count += is_missing(value) ? 0 : 1;
    sum += is_missing(value) ? 0 : value;
  }
  const double mean = sum / count;
  double squares = 0;
  for (const double value : column) squares += is_missing(value) ? 0 : square(value - mean);
  const double scale = 1 / std::sqrt(squares / count);
  for (double& value : column) value = (value - mean) * scale;
}

Margin to_normal_scale(std::span<double> column, Index variables) {
  std::vector<double> standardised(column.begin(), column.end());
  standardise(standardised);
  const Shape shape(standardised);
  Margin margin{.is_ranked = !shape.looks_normal(variables) || has_common_centre(standardised)};
  if (margin.is_ranked) {
    // An exponential distribution has 9.
    constexpr double kMaxKurtosis = 15;
    margin.latent = rank_column(column);
    margin.is_mild = margin.latent.empty() && shape.kurtosis < kMaxKurtosis;
  } else {
    std::ranges::copy(standardised, column.begin());
  }
  for (std::int32_t row = 0; row < std::ssize(column) && shape.observed < std::ssize(column);
       ++row) {
    if (is_missing(column[row])) margin.latent.push_back({row, -kUnbounded, kUnbounded});
  }
  if (margin.latent.empty()) return margin;
  std::ranges::sort(margin.latent, {}, &LatentCell::row);
  margin.observed = static_cast<double>(shape.observed) / static_cast<double>(column.size());
  margin.known = 0;
  for (const double score : column)
    margin.known += is_missing(score) ? 0 : square(score) / static_cast<double>(column.size());
  return margin;
}

}  // namespace quadrat::bccd

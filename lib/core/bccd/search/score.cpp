#include "core/bccd/search/score.hpp"

#include <algorithm>

namespace quadrat::bccd {

Score::Score(const Correlations& given) : data(given), samples_(given.usual_effective_samples()) {
  constexpr double kUsualDegree = 3;
  const auto variables = static_cast<double>(data.size());
  expect_edges(std::min(kUsualDegree, (variables - 1) / 2) * variables / 2);
}

void Score::expect_edges(double count) {
  const auto pairs = static_cast<double>(data.size() * (data.size() - 1)) / 2;
  // An edge can point either way.
  log_odds_ = portable::log(2 * std::max((pairs - count + 1) / (count + 1), 1.0));
}

double Score::overstatement(Pair pair) const {
  return std::max(samples_ / data.effective_samples(pair.a, pair.b), 1.0);
}

double Score::penalty(Pair pair) const {
  const double factor = overstatement(pair);
  return factor * (portable::log(samples_ / factor) / 2 + log_odds_);
}

}  // namespace quadrat::bccd

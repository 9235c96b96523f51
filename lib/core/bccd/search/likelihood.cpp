#include "core/bccd/search/likelihood.hpp"

#include <algorithm>
#include <bit>

namespace quadrat::bccd {
namespace {

/// This is the finaliser of SplitMix64.
std::uint64_t scrambled(std::uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

/// Two districts share a key with a chance of 2^-64.
std::uint64_t key_of(const MixedGraph& graph, std::span<const Variable> district) {
  std::uint64_t key = 0;
  for (const Variable x : district) {
    const std::uint64_t own = static_cast<std::uint64_t>(x + 1) << 32;
    key += scrambled(own);
    for (const Variable parent : graph[x].parents) key += scrambled(own | 1 << 16 | parent);
    for (const Variable spouse : graph[x].spouses) key += scrambled(own | 2 << 16 | spouse);
  }
  return key;
}

}  // namespace

DistrictLikelihood::DistrictLikelihood(const Score& score)
    : score_(score),
      cache_(std::bit_ceil<std::size_t>(std::min<Index>(512 * score.data.size(), 1 << 18))) {}

double DistrictLikelihood::operator()(const MixedGraph& graph, std::span<const Variable> district) {
  const std::uint64_t key = key_of(graph, district);
  Remembered& slot = cache_[key & (cache_.size() - 1)];
  if (slot.key != key) slot = {key, score_.log_likelihood(fit(graph, district))};
  return slot.value;
}

double DistrictLikelihood::fit(const MixedGraph& graph, std::span<const Variable> district) {
  constexpr int kMaxRounds = 20;
  constexpr double kNegligibleGain = 0.3;
  gather(graph, district);
  double product = 1;
  for (Index i = 0; i < members_; ++i) product *= update(i, false).determinant;
  double misfit = portable::log(product);
  if (members_ == 1) return misfit;
  for (int round = 0; round < kMaxRounds; ++round) {
    const double before = misfit;
    Fit last{};
    for (Index i = 0; i < members_; ++i) last = update(i, true);
    misfit = portable::log(last.determinant) + last.excess;
    if (score_.log_likelihood(misfit - before) < kNegligibleGain) break;
  }
  return misfit;
}

void DistrictLikelihood::gather(const MixedGraph& graph, std::span<const Variable> district) {
  variables_.assign(district.begin(), district.end());
  std::ranges::sort(variables_);
  members_ = std::ssize(district);
  if (std::ssize(parents_) < members_) {
    parents_.resize(members_);
    spouses_.resize(members_);
  }
  const auto to_places = [&](const Variables& list, Variables& places) {
    places.clear();
    for (const Variable x : list) {
      places.push_back(
          static_cast<Variable>(std::ranges::find(variables_, x) - variables_.begin()));
      if (places.back() == std::ssize(variables_)) variables_.push_back(x);
    }
  };
  for (Index i = 0; i < members_; ++i) {
    to_places(graph[variables_[i]].parents, parents_[i]);
    to_places(graph[variables_[i]].spouses, spouses_[i]);
  }
  correlations_.gather(score_.data.matrix, score_.data.size(), variables_);
  coefficients_.resize(members_, std::ssize(variables_));
  with_variables_.resize(members_, std::ssize(variables_));
  with_residuals_.resize(members_, members_);
  errors_.resize(members_, members_);
  inverse_.resize(members_, members_);
  for (Index i = 0; i < members_; ++i) {
    for (Index j = 0; j < members_; ++j) errors_(i, j) = 0;
  }
}

DistrictLikelihood::Fit DistrictLikelihood::invert_errors_of_others(Index member) {
  for (Index i = 0; i < members_; ++i) {
    for (Index j = 0; j < members_; ++j)
      inverse_(i, j) = i == member || j == member ? 0 : errors_(i, j);
  }
  Fit of_others{1, static_cast<double>(1 - members_)};
  for (Index i = 0; i < members_; ++i) of_others.determinant *= i == member ? 1 : inverse_.sweep(i);
  for (Index i = 0; i < members_; ++i) {
    for (Index j = 0; j < members_; ++j) of_others.excess -= inverse_(i, j) * with_residuals_(i, j);
  }
  return of_others;
}

void DistrictLikelihood::fill_regression(Index member, std::span<const Variable> spouses) {
  const Variables& parents = parents_[member];
  const Index first_spouse = std::ssize(parents);
  const Index last = first_spouse + std::ssize(spouses);
  const auto weighted = [&](Index spouse, const Matrix& covariances, Index column) {
    double sum = 0;
    for (Index j = 0; j < members_; ++j) sum -= inverse_(spouse, j) * covariances(j, column);
    return sum;
  };
  const auto put = [&](Index i, Index j, double value) {
    regression_(i, j) = regression_(j, i) = value;
  };
  regression_.resize(last + 1, last + 1);
  put(last, last, 1);
  for (Index p = 0; p < first_spouse; ++p) {
    put(p, last, correlations_(parents[p], member));
    for (Index q = 0; q <= p; ++q) put(p, q, correlations_(parents[p], parents[q]));
  }
  for (Index s = 0; s < std::ssize(spouses); ++s) {
    put(first_spouse + s, last, weighted(spouses[s], with_variables_, member));
    for (Index p = 0; p < first_spouse; ++p)
      put(first_spouse + s, p, weighted(spouses[s], with_variables_, parents[p]));
    for (Index t = 0; t <= s; ++t) {
      double sum = 0;
      for (Index j = 0; j < members_; ++j)
        sum -= inverse_(spouses[t], j) * weighted(spouses[s], with_residuals_, j);
      put(first_spouse + s, first_spouse + t, sum);
    }
  }
}

DistrictLikelihood::Fit DistrictLikelihood::update(Index member, bool with_spouses) {
  const std::span spouses =
      std::span(spouses_[member]).first(with_spouses ? spouses_[member].size() : 0);
  const Index first_spouse = std::ssize(parents_[member]);
  const Index last = first_spouse + std::ssize(spouses);
  const Fit of_others = with_spouses ? invert_errors_of_others(member) : Fit{1, 0};
  fill_regression(member, spouses);
  for (Index i = 0; i < last; ++i) regression_.sweep(i);

  const double unexplained = std::max(regression_(last, last), kMinUnexplained);
  for (Index p = 0; p < first_spouse; ++p) coefficients_(member, p) = regression_(p, last);
  errors_(member, member) = unexplained;
  for (Index s = 0; s < std::ssize(spouses); ++s) {
    const double covariance = regression_(first_spouse + s, last);
    errors_(member, spouses[s]) = errors_(spouses[s], member) = covariance;
    for (Index t = 0; t < std::ssize(spouses); ++t)
      errors_(member, member) -=
          covariance * inverse_(spouses[s], spouses[t]) * regression_(first_spouse + t, last);
  }
  if (members_ > 1) renew_residual(member);
  return {of_others.determinant * unexplained, of_others.excess};
}

void DistrictLikelihood::renew_residual(Index member) {
  const Variables& parents = parents_[member];
  const auto of_residual = [&](const Matrix& covariances, Index row) {
    double sum = covariances(row, member);
    for (Index p = 0; p < std::ssize(parents); ++p)
      sum -= coefficients_(member, p) * covariances(row, parents[p]);
    return sum;
  };
  for (Index x = 0; x < std::ssize(variables_); ++x)
    with_variables_(member, x) = of_residual(correlations_, x);
  for (Index other = 0; other < members_; ++other)
    with_residuals_(member, other) = with_residuals_(other, member) =
        of_residual(with_variables_, other);
}

}  // namespace quadrat::bccd

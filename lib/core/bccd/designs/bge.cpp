#include "core/bccd/designs/bge.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "core/bccd/cholesky.hpp"

namespace quadrat::bccd {
namespace {

/// std::lgamma writes to a global.
double log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}

}  // namespace

Bge::Bge(Index sample_count, std::span<const double> means, std::vector<double> scatter,
         const Prior& chosen)
    : variables(std::ssize(means)),
      samples(static_cast<double>(sample_count)),
      prior(chosen),
      posterior(std::move(scatter)) {
  const double pull = samples * prior.alpha_mu / (samples + prior.alpha_mu);
  for (Index i = 0; i < variables; ++i) {
    for (Index j = 0; j < variables; ++j)
      posterior[i * variables + j] += pull * means[i] * means[j];
    posterior[i * variables + i] += prior.scale;
  }
}

double Bge::log_constant(Index size) const {
  double sum = 0;
  for (Index j = 1; j <= size; ++j) {
    sum += std::log(prior.alpha_mu / (samples + prior.alpha_mu)) / 2 -
           samples * std::log(std::numbers::pi) / 2 + log_gamma((samples + degrees(j)) / 2) -
           log_gamma(degrees(j) / 2);
  }
  return sum;
}

double Bge::log_marginal(std::span<const Variable> set) const {
  const Index size = std::ssize(set);
  Cholesky factor;
  double log_determinant = 0;
  for (Index i = 0; i < size; ++i) {
    std::vector<double> row;
    for (const Variable other : set.first(i + 1))
      row.push_back(posterior[set[i] * variables + other]);
    log_determinant += std::log(factor.add_row(row));
  }
  return log_constant(size) +
         degrees(size) / 2 * static_cast<double>(size) * std::log(prior.scale) -
         (samples + degrees(size)) / 2 * log_determinant;
}

}  // namespace quadrat::bccd

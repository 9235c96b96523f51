#pragma once

#include <cmath>
#include <span>

#include "core/base/error.hpp"
#include "core/dtw/problem.hpp"

namespace quadrat::dtw::designs {

/// A mean and a deviation as both published designs find them, from sums of the samples and their
/// squares that move along the series. A large offset or a spike ruins these.
class RunningSums {
 public:
  void add(double sample) {
    sum_ += sample;
    squares_ += sample * sample;
    ++count_;
  }

  void remove(double sample) {
    sum_ -= sample;
    squares_ -= sample * sample;
    --count_;
  }

  [[nodiscard]] double mean() const { return sum_ / count_; }
  /// One over the deviation, or 0 for a flat stretch.
  [[nodiscard]] double gain() const {
    const double variance = squares_ / count_ - mean() * mean();
    return variance > 0 ? 1 / std::sqrt(variance) : 0;
  }

 private:
  double sum_ = 0;
  double squares_ = 0;
  double count_ = 0;
};

inline void require_no_gap(const Problem& problem, std::span<const double> samples) {
  if (!has_gap(samples)) return;
  throw InputError(
      "{}: has missing values, which the published designs cannot take; leave out --design",
      problem.series.name);
}

}  // namespace quadrat::dtw::designs

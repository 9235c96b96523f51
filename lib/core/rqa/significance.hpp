#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/rqa/result.hpp"
#include "core/rqa/surrogates.hpp"

namespace quadrat::rqa {

/// Says how a value stands among those of the surrogates.
struct Significance {
  /// A result has each member under the name of the measure with these endings.
  static constexpr std::array kEndings{"_p", "_surrogate_mean", "_surrogate_low",
                                       "_surrogate_high"};

  /// Surrogates whose value is undefined are left out.
  Significance(double value, std::vector<double> of_surrogates, double confidence_level);

  [[nodiscard]] std::array<double, 4> members() const { return {p, mean, low, high}; }

  /// This is the two-sided p-value of the value's rank.
  double p;
  double mean;
  /// A value lies outside these bounds just if p is at most 1 minus the confidence level. With too
  /// few surrogates for that, they are the extremes.
  double low;
  double high;
};

/// Returns the measures that are tested. Counts and the lag of a peak are not.
std::vector<std::string> tested_measures(const Parameters& parameters);

class SurrogateTest {
 public:
  /// Each measure has one value, or one for each window. The diagonal profile has one for each lag.
  using Values = std::map<std::string, std::vector<double>>;

  /// Refuses a series that the method cannot take, and a test that would not fit in memory.
  SurrogateTest(const Problem& problem, Context& context);

  /// Measures all surrogates on the device that the context has chosen, and compares the result.
  void add_significance(Result& result, Context& context) const;
  /// Measures one surrogate.
  [[nodiscard]] Values measure(Index number, Context& context) const;

 private:
  [[nodiscard]] Values values_of(Trajectories vectors, Context& context) const;
  [[nodiscard]] std::vector<Values> measure_all(Context& context) const;

  Surrogates surrogates_;
  bool is_of_stretch_;
};

}  // namespace quadrat::rqa

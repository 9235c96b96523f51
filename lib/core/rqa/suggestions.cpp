#include "core/rqa/suggestions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "core/base/numbers.hpp"
#include "core/base/portable_math.hpp"
#include "core/base/threads.hpp"
#include "core/rqa/embedding.hpp"

namespace quadrat::rqa {
namespace {

constexpr Index kMinSamples = 50;
constexpr Index kMaxProbes = 1000;
/// A neighbour is false if the next component moves it this many times as far as it was, or this
/// many deviations away.
constexpr double kMaxGrowth = 10;
constexpr double kMaxDeviations = 2;
constexpr double kFewFalse = 0.01;
constexpr std::size_t kPredictors = 8;

/// Returns the 1st and the 99th percentile, or the extremes if those two are equal.
std::pair<double, double> bulk_of(std::vector<double> values) {
  std::erase_if(values, is_missing);
  std::ranges::sort(values);
  const std::size_t cut =
      values[values.size() / 100] < values[values.size() - 1 - values.size() / 100]
          ? values.size() / 100
          : 0;
  return {values[cut], values[values.size() - 1 - cut]};
}

/// A spike would otherwise set the width of the bins and the deviation.
void clip_spikes(std::vector<double>& values) {
  const auto [least, most] = bulk_of(values);
  const double margin = most / 4 - least / 4;
  for (double& value : values) value = std::clamp(value, least - margin, most + margin);
}

/// Shares each value between the two nearest bins. With sharp edges, the mutual information of a
/// sine jumps about as its few values cross them.
class SoftHistogram {
 public:
  explicit SoftHistogram(const std::vector<double>& values) {
    const Index known = std::ssize(values) - std::ranges::count_if(values, is_missing);
    bins_ = std::clamp<Index>(std::llround(std::sqrt(static_cast<double>(known) / 8)), 6, 24);
    const auto [least, most] = bulk_of(values);
    for (const double value : values)
      places_.push_back((std::clamp(value, least, most) - least) / (most - least) *
                        static_cast<double>(bins_ - 1));
    chance_ = square(static_cast<double>(bins_ - 1)) / (2 * static_cast<double>(known));
  }

  [[nodiscard]] double mutual_information(Index delay) const {
    const Index side = bins_ + 1;
    std::vector<double> both(side * side);
    for (Index i = 0; i + delay < std::ssize(places_); ++i) {
      const double x = places_[i];
      const double y = places_[i + delay];
      if (is_missing(x + y)) continue;
      const double right = x - std::floor(x);
      const double up = y - std::floor(y);
      double* const cell = &both[static_cast<Index>(x) * side + static_cast<Index>(y)];
      cell[0] += (1 - right) * (1 - up);
      cell[1] += (1 - right) * up;
      cell[side] += right * (1 - up);
      cell[side + 1] += right * up;
    }
    std::vector<double> earlier(side);
    std::vector<double> later(side);
    double total = 0;
    for (Index cell = 0; cell < side * side; ++cell) {
      earlier[cell / side] += both[cell];
      later[cell % side] += both[cell];
      total += both[cell];
    }
    double sum = 0;
    for (Index cell = 0; cell < side * side; ++cell) {
      if (both[cell] > 0)
        sum += both[cell] / total *
               portable::log(both[cell] * total / (earlier[cell / side] * later[cell % side]));
    }
    return sum;
  }

  /// Returns what independent values stay below. Sharing them out halves the bias of sharp bins.
  [[nodiscard]] double chance() const { return chance_ / 2; }

 private:
  Index bins_;
  double chance_;
  std::vector<double> places_;
};

/// The first delay whose information is the least up to half as far again, so that a ripple on the
/// way down does not count. 0 if there is none. Values that are independent at once have a delay
/// of 1.
Index first_minimum(const std::vector<double>& information, double chance) {
  if (information[1] <= chance) return 1;
  const Index size = std::ssize(information);
  for (Index delay = 1; delay + 1 < size; ++delay) {
    const std::span near = std::span(information).first(std::min(size, delay + delay / 2 + 2));
    if (information[delay] == std::ranges::min(near.subspan(delay))) return delay;
  }
  return 0;
}

/// Says what the neighbours of one vector make of its next component. Each is NaN if there is none.
struct NeighbourTest {
  /// It is 1 if the nearest neighbour is false, and else 0.
  double is_false = kMissingValue;
  /// This is the squared error of the mean of the few nearest.
  double error = kMissingValue;
};

/// Judges one vector in each dimension from 1. Vectors up to a delay away in time are no
/// neighbours, and equal ones cannot be false.
void judge_neighbours(std::span<const double> values, Index delay, Index probe,
                      std::span<NeighbourTest> tests) {
  const Index vectors = std::ssize(values) - std::ssize(tests) * delay;
  std::vector<double> squares(vectors);
  for (Index k = 0; k < std::ssize(tests); ++k) {
    check_cancellation();
    const std::span component = values.subspan(k * delay);
    const auto step_of = [&](Index i) { return component[i + delay] - component[probe + delay]; };
    using Neighbour = std::pair<double, Index>;
    constexpr double kFar = std::numeric_limits<double>::infinity();
    Neighbour nearest{kFar, -1};
    std::vector few(kPredictors, nearest);
    for (Index i = 0; i < vectors; ++i) {
      squares[i] += square(component[i] - component[probe]);
      if (!(squares[i] < std::max(few.back().first, nearest.first)) ||
          std::abs(i - probe) <= delay || is_missing(step_of(i)))
        continue;
      const Neighbour found{squares[i], i};
      if (squares[i] > 0) nearest = std::min(nearest, found);
      few.insert(std::ranges::upper_bound(few, found), found);
      few.pop_back();
    }
    if (nearest.second < 0 || few.back().second < 0) continue;
    const double step = square(step_of(nearest.second));
    // Below this, a step is the rounding of a series that repeats itself.
    constexpr double kNoise = 1e-18;
    const bool is_false = step > std::max(square(kMaxGrowth) * nearest.first, kNoise) ||
                          nearest.first + step > square(kMaxDeviations);
    double miss = 0;
    for (const Neighbour& neighbour : few) miss += step_of(neighbour.second) / kPredictors;
    tests[k] = {is_false ? 1.0 : 0.0, square(miss)};
  }
}

/// Each has a value for each dimension from 1.
struct Curves {
  std::vector<double> false_neighbours;
  std::vector<double> prediction_error;
};

Curves curves_of(std::span<const double> values, Index delay, Index dimensions, int threads) {
  const Index vectors = std::ssize(values) - dimensions * delay;
  const Index probes = std::min(vectors, kMaxProbes);
  std::vector<NeighbourTest> tests(probes * dimensions);
  for_each_item(probes, threads, [&](int, Index number) {
    judge_neighbours(values, delay, number * vectors / probes,
                     std::span(tests).subspan(number * dimensions, dimensions));
  });
  Curves curves;
  for (Index k = 0; k < dimensions; ++k) {
    NeighbourTest sum{0, 0};
    double judged = 0;
    for (Index number = 0; number < probes; ++number) {
      const NeighbourTest test = tests[number * dimensions + k];
      if (is_missing(test.is_false)) continue;
      sum = {sum.is_false + test.is_false, sum.error + test.error};
      ++judged;
    }
    curves.false_neighbours.push_back(judged > 0 ? sum.is_false / judged : kMissingValue);
    curves.prediction_error.push_back(judged > 0 ? std::sqrt(sum.error / judged) : kMissingValue);
  }
  return curves;
}

/// Noise keeps neighbours false in any dimension, and then the prediction decides: a component is
/// worth having only if it tells something about the next one.
Index first_sufficient_dimension(const Curves& curves) {
  constexpr double kWorthHaving = 0.93;
  const std::vector<double>& errors = curves.prediction_error;
  Index dimension = 1;
  for (; dimension < std::ssize(errors); ++dimension) {
    const double further =
        std::fmin(errors[dimension], errors[std::min(dimension + 1, std::ssize(errors) - 1)]);
    const bool gains = further < kWorthHaving * errors[dimension - 1];
    if (curves.false_neighbours[dimension - 1] <= kFewFalse || (dimension > 1 && !gains)) break;
  }
  return dimension;
}

}  // namespace

Suggestion suggest_embedding(const Table& series, const SuggestionOptions& options,
                             const std::string& name, const Context& context) {
  const int threads = context.threads();
  checked(options);
  if (series.columns != 1 ||
      series.rows() - std::ranges::count_if(series.values, is_missing) < kMinSamples)
    throw InputError("{}: suggestions need one column of {} values or more; choose others", name,
                     kMinSamples);
  Table clipped = series;
  clip_spikes(clipped.values);
  const std::vector<double> values =
      prepared(std::move(clipped), options.max_delay, name, {options.missing, true}).values;
  if (std::ranges::none_of(values, [](double value) { return value > 0; }))
    throw InputError("{}: is constant, so nothing can be suggested", name);

  const SoftHistogram histogram(values);
  std::vector<double> information(std::min(options.max_delay, series.rows() / 4) + 1);
  for_each_item(std::ssize(information), threads, [&](int, Index delay) {
    information[delay] = histogram.mutual_information(delay);
  });
  Index suggested = first_minimum(information, histogram.chance());
  if (suggested == 0) {
    suggested = std::ssize(information) - 1;
    context.note(
        "the mutual information still falls at a delay of {}; raise --max-delay, or remove a trend",
        suggested);
  }

  // Half of the series must be left to choose neighbours from.
  const Index delay = options.delay.value_or(suggested);
  const Index dimensions = std::min(options.max_dimension, series.rows() / 2 / delay);
  if (dimensions == 0)
    throw InputError("--delay {} is more than half of {}; give a shorter one", delay, name);
  Curves curves = curves_of(values, delay, dimensions, threads);
  const Index dimension = first_sufficient_dimension(curves);
  if (!(curves.prediction_error[dimension - 1] < 1))
    context.note(
        "neighbours predict the next component no better than the mean does, as with noise; the "
        "dimension is a guess");

  Suggestion suggestion{to_record(options)};
  suggestion.parameters.update({{"max_dimension", dimensions}, {"delay", delay}});
  suggestion.summary = {{"delay", suggested},
                        {"dimension", dimension},
                        {"false_neighbours", curves.false_neighbours[dimension - 1]}};
  suggestion.curves["mutual_information"] = as_vector(std::move(information));
  suggestion.curves["false_neighbours"] = as_vector(std::move(curves.false_neighbours));
  suggestion.curves["prediction_error"] = as_vector(std::move(curves.prediction_error));
  return suggestion;
}

}  // namespace quadrat::rqa

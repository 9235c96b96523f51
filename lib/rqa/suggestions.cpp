#include "rqa/suggestions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "base/numbers.hpp"
#include "base/options.hpp"
#include "base/portable_math.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "series/z_scores.hpp"

namespace quadrat::rqa {
namespace {

constexpr int kBins = 16;
constexpr Index kLeastSamples = 50;
constexpr Index kMostProbes = 1000;
/// A neighbour is false if the next component moves it this many times as far as it was, or this
/// many deviations away.
constexpr double kMostGrowth = 10;
constexpr double kMostDeviations = 2;
constexpr double kFewFalse = 0.01;

/// Of equal width.
std::vector<std::uint8_t> binned(std::span<const double> values) {
  const auto [least, most] = std::ranges::minmax(values);
  std::vector<std::uint8_t> bins(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    bins[i] = static_cast<std::uint8_t>(
        std::min((values[i] - least) / (most - least) * kBins, kBins - 1.0));
  return bins;
}

double mutual_information(std::span<const std::uint8_t> bins, Index delay) {
  std::array<std::array<double, kBins>, kBins> both{};
  std::array<double, kBins> earlier{};
  std::array<double, kBins> later{};
  const Index pairs = std::ssize(bins) - delay;
  for (Index i = 0; i < pairs; ++i) {
    ++both[bins[i]][bins[i + delay]];
    ++earlier[bins[i]];
    ++later[bins[i + delay]];
  }
  const auto total = static_cast<double>(pairs);
  double sum = 0;
  for (int a = 0; a < kBins; ++a) {
    for (int b = 0; b < kBins; ++b) {
      if (both[a][b] > 0)
        sum += both[a][b] / total * portable::log(both[a][b] * total / (earlier[a] * later[b]));
    }
  }
  return sum;
}

/// The first delay whose information is the least up to half as far again, so that a ripple on the
/// way down does not count. 0 if there is none.
Index first_minimum(const std::vector<double>& information) {
  const Index size = std::ssize(information);
  for (Index delay = 1; delay + 1 < size; ++delay) {
    const std::span near = std::span(information).first(std::min(size, delay + delay / 2 + 2));
    if (information[delay] == std::ranges::min(near.subspan(delay))) return delay;
  }
  return 0;
}

/// For each dimension from 1, whether the nearest neighbour of one vector is false: 1 or 0, or NaN
/// if it has none. Vectors up to a delay away in time, and equal ones, are no neighbours.
void judge_neighbours(std::span<const double> values, Index delay, Index probe,
                      std::span<double> verdicts) {
  const Index vectors = std::ssize(values) - std::ssize(verdicts) * delay;
  std::vector<double> squares(vectors);
  for (Index k = 0; k < std::ssize(verdicts); ++k) {
    const std::span component = values.subspan(k * delay);
    Index nearest = -1;
    double least = std::numeric_limits<double>::infinity();
    for (Index i = 0; i < vectors; ++i) {
      squares[i] += (component[i] - component[probe]) * (component[i] - component[probe]);
      if (squares[i] >= least || squares[i] == 0 || std::abs(i - probe) <= delay) continue;
      least = squares[i];
      nearest = i;
    }
    verdicts[k] = std::numeric_limits<double>::quiet_NaN();
    if (nearest < 0) continue;
    const double step = component[nearest + delay] - component[probe + delay];
    // Below this, a step is the rounding of a series that repeats itself.
    constexpr double kNoise = 1e-18;
    const bool is_false = step * step > std::max(kMostGrowth * kMostGrowth * least, kNoise) ||
                          least + step * step > kMostDeviations * kMostDeviations;
    verdicts[k] = is_false ? 1 : 0;
  }
}

std::vector<double> false_neighbours(std::span<const double> values, Index delay, Index dimensions,
                                     int threads) {
  const Index vectors = std::ssize(values) - dimensions * delay;
  const Index probes = std::min(vectors, kMostProbes);
  std::vector<double> verdicts(probes * dimensions);
  for_each_item(probes, threads, [&](int, Index number) {
    judge_neighbours(values, delay, number * vectors / probes,
                     std::span(verdicts).subspan(number * dimensions, dimensions));
  });
  std::vector<double> shares(dimensions);
  for (Index k = 0; k < dimensions; ++k) {
    double judged = 0;
    for (Index number = 0; number < probes; ++number) {
      const double verdict = verdicts[number * dimensions + k];
      if (std::isnan(verdict)) continue;
      shares[k] += verdict;
      ++judged;
    }
    shares[k] /= std::max(judged, 1.0);
  }
  return shares;
}

}  // namespace

void declare(Options& options, SuggestionOptions& suggestion) {
  options.integer("--max-delay", suggestion.max_delay, {2, 100'000}, "The longest delay to try");
  options.integer("--max-dimension", suggestion.max_dimension, {1, 100},
                  "The highest dimension to try");
  options.integer("--delay", suggestion.delay, {1, 100'000},
                  "Seek the dimension for this delay (default: the suggested one)");
}

Document suggest_embedding(const Table& series, const SuggestionOptions& options,
                           const std::string& name, int threads) {
  if (series.columns != 1 || series.rows() < kLeastSamples)
    throw InputError("{}: suggestions need one column of {} values or more; choose others", name,
                     kLeastSamples);
  if (const auto gap = std::ranges::find_if(series.values, is_missing);
      gap != series.values.end()) {
    throw InputError("{}: row {} is a missing value; choose rows without one with --rows", name,
                     series.first_row + (gap - series.values.begin()));
  }
  const std::vector<double> values = z_scores(series.values);
  if (std::ranges::max(values) == 0)
    throw InputError("{}: is constant, so nothing can be suggested", name);

  const std::vector<std::uint8_t> bins = binned(values);
  std::vector<double> information(std::min(options.max_delay, series.rows() / 4) + 1);
  for_each_item(std::ssize(information), threads,
                [&](int, Index delay) { information[delay] = mutual_information(bins, delay); });
  Index suggested = first_minimum(information);
  if (suggested == 0) {
    suggested = std::ssize(information) - 1;
    note(fmt::format(
        "the mutual information still falls at a delay of {}; raise --max-delay, or remove a trend",
        suggested));
  }

  // Half of the series must be left to choose neighbours from.
  const Index delay = options.delay.value_or(suggested);
  const Index dimensions = std::min(options.max_dimension, series.rows() / 2 / delay);
  if (dimensions == 0)
    throw InputError("--delay {}: is more than half of {}; give a shorter one", delay, name);
  std::vector<double> shares = false_neighbours(values, delay, dimensions, threads);
  auto enough = std::ranges::find_if(shares, [](double share) { return share <= kFewFalse; });
  if (enough == shares.end()) {
    enough = std::ranges::min_element(shares);
    note(
        fmt::format("no dimension up to {} leaves under 1% of the neighbours false, as with noise; "
                    "the best is suggested",
                    dimensions));
  }

  Document document;
  document.kind = kSuggestionKind;
  document.parameters = {
      {"max_delay", std::ssize(information) - 1}, {"max_dimension", dimensions}, {"delay", delay}};
  document.summary = {{"delay", suggested},
                      {"dimension", enough - shares.begin() + 1},
                      {"false_neighbours", *enough}};
  document.arrays["mutual_information"] = as_vector(std::move(information));
  document.arrays["false_neighbours"] = as_vector(std::move(shares));
  return document;
}

void declare(Options& options, DelayOptions& delays) {
  const auto add = [&](const std::string& flag, std::optional<Index>& value,
                       const std::string& help) {
    const auto parser = [&value](const std::string& text) {
      value = parse_integer(text);
      if (text != "suggested" && (value < 1 || value > kMostVectors))
        throw InputError("give a whole number from 1 to {}, or 'suggested'", kMostVectors);
    };
    options.custom(flag, "N|suggested", parser, help + " (default: 1)");
  };
  add("--dimension", delays.dimension, "Samples in a vector");
  add("--delay", delays.delay, "Step between the samples of a vector");
}

Delays DelayOptions::resolved(const Table& series, const std::string& name, int threads) const {
  if (dimension && delay) return {*dimension, *delay};
  const Record suggested = suggest_embedding(series, {.delay = delay}, name, threads).summary;
  const Delays delays{dimension.value_or(suggested.at("dimension").get<Index>()),
                      delay.value_or(suggested.at("delay").get<Index>())};
  note(fmt::format("{}: taking dimension {} and delay {}", name, delays.dimension, delays.delay));
  return delays;
}

}  // namespace quadrat::rqa

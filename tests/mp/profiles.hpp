#pragma once

#include <cmath>
#include <limits>

#include "core/mp/analysis.hpp"
#include "core/mp/reference.hpp"
#include "core/series/generators.hpp"
#include "support/helpers.hpp"
#include "support/paths.hpp"

namespace quadrat::mp {

inline constexpr double kTolerance = 1e-6;
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

using test::Execution;

inline TableView source(std::vector<double> samples) {
  return table_in_memory({.values = std::move(samples)}, "test");
}

inline Problem self_join(std::vector<double> samples, const Parameters& parameters) {
  return {{source(std::move(samples))}, parameters};
}

inline PartialProfile profile_of(const Problem& problem, const Execution& execution,
                                 Index shards = 1) {
  PartialProfile whole = empty_profile(problem.row_count(), problem.is_self_join);
  Context context = Context::on(execution.device);
  for (Index index = 0; index < shards; ++index) {
    for (const PartialProfile& piece :
         compute(execution.applied_to(problem), {index, shards}, context).pieces)
      whole.merge(piece);
  }
  return whole;
}

/// Checks the distances, and that each index names a window at that distance.
inline void expect_same(const Problem& problem, const PartialProfile& found,
                        const PartialProfile& expected) {
  EXPECT_EQ(found.cells, expected.cells);
  for (const auto side : {&PartialProfile::of_rows, &PartialProfile::of_columns}) {
    const Neighbours& neighbours = found.*side;
    for (Index k = 0; k < neighbours.windows.size(); ++k) {
      ASSERT_EQ(neighbours.indices[k] < 0, (expected.*side).indices[k] < 0) << "window " << k;
      if (neighbours.indices[k] < 0) continue;
      ASSERT_NEAR(neighbours.distances[k], (expected.*side).distances[k], kTolerance)
          << "window " << k;
      const auto [i, j] = side == &PartialProfile::of_rows ? std::pair(k, neighbours.indices[k])
                                                           : std::pair(neighbours.indices[k], k);
      const PartialProfile pair =
          reference::compute(problem, {{i, i + 1}, {j, j + 1}, {{j - i, j - i + 1}}});
      ASSERT_NEAR(neighbours.distances[k], pair.of_rows.distances[0], 1e-9) << "window " << k;
    }
  }
}

inline void expect_exact(const Problem& problem, const PartialProfile& found) {
  PartialProfile expected = empty_profile(problem.row_count(), problem.is_self_join);
  const Region whole = whole_region(problem);
  if (!whole.rows.empty()) expected.merge(reference::compute(problem, whole));
  expect_same(problem, found, expected);
}

/// One of the things that break a running sum, somewhere in the series.
inline void spoil(std::vector<double>& samples, test::Dice& dice) {
  const Index begin = dice.between(0, std::ssize(samples) - 1);
  const Index end =
      std::min(std::ssize(samples), begin + dice.between(1, std::ssize(samples) / 2 + 1));
  const double size = dice.one_of({1e3, 1e6, 1e9, 1e12, 1e30});
  const Index kind = dice.between(0, 8);
  const Index period = dice.between(5, 40);
  for (Index i = begin; i < end; ++i) {
    double& sample = samples[i];
    if (kind == 0 && i == begin) sample = size;
    if (kind == 1) sample += size;
    if (kind == 2) sample *= size;
    if (kind == 3) sample /= size;
    if (kind == 4) sample = samples[begin];
    if (kind == 5 && i < begin + 9 && i > 0) sample = kNan;
    if (kind == 6) sample *= std::pow(0.9, i - begin);
    // Near copies, whose distances differ by less than the recurrence can tell.
    if (kind == 7 && i >= period) sample = samples[i - period] + sample / size;
    if (kind == 8 && i >= period) sample = samples[i - period];
  }
}

inline std::vector<double> awkward_series(test::Dice& dice, Index length) {
  const auto generator = dice.one_of(
      {Generator::walk, Generator::normal, Generator::cauchy, Generator::sine, Generator::rossler});
  std::vector<double> samples =
      generate({.generator = generator, .length = length, .seed = dice.between(0, 999)});
  for (Index faults = dice.between(0, 3); faults > 0; --faults) spoil(samples, dice);
  return samples;
}

}  // namespace quadrat::mp

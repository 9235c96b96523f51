#pragma once

#include <cstdint>
#include <vector>

#include "core/base/index.hpp"
#include "core/base/names.hpp"

namespace quadrat {

/// When to try a candidate, and when to take the best so far.
enum class Strategy : std::uint8_t {
  /// Always tries.
  random,
  /// Tries in one step of ten.
  epsilon_greedy,
  /// Does the same, but forgets all that it has seen every 150 steps.
  vw_greedy,
  /// Tries in the first 15 steps alone.
  epsilon_first,
  /// Waits one step longer after each try.
  epsilon_decreasing
};
inline constexpr Names<Strategy, 5> kStrategies{
    {{"random", Strategy::random},
     {"epsilon-greedy", Strategy::epsilon_greedy},
     {"vw-greedy", Strategy::vw_greedy},
     {"epsilon-first", Strategy::epsilon_first},
     {"epsilon-decreasing", Strategy::epsilon_decreasing}}};

/// Chooses among ways to do the same thing, while the work goes on. It tries them in a seeded
/// order, each once before any again.
class Tuner {
 public:
  Tuner(Index candidates, Strategy strategy, std::uint64_t seed);

  /// Report on each choice before asking for the next.
  Index choose();
  /// `cost` is for a fixed amount of work.
  void report(Index candidate, double cost);
  [[nodiscard]] Index best() const;

 private:
  struct Costs {
    double sum = 0;
    Index count = 0;
  };

  [[nodiscard]] Index steps_until_next_try() const;

  Strategy strategy_;
  std::vector<Index> order_;
  std::vector<Costs> costs_;
  Index step_ = 0;
  Index tries_ = 0;
  Index next_try_ = 0;
};

}  // namespace quadrat

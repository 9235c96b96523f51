#pragma once

#include <span>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat {

/// Returns for each value the one that beats all others at these offsets from it, which include 0.
/// It takes linear time: a queue holds the positions that may yet be the extreme.
template <class Beats>
std::vector<double> sliding_extremes(std::span<const double> values, Range offsets,
                                     const Beats& beats) {
  const Index size = std::ssize(values);
  std::vector<double> extremes(size);
  std::vector<Index> queue(size);
  Index head = 0;
  Index tail = 0;
  for (Index i = 0, next = 0; i < size; ++i) {
    for (; next < size && next < i + offsets.end; ++next) {
      while (tail > head && !beats(values[queue[tail - 1]], values[next])) --tail;
      queue[tail++] = next;
    }
    if (queue[head] < i + offsets.begin) ++head;
    extremes[i] = values[queue[head]];
  }
  return extremes;
}

}  // namespace quadrat

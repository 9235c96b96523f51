#include "core/dtw/envelope.hpp"

#include <functional>

namespace quadrat::dtw {
namespace {

/// The queue holds the positions that may yet be the extreme, the present one at its head.
template <class Beats>
void slide(std::span<const double> values, Index reach, const Beats& beats,
           std::vector<double>& extremes) {
  const Index size = std::ssize(values);
  extremes.resize(size);
  std::vector<Index> queue(size);
  Index head = 0;
  Index tail = 0;
  for (Index i = 0, next = 0; i < size; ++i) {
    for (; next < size && next <= i + reach; ++next) {
      while (tail > head && !beats(values[queue[tail - 1]], values[next])) --tail;
      queue[tail++] = next;
    }
    if (queue[head] < i - reach) ++head;
    extremes[i] = values[queue[head]];
  }
}

}  // namespace

void find_envelope(std::span<const double> values, Index reach, std::vector<double>& lower,
                   std::vector<double>& upper) {
  slide(values, reach, std::less(), lower);
  slide(values, reach, std::greater(), upper);
}

}  // namespace quadrat::dtw

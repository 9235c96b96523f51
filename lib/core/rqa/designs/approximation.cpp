#include "core/rqa/designs/designs.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <numeric>
#include <vector>

namespace quadrat::rqa::designs {
namespace {

/// The ordered pairs of places at which the same `length` vectors follow each other.
double equal_pairs(const Embedding& rounded, Index length) {
  const auto compare = [&](Index a, Index b) {
    for (Index step = 0; step < length; ++step) {
      for (Index k = step; k <= step + rounded.delays.reach(); k += rounded.delays.delay) {
        if (const auto order = rounded.samples[a + k] <=> rounded.samples[b + k];
            std::is_neq(order))
          return order;
      }
    }
    return std::partial_ordering::equivalent;
  };
  const auto is_before = [&](Index a, Index b) { return std::is_lt(compare(a, b)); };
  std::vector<Index> starts(std::max<Index>(0, rounded.vectors() - length + 1));
  std::iota(starts.begin(), starts.end(), 0);
  std::ranges::sort(starts, is_before);
  Index pairs = 0;
  for (auto first = starts.begin(); first != starts.end();) {
    const auto end =
        std::find_if(first, starts.end(), [&](Index start) { return is_before(*first, start); });
    pairs += (end - first) * (end - first);
    first = end;
  }
  return static_cast<double>(pairs);
}

}  // namespace

Record approximate(const Embedding& embedding, double radius, Index min_diagonal) {
  Embedding rounded = embedding;
  if (radius > 0) {
    for (double& sample : rounded.samples) sample = std::floor(sample / (2 * radius));
  }
  const Index vectors = embedding.vectors();
  const Index shortest = std::min(min_diagonal, vectors + 1);
  const double points = equal_pairs(rounded, 1);
  const double on_lines = static_cast<double>(shortest) * equal_pairs(rounded, shortest) -
                          static_cast<double>(shortest - 1) * equal_pairs(rounded, shortest + 1);
  return {{"RR", points / static_cast<double>(vectors * vectors)},
          {"DET", on_lines / points},
          {"vectors", vectors},
          {"approximate", 1}};
}

}  // namespace quadrat::rqa::designs

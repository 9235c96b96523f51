#include "core/bccd/designs/collector.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/threads.hpp"

namespace quadrat::bccd {
namespace {

/// A gigabyte.
constexpr double kMaxSets = 1e8;

using Neighbours = std::vector<Variable>;

double subsets(Index items, int size) {
  double count = 1;
  for (Index i = 0; i < size; ++i)
    count *= static_cast<double>(items - i) / static_cast<double>(i + 1);
  return count;
}

class Lister {
 public:
  Lister(const StatementCollector& graph, int size) : graph_(graph), size_(size) {}

  void list_around(Variable centre, const Neighbours& neighbours) {
    centre_ = centre;
    extend({centre, kNone, kNone, kNone, kNone}, 1, neighbours);
  }

  std::vector<VariableSet> sets;

 private:
  void extend(VariableSet set, int count, std::span<const Variable> candidates) {
    if (count < std::min(size_, kMaxSetSize)) {
      for (std::size_t i = 0; i < candidates.size(); ++i) {
        set[count] = candidates[i];
        extend(set, count + 1, candidates.subspan(i + 1));
      }
      return;
    }
    for (int i = 1; i < size_ && set[i] < centre_; ++i) {
      std::swap(set[i - 1], set[i]);
    }
    // A set with several centres is listed by the first.
    for (int i = 0; set[i] != centre_; ++i) {
      if (is_centre(set[i], std::span(set).first(size_))) return;
    }
    sets.push_back(set);
  }

  [[nodiscard]] bool is_centre(Variable one, std::span<const Variable> set) const {
    return std::ranges::all_of(set, [&](Variable other) {
      return other == one || graph_.are_adjacent(std::min(one, other), std::max(one, other));
    });
  }

  const StatementCollector& graph_;
  int size_;
  Variable centre_ = 0;
};

}  // namespace

std::vector<VariableSet> sets_to_score(const StatementCollector& graph, int size) {
  if (graph.variables() == size) {
    VariableSet all = kEmptySet;
    std::iota(all.begin(), all.begin() + size, Variable{0});
    return {all};
  }
  std::vector<Neighbours> neighbours(graph.variables());
  for (Variable x = 0; x < graph.variables(); ++x) {
    for (Variable y = x; ++y < graph.variables();) {
      if (!graph.are_adjacent(x, y)) continue;
      neighbours[x].push_back(y);
      neighbours[y].push_back(x);
    }
  }
  double count = 0;
  for (const Neighbours& own : neighbours) count += subsets(std::ssize(own), size - 1);
  count = std::min(count, subsets(graph.variables(), size));
  if (count > kMaxSets) {
    throw InputError(
        "the graph is so dense that it has up to {:.2g} sets of {} variables, and at most {:.0g} "
        "fit; give --max-size {}, a lower --threshold, or fewer columns",
        count, size, kMaxSets, size - 1);
  }
  Lister lister(graph, size);
  lister.sets.reserve(static_cast<std::size_t>(count) + 1);
  for (Variable centre = 0; centre < graph.variables(); ++centre) {
    check_cancellation();
    lister.list_around(centre, neighbours[centre]);
  }
  return std::move(lister.sets);
}

}  // namespace quadrat::bccd

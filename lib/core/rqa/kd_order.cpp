#include "core/rqa/kd_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

#include "core/base/memory.hpp"
#include "core/base/threads.hpp"

namespace quadrat::rqa {
namespace {

/// Each has the place of a column along one component in its upper half, and the column in its
/// lower. So no two are equal.
using KdEntries = std::span<std::uint64_t>;

/// Returns the median of three for few entries, and else one that has about `count` below it.
std::uint64_t pivot_for(KdEntries entries, std::size_t count) {
  constexpr std::size_t kSample = 127;
  if (entries.size() < 16 * kSample) {
    const auto [low, high] = std::minmax(entries.front(), entries[entries.size() / 2]);
    return std::clamp(entries.back(), low, high);
  }
  std::array<std::uint64_t, kSample> sample{};
  for (std::size_t k = 0; k < kSample; ++k) sample[k] = entries[k * entries.size() / kSample];
  // Erring towards the middle leaves the smaller part to go on with (Floyd and Rivest, 1975).
  const std::size_t rank =
      std::clamp<std::size_t>(count * kSample / entries.size(), 12, kSample - 13);
  std::ranges::nth_element(sample, &sample[rank]);
  return sample[rank];
}

/// Does what std::nth_element does, but no branch depends on an entry.
void put_least_first(KdEntries entries, std::size_t count) {
  while (count > 0 && count < entries.size()) {
    const std::uint64_t pivot = pivot_for(entries, count);
    const std::size_t before = entries.size();
    std::size_t less = 0;
    for (std::uint64_t& entry : entries) {
      const std::uint64_t value = std::exchange(entry, entries[less]);
      entries[less] = value;
      less += value < pivot ? 1 : 0;
    }
    entries = count <= less ? entries.first(less) : entries.subspan(less);
    if (count > less) count -= less;
    // Poor pivots would take quadratic time.
    if (entries.size() > before - before / 64 - 1) break;
  }
  if (count > 0 && count < entries.size()) {
    std::ranges::nth_element(entries, entries.begin() + static_cast<Index>(count));
  }
}

std::array<KdEntries, 2> halves_of(KdEntries node) {
  const std::size_t half = std::bit_ceil(node.size()) / 2;
  put_least_first(node, half);
  return {node.first(half), node.subspan(half)};
}

template <class Real>
class KdSplitter {
 public:
  KdSplitter(const Comparison<Real>& comparison, Index leaf)
      : samples_(&comparison.samples[comparison.first_column]),
        offsets_(comparison.offsets),
        leaf_(leaf) {}

  /// Returns what gives entries their places along the widest component of the node.
  [[nodiscard]] auto placer_for(KdEntries node) const {
    const Real* component = samples_ + widest_offset(node);
    // Counting from one of the samples saves the digits that an offset would cost.
    const Real middle = component[static_cast<std::uint32_t>(node[node.size() / 2])];
    return [component, origin = std::isfinite(middle) ? middle : 0](KdEntries entries) {
      for (std::uint64_t& entry : entries) {
        const auto column = static_cast<std::uint32_t>(entry);
        const auto bits = std::bit_cast<std::int64_t>(double{component[column] - origin});
        const auto place = static_cast<std::uint64_t>(bits ^ ((bits >> 63) | INT64_MIN));
        entry = (place >> 32 << 32) | column;
      }
    };
  }

  void split_to_leaves(KdEntries entries) const {
    if (std::ssize(entries) <= leaf_) return;
    if (entries.size() > 1 << 16) check_cancellation();
    placer_for(entries)(entries);
    for (const KdEntries half : halves_of(entries)) split_to_leaves(half);
  }

 private:
  [[nodiscard]] Index widest_offset(KdEntries entries) const {
    constexpr std::size_t kSample = 16;
    const std::size_t step = std::max<std::size_t>(entries.size() / kSample, 1);
    Index widest = 0;
    Real most = 0;
    for (const Index offset : offsets_) {
      Real low = std::numeric_limits<Real>::max();
      Real high = -low;
      for (std::size_t k = 0; k < entries.size(); k += step) {
        const Real sample = samples_[offset + static_cast<std::uint32_t>(entries[k])];
        low = std::isinf(sample) ? low : std::min(low, sample);
        high = std::max(high, sample);
      }
      if (high - low > most) widest = offset;
      most = std::max(most, high - low);
    }
    return widest;
  }

  const Real* samples_;
  std::span<const Index> offsets_;
  Index leaf_;
};

}  // namespace

std::vector<std::int32_t> kd_order(const AnyComparison& comparison, Range columns, Index leaf,
                                   int threads) {
  std::vector<std::uint64_t> entries = large_vector<std::uint64_t>(columns.size(), 0, threads);
  std::iota(entries.begin(), entries.end(), columns.begin);
  std::visit(
      [&](const auto& typed) {
        const KdSplitter splitter(typed, leaf);
        std::vector<KdEntries> nodes{entries};
        // The threads share each of the first nodes, until there are enough for all.
        while (threads > 1 && std::ssize(nodes) < Index{4} * threads &&
               std::ssize(nodes[0]) > std::max<Index>(leaf, 1024)) {
          std::erase_if(nodes, [&](KdEntries node) { return std::ssize(node) <= leaf; });
          for (const KdEntries node : nodes) {
            for_each_range(std::ssize(node), threads,
                           [node, place = splitter.placer_for(node)](Range part) {
                             place(node.subspan(part.begin, part.size()));
                           });
          }
          std::vector<KdEntries> halves(2 * nodes.size());
          for_each_item(std::ssize(nodes), threads, [&](int, Index node) {
            std::ranges::copy(halves_of(nodes[node]), &halves[2 * node]);
          });
          nodes = std::move(halves);
        }
        for_each_item(std::ssize(nodes), threads,
                      [&](int, Index node) { splitter.split_to_leaves(nodes[node]); });
      },
      comparison);
  std::vector<std::int32_t> order = large_vector<std::int32_t>(columns.size(), 0, threads);
  std::ranges::transform(entries, order.begin(),
                         [](std::uint64_t entry) { return static_cast<std::int32_t>(entry); });
  return order;
}

}  // namespace quadrat::rqa

#include "core/rqa/kd_order.hpp"

#include <algorithm>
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

/// Does what std::nth_element does, but three times as fast, since no branch depends on an entry.
void put_least_first(KdEntries entries, std::size_t count) {
  while (count > 0 && count < entries.size()) {
    const std::uint64_t a = entries.front();
    const std::uint64_t b = entries[entries.size() / 2];
    const std::uint64_t pivot = std::clamp(entries.back(), std::min(a, b), std::max(a, b));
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
    if (entries.size() > before - before / 64 - 1)
      return void(std::ranges::nth_element(entries, entries.begin() + static_cast<Index>(count)));
  }
}

template <class Real>
class KdSplitter {
 public:
  KdSplitter(const Comparison<Real>& comparison, Index leaf)
      : samples_(&comparison.samples[comparison.first_column]),
        offsets_(comparison.offsets),
        leaf_(leaf) {}

  /// Returns the two halves.
  [[nodiscard]] std::array<KdEntries, 2> split(KdEntries entries) const {
    const Real* component = samples_ + widest_offset(entries);
    // Counting from one of the samples saves the digits that an offset would cost.
    const Real middle = component[static_cast<std::uint32_t>(entries[entries.size() / 2])];
    const Real origin = std::isfinite(middle) ? middle : 0;
    for (std::uint64_t& entry : entries) {
      const auto column = static_cast<std::uint32_t>(entry);
      const auto bits = std::bit_cast<std::int64_t>(double{component[column] - origin});
      const auto place = static_cast<std::uint64_t>(bits ^ ((bits >> 63) | INT64_MIN));
      entry = (place >> 32 << 32) | column;
    }
    const std::size_t half = std::bit_ceil(entries.size()) / 2;
    put_least_first(entries, half);
    return {entries.first(half), entries.subspan(half)};
  }

  void split_to_leaves(KdEntries entries) const {
    if (std::ssize(entries) <= leaf_) return;
    if (entries.size() > 1 << 16) check_cancellation();
    for (const KdEntries half : split(entries)) split_to_leaves(half);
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
        while (std::ssize(nodes) < Index{8} * threads && std::ssize(nodes[0]) > leaf) {
          std::vector<KdEntries> halves(2 * nodes.size());
          for_each_item(std::ssize(nodes), threads, [&](int, Index node) {
            halves[2 * node] = nodes[node];
            if (std::ssize(nodes[node]) > leaf)
              std::ranges::copy(splitter.split(nodes[node]), &halves[2 * node]);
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

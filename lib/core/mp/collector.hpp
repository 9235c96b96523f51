#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

#include "core/base/memory.hpp"
#include "core/base/noncopyable.hpp"
#include "core/mp/keys.hpp"

namespace quadrat::mp {

/// Decides what is kept of the neighbours that the kernels find for the windows of one series. Any
/// threads may offer at once, and a neighbour may be offered twice. On an OpenCL device,
/// kernels/mp/keys.cl has this job.
class Collector : Noncopyable {
 public:
  explicit Collector(Index windows, int threads = 1)
      : keys_to_beat(large_vector(windows, kNoNeighbour, threads)) {}
  virtual ~Collector() = default;

  /// A kernel may pass over any neighbour that is no better than this.
  Key key_to_beat(Index window) {
    return std::atomic_ref(keys_to_beat[window]).load(std::memory_order_relaxed);
  }
  virtual void offer(Index window, Key key) = 0;
  /// Returns how many neighbours it keeps for a window.
  [[nodiscard]] virtual Index ranks() const = 0;
  /// Returns them by window and rank.
  [[nodiscard]] virtual const std::vector<Key>& keys() const = 0;
  /// If this holds, a kernel may offer only the best of several neighbours.
  [[nodiscard]] bool keeps_only_nearest() const { return ranks() == 1; }

  /// It is empty for a series whose windows want no neighbours.
  std::vector<Key> keys_to_beat;
};

/// Keeps the nearest neighbour of each window, which is also the key to beat.
class NearestCollector final : public Collector {
 public:
  using Collector::Collector;

  void offer(Index window, Key key) override {
    Key seen = key_to_beat(window);
    while (key < seen && !std::atomic_ref(keys_to_beat[window])
                              .compare_exchange_weak(seen, key, std::memory_order_relaxed)) {
    }
  }
  [[nodiscard]] Index ranks() const override { return 1; }
  [[nodiscard]] const std::vector<Key>& keys() const override { return keys_to_beat; }
};

/// Keeps several neighbours of each window in order. The last is the key to beat.
class RankedCollector final : public Collector {
 public:
  RankedCollector(Index windows, Index kept, int threads)
      : Collector(windows, threads),
        ranks_(kept),
        keys_(large_vector(windows * kept, kNoNeighbour, threads)),
        locks_(threads > 1 ? windows : 0) {}

  void offer(Index window, Key key) override {
    if (key >= key_to_beat(window)) return;
    while (!locks_.empty() && locks_[window].test_and_set(std::memory_order_acquire)) {
    }
    Key* const first = &keys_[window * ranks_];
    Key* const last = first + ranks_ - 1;
    bool is_known = false;
    for (const Key* held = first; held <= last; ++held)
      is_known |= index_of(*held) == index_of(key);
    for (Key* held = first; !is_known && held <= last; ++held) {
      const Key before = *held;
      *held = std::min(before, key);
      key = std::max(before, key);
    }
    std::atomic_ref(keys_to_beat[window]).store(*last, std::memory_order_relaxed);
    if (!locks_.empty()) locks_[window].clear(std::memory_order_release);
  }
  [[nodiscard]] Index ranks() const override { return ranks_; }
  [[nodiscard]] const std::vector<Key>& keys() const override { return keys_; }

 private:
  Index ranks_;
  std::vector<Key> keys_;
  std::vector<std::atomic_flag> locks_;
};

inline std::unique_ptr<Collector> make_collector(Index windows, Index ranks, int threads) {
  if (ranks == 1) return std::make_unique<NearestCollector>(windows, threads);
  return std::make_unique<RankedCollector>(windows, ranks, threads);
}

}  // namespace quadrat::mp

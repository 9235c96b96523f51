#pragma once

#include <atomic>
#include <vector>

#include "core/base/memory.hpp"
#include "core/base/noncopyable.hpp"
#include "core/mp/keys.hpp"

namespace quadrat::mp {

/// Decides what is kept of the neighbours that the kernels find for the windows of one series. Any
/// threads may offer at once, and a neighbour may be offered twice. On an OpenCL device,
/// kernels/mp/nearest.cl has this job.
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
  /// If this holds, a kernel may offer only the best of several neighbours.
  [[nodiscard]] virtual bool keeps_only_nearest() const { return false; }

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
  [[nodiscard]] bool keeps_only_nearest() const override { return true; }
};

}  // namespace quadrat::mp

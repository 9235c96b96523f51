#pragma once

#include "core/base/threads.hpp"
#include "core/device/opencl.hpp"
#include "core/mp/collector.hpp"

namespace quadrat::mp::opencl {

/// This is the host's side of kernels/mp/keys.cl: a copy of a collector's keys on a device.
class DeviceKeys {
 public:
  static OpenClDevice::Definitions definitions(const OpenClDevice& device, Index ranks) {
    return {{"INDEX_BITS", kIndexBits},
            {"UNIT_BITS", kUnitBits},
            {"RANKS", ranks},
            {"PLAIN_READS", device.is_gpu() ? 1 : 0}};
  }

  DeviceKeys(OpenClDevice& device, Collector& collector)
      : buffer(collector.keys().empty() ? cl::Buffer() : device.upload(collector.keys())),
        collector_(&collector) {}

  /// Offers them to the collector, which may have found neighbours of its own meanwhile.
  void read(const cl::CommandQueue& queue, std::vector<Key>& scratch, int threads) const {
    const Index size = std::ssize(collector_->keys());
    const Index ranks = collector_->ranks();
    if (std::ssize(scratch) < size) scratch = large_vector<Key>(size, 0, threads);
    download(queue, buffer, std::span(scratch).first(size));
    for_each_range(size / ranks, threads, [&](Range part) {
      for (Index list = part.begin; list < part.end; ++list) {
        for (const Key key : std::span(scratch).subspan(list * ranks, ranks))
          collector_->offer(list, key);
      }
    });
  }

  /// It is null if the side wants no neighbours.
  cl::Buffer buffer;

 private:
  Collector* collector_;
};

}  // namespace quadrat::mp::opencl

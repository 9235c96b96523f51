#pragma once

#include "core/device/opencl.hpp"
#include "core/rqa/comparison.hpp"
#include "core/rqa/opencl/device_tile.hpp"

namespace quadrat::rqa::opencl {

/// The definitions by which a kernel knows the precision and the metric.
template <class Real>
OpenClDevice::Definitions arithmetic_of(const Comparison<Real>& comparison) {
  return {{"PRECISION", 8 * sizeof(Real)},
          {"SQUARES", comparison.metric == Metric::euclidean ? 1 : 0},
          {"SUMS", comparison.metric == Metric::maximum ? 0 : 1}};
}

/// The host's side of kernels/rqa/compare.cl. Copies share the program and the samples.
class Comparer {
 public:
  /// The criterion must outlive it.
  Comparer(OpenClDevice& device, const Criterion& criterion, const Parameters& parameters,
           const Device& chosen);

  void upload(OpenClDevice& device);

  /// A kernel holds its arguments, so each thread needs its own.
  [[nodiscard]] cl::Kernel new_kernel() const { return {program_, "compare"}; }
  void launch(const cl::CommandQueue& queue, cl::Kernel& kernel, const DeviceTile& tile) const;

 private:
  const Criterion* criterion_;
  Index rows_per_item_ = 1;
  Index words_per_item_;
  cl::Program program_;
  cl::Buffer samples_;
  cl::Buffer thresholds_;
};

}  // namespace quadrat::rqa::opencl

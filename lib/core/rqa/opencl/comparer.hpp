#pragma once

#include <memory>

#include "core/rqa/opencl/device_criterion.hpp"
#include "core/rqa/opencl/device_tile.hpp"

namespace quadrat::rqa::opencl {

/// The host's side of kernels/rqa/compare.cl. Copies share the program and the samples.
class Comparer {
 public:
  /// The criterion must outlive it.
  Comparer(OpenClDevice& device, const Criterion& criterion, const Tile& region,
           const Parameters& parameters, const Device& chosen);

  void upload(OpenClDevice& device, int threads);

  /// A kernel holds its arguments, so each thread needs its own.
  [[nodiscard]] cl::Kernel new_kernel() const { return {program_, "compare"}; }
  void launch(const cl::CommandQueue& queue, cl::Kernel& kernel, const DeviceTile& tile) const;

 private:
  const Criterion* criterion_;
  bool screens_;
  Index rows_per_item_ = 1;
  Index words_per_item_;
  cl::Program program_;
  std::shared_ptr<const DeviceCriterion> uploaded_;
};

}  // namespace quadrat::rqa::opencl

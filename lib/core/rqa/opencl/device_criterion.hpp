#pragma once

#include <initializer_list>
#include <string_view>
#include <tuple>

#include "core/device/opencl.hpp"
#include "core/rqa/comparison.hpp"

namespace quadrat::rqa::opencl {

/// Returns the definitions by which a kernel knows the precision and the metric.
template <class Real>
OpenClDevice::Definitions arithmetic_of(const Comparison<Real>& comparison) {
  return {{"PRECISION", 8 * sizeof(Real)},
          {"SQUARES", comparison.metric == Metric::euclidean ? 1 : 0},
          {"SUMS", comparison.metric == Metric::maximum ? 0 : 1}};
}

/// With one sample to a vector the delay means nothing, and need not make another program.
inline Index delay_of(Delays delays) {
  return delays.dimension == 1 ? 1 : delays.delay;
}

/// Starts building kernels/rqa/comparison.cl, with these sources after it.
PendingProgram comparison_program(OpenClDevice& device, const Device& chosen,
                                  const AnyComparison& comparison,
                                  std::initializer_list<std::string_view> sources,
                                  OpenClDevice::Definitions definitions);

/// Estimates the share of the cells that are too near the threshold for float32 to decide them.
double share_in_doubt(const Comparison<double>& comparison, const Tile& region);

/// This is the Criterion of kernels/rqa/comparison.cl.
struct DeviceCriterion {
  struct Layout {
    cl_long plane_size, first_column;
    cl_int planes, dimension, delay, effect, by_column;
    /// The rough samples are the exact ones, less a centre, times 2 to this power.
    cl_int exponent = 0;
    /// These allow for the underflow of either kind of distance, and the overflow of the exact one.
    cl_float least_error = 0, most_sure = 0;
  };

  /// `program` is one from comparison_program(). Without it there are no rough samples or limits.
  DeviceCriterion(OpenClDevice& device, const Criterion& criterion, const cl::Program* program,
                  int threads);

  [[nodiscard]] auto arguments() const {
    return std::tuple(rough, exact, thresholds, limits, layout);
  }

  cl::Buffer rough;
  cl::Buffer exact;
  cl::Buffer thresholds;
  cl::Buffer limits;
  Layout layout{};
};

}  // namespace quadrat::rqa::opencl

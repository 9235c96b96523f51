#pragma once

#include <span>
#include <vector>

#include "core/device/context.hpp"
#include "core/device/opencl.hpp"
#include "core/mp/regions.hpp"

/// This is the host's side of kernels/mp/join.cl, in either precision.
namespace quadrat::mp::opencl {

/// These are ITEMS, DIAGONALS and BLOCKS.
struct WorkGroup {
  static WorkGroup chosen_for(const Device& device, Precision precision);

  [[nodiscard]] Index width() const { return items * diagonals; }
  [[nodiscard]] Index local_bytes(Precision precision) const;
  /// Returns the same with as many work-items as fit in this much local memory.
  [[nodiscard]] WorkGroup within(Index bytes, Precision precision) const;
  [[nodiscard]] OpenClDevice::Definitions definitions(const OpenClDevice& device) const;

  Index items;
  Index diagonals;
  Index blocks;
};

struct DeviceStrip {
  DeviceStrip() = default;
  explicit DeviceStrip(const Strip& strip, float error = 0)
      : rows(as_int2(strip.rows)),
        columns(as_int2(strip.columns)),
        diagonals(as_int2(strip.diagonals)),
        margin(error) {}

  cl_int2 rows{};
  cl_int2 columns{};
  cl_int2 diagonals{};
  cl_float margin = 0;
  cl_float padding = 0;
};

/// A cell is one unit of work, and a product of two samples about as much.
inline double work_of(const Strip& strip, Index window) {
  return static_cast<double>(strip.diagonals.size() * (strip.rows.size() + window));
}

/// So much work fills each compute unit, and takes the slowest a third of a second.
inline double first_work(const OpenClDevice& device) {
  return 0x1p28 * static_cast<double>(device.compute_units());
}

/// A kernel counts a budget down, and its work is incomplete if that ends below 0.
inline cl_int as_budget(Index count) {
  return static_cast<cl_int>(std::min(count, Index{1} << 30));
}

}  // namespace quadrat::mp::opencl

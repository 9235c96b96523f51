#pragma once

#include "core/device/opencl.hpp"
#include "core/rqa/bit_matrix.hpp"

namespace quadrat::rqa::opencl {

inline constexpr Index kDeviceWordBits = 32;

/// A tile's cells in device memory.
///
/// A word holds 32 neighbouring cells of a row, the first in the highest bit, since OpenCL C 1.2
/// can count only leading zeros. Word w of row r is at (w + 1) * pitch + r, so that work-items
/// with neighbouring rows touch neighbouring words. One column of words on either side, and the
/// rows up to the pitch, can be read and mean nothing.
struct DeviceTile {
  DeviceTile(OpenClDevice& device, const Tile& largest);

  [[nodiscard]] cl_int rows() const { return narrow(region.rows.size()); }
  [[nodiscard]] cl_int columns() const { return narrow(region.columns.size()); }

  void write(const cl::CommandQueue& queue, const BitMatrix& bits);
  void read(const cl::CommandQueue& queue, BitMatrix& bits) const;

  Tile region;
  Index pitch;

  cl::Buffer words;
};

}  // namespace quadrat::rqa::opencl

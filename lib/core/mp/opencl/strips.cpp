#include "core/mp/opencl/strips.hpp"

#include "core/mp/tuning.hpp"

namespace quadrat::mp::opencl {

WorkGroup WorkGroup::chosen_for(const Device& device, Precision precision) {
  // A CPU's driver takes very long to build much unrolled code between barriers.
  WorkGroup defaults{32, 3, 16};
  if (device.is_gpu())
    defaults = precision == Precision::float64 ? WorkGroup{128, 7, 16} : WorkGroup{128, 11, 32};
  return WorkGroup{device.setting(kItems, defaults.items),
                   device.setting(kDiagonals, defaults.diagonals),
                   device.setting(kBlocks, defaults.blocks)}
      .within(device.opencl->local_memory_bytes(), precision);
}

Index WorkGroup::local_bytes(Precision precision) const {
  constexpr Index kPadding = 64;
  const Index real = static_cast<Index>(precision) / 8;
  const Index height = blocks * diagonals;
  const Index stage = real * (5 * height + 4 * (width() + height)) + 4 * (items + 2 * blocks);
  return stage + items / 2 * (8 + real * diagonals) + kPadding;
}

WorkGroup WorkGroup::within(Index bytes, Precision precision) const {
  constexpr Index kWarp = 32;
  WorkGroup shape = *this;
  while (shape.items > kWarp && shape.local_bytes(precision) > bytes) shape.items -= kWarp;
  return shape;
}

OpenClDevice::Definitions WorkGroup::definitions(const OpenClDevice& device) const {
  return {{"ITEMS", items},
          {"DIAGONALS", diagonals},
          {"BLOCKS", blocks},
          {"PLAIN_READS", device.is_gpu() ? 1 : 0}};
}

}  // namespace quadrat::mp::opencl

// Helpers for Highway code. Like Highway's own headers, this is compiled once for each target.
#if defined(QUADRAT_DEVICE_SIMD_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QUADRAT_DEVICE_SIMD_INL_HPP
#undef QUADRAT_DEVICE_SIMD_INL_HPP
#else
#define QUADRAT_DEVICE_SIMD_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "core/base/index.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A constant, because the build leaves out the targets whose vectors have no fixed size.
template <class Lane>
inline constexpr Index kLanes = hn::MaxLanes(hn::ScalableTag<Lane>());

/// One bit per lane, the first lane in the lowest. For at most 16 lanes.
template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0] | (std::uint64_t{bytes[1]} << 8);
}

}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Neighbouring windows in the lanes of a vector. Compiled once for each target.
#if defined(QUADRAT_DTW_CPU_LANES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QUADRAT_DTW_CPU_LANES_INL_HPP
#undef QUADRAT_DTW_CPU_LANES_INL_HPP
#else
#define QUADRAT_DTW_CPU_LANES_INL_HPP
#endif

#include <limits>

#include "core/device/simd-inl.hpp"
#include "core/dtw/cpu/segment.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {

using dtw::Screen;
using Floats = hn::Vec<hn::ScalableTag<float>>;
inline constexpr hn::ScalableTag<float> kTag;
inline constexpr Index kWindows = kLanes<float>;
/// The cost of a cell that no path worth following reaches, and the bound of a pruned window.
inline constexpr float kNever = std::numeric_limits<float>::infinity();

HWY_INLINE Floats all(float value) {
  return hn::Set(kTag, value);
}

HWY_INLINE bool any_within(Floats costs, Floats limits) {
  return !hn::AllFalse(kTag, hn::Le(costs, limits));
}

HWY_INLINE Floats add_square(Floats gap, Floats sum) {
  return hn::MulAdd(gap, gap, sum);
}

HWY_INLINE Floats excess(Floats value, Floats lower, Floats upper) {
  return hn::Sub(value, hn::Min(hn::Max(value, lower), upper));
}

/// The windows of a segment from `first` on.
struct Lanes {
  HWY_INLINE Lanes(const dtw::cpu::Segment& segment, Index first_window)
      : gains(hn::LoadU(kTag, &segment.gains[first_window])),
        shifts(hn::LoadU(kTag, &segment.shifts[first_window])),
        values(&segment.values[first_window]),
        first(first_window) {}

  [[nodiscard]] HWY_INLINE Floats normalised(const float* from) const {
    return hn::MulAdd(hn::LoadU(kTag, from), gains, shifts);
  }
  HWY_INLINE Floats operator[](Index position) const { return normalised(values + position); }

  Floats gains;
  Floats shifts;
  const float* values;
  Index first;
};

}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

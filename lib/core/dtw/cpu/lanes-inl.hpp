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

/// These are the windows of a segment from `first` on, in one channel. They stay in registers.
class OneChannel {
 public:
  static constexpr bool kIsSingle = true;

  HWY_INLINE OneChannel(std::span<const dtw::cpu::Segment> segments, Index first_window)
      : first(first_window),
        gains_(hn::LoadU(kTag, &segments[0].gains[first])),
        shifts_(hn::LoadU(kTag, &segments[0].shifts[first])),
        values_(&segments[0].values[first]) {}

  static constexpr Index channels() { return 1; }
  [[nodiscard]] HWY_INLINE const OneChannel& channel(Index) const { return *this; }
  [[nodiscard]] HWY_INLINE Floats normalised(const float* from) const {
    return hn::MulAdd(hn::LoadU(kTag, from), gains_, shifts_);
  }
  [[nodiscard]] HWY_INLINE Floats at(Index position) const {
    return normalised(values_ + position);
  }

  Index first;

 private:
  Floats gains_;
  Floats shifts_;
  const float* values_;
};

/// These are the same in any number of channels, each of which has a segment.
class AnyChannels {
 public:
  static constexpr bool kIsSingle = false;

  HWY_INLINE AnyChannels(std::span<const dtw::cpu::Segment> segments, Index first_window)
      : first_(first_window), segments_(segments) {}

  [[nodiscard]] HWY_INLINE Index channels() const { return std::ssize(segments_); }
  /// This loads the gains and shifts, so several positions should be taken from it.
  [[nodiscard]] HWY_INLINE OneChannel channel(Index number) const {
    return {segments_.subspan(number), first_};
  }

 private:
  Index first_;
  std::span<const dtw::cpu::Segment> segments_;
};

}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

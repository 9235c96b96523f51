#include "core/dtw/cpu/segment.hpp"

#include <algorithm>
#include <cmath>

#include "core/series/windows.hpp"
#include "core/series/z_scores.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dtw/cpu/segment.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {
namespace {

using dtw::cpu::Segment;
using Wide = hn::ScalableTag<double>;
using Narrow = hn::Rebind<float, Wide>;
using Vector = hn::Vec<Wide>;
constexpr Index kWidth = kLanes<double>;

/// Stores the scaled differences from the anchor in both precisions.
HWY_INLINE void subtract(const double* samples, Index count, double anchor, double scale,
                         double* wide, float* narrow) {
  for (Index i = 0; i < count; i += kWidth) {
    const Vector difference = hn::Mul(
        hn::Sub(hn::LoadU(Wide(), samples + i), hn::Set(Wide(), anchor)), hn::Set(Wide(), scale));
    hn::StoreU(difference, Wide(), wide + i);
    hn::StoreU(hn::DemoteTo(Narrow(), difference), Narrow(), narrow + i);
  }
}

/// Running sums that move on by a whole vector at a time, so that no lane waits for its neighbour.
struct Moments {
  /// Adds to each lane the kWidth differences that begin at its place in `from`.
  HWY_INLINE void add(const double* from) {
    Vector sum = hn::LoadU(Wide(), from);
    Vector square = hn::Mul(sum, sum);
    for (Index i = 1; i < kWidth; ++i) {
      const Vector difference = hn::LoadU(Wide(), from + i);
      sum = hn::Add(sum, difference);
      square = hn::MulAdd(difference, difference, square);
    }
    sums = hn::Add(sums, sum);
    squares = hn::Add(squares, square);
  }

  Vector sums;
  Vector squares;
};

/// Leaves each window's variance in its gain, and its mean in its shift.
void find_moments(Segment& segment, const double* samples, Index length, double scale,
                  std::vector<double>& scratch) {
  const Index room = std::ssize(scratch) / 4;
  double* const before = scratch.data();
  double* const after = before + room + kWidth;
  double* const sums = before + 2 * room;
  double* const squares = before + 3 * room;
  const double anchor = samples[length - 1];
  subtract(samples, length, anchor, scale, before, segment.values.data());
  std::fill_n(before + length, 2 * kWidth, 0);
  std::fill_n(after - kWidth, kWidth, 0);
  subtract(samples + length - 1, segment.windows, anchor, scale, after,
           &segment.values[length - 1]);

  Moments backwards{hn::Zero(Wide()), hn::Zero(Wide())};
  for (Index i = round_up(length, kWidth) - kWidth; i >= 0; i -= kWidth) {
    backwards.add(before + i);
    hn::StoreU(backwards.sums, Wide(), sums + i);
    hn::StoreU(backwards.squares, Wide(), squares + i);
  }
  Moments forwards{hn::Zero(Wide()), hn::Zero(Wide())};
  const Vector per_sample = hn::Set(Wide(), 1 / static_cast<double>(length));
  float* const variances = segment.gains.data();
  float* const means = segment.shifts.data();
  for (Index i = 0, windows = segment.windows; i < windows; i += kWidth) {
    forwards.add(after + i - (kWidth - 1));
    const Vector mean = hn::Mul(hn::Add(forwards.sums, hn::LoadU(Wide(), sums + i)), per_sample);
    const Vector square =
        hn::Mul(hn::Add(forwards.squares, hn::LoadU(Wide(), squares + i)), per_sample);
    hn::StoreU(hn::DemoteTo(Narrow(), hn::NegMulAdd(mean, mean, square)), Narrow(), variances + i);
    hn::StoreU(hn::DemoteTo(Narrow(), mean), Narrow(), means + i);
  }
}

/// Returns false if a window's variance is out of range, and gives that one a gain of 0.
bool normalise(Segment& segment, const double* samples, Index length, double scale,
               std::vector<double>& scratch) {
  find_moments(segment, samples, length, scale, scratch);
  const hn::ScalableTag<float> tag;
  const Index windows = segment.windows;
  float* const gains = segment.gains.data();
  float* const shifts = segment.shifts.data();
  std::fill_n(gains + windows, kLanes<float>, 1);
  auto all_regular = hn::FirstN(tag, kLanes<float>);
  for (Index i = 0; i < windows; i += kLanes<float>) {
    const auto variance = hn::LoadU(tag, gains + i);
    const auto is_regular = hn::And(hn::Gt(variance, hn::Set(tag, 0x1p-120F)),
                                    hn::Lt(variance, hn::Set(tag, 0x1p120F)));
    const auto gain = hn::Div(hn::Set(tag, 1), hn::Sqrt(variance));
    const auto shift = hn::Mul(hn::Neg(hn::LoadU(tag, shifts + i)), gain);
    hn::StoreU(hn::IfThenElseZero(is_regular, gain), tag, gains + i);
    hn::StoreU(hn::IfThenElseZero(is_regular, shift), tag, shifts + i);
    all_regular = hn::And(all_regular, is_regular);
  }
  return hn::AllTrue(tag, all_regular);
}

/// Stores the centred, scaled and clamped samples, and returns false if one may be missing.
bool narrow_raw(std::span<const double> samples, double centre, double scale, float* values) {
  const Vector largest = hn::Set(Wide(), dtw::Screen::kMaxValue);
  auto are_missing = hn::FirstN(Wide(), 0);
  for (Index i = 0; i < std::ssize(samples); i += kWidth) {
    const Vector value =
        hn::Mul(hn::Sub(hn::LoadU(Wide(), samples.data() + i), hn::Set(Wide(), centre)),
                hn::Set(Wide(), scale));
    const auto is_missing = hn::IsNaN(value);
    const Vector clamped =
        hn::Clamp(hn::IfThenZeroElse(is_missing, value), hn::Neg(largest), largest);
    hn::StoreU(hn::DemoteTo(Narrow(), clamped), Narrow(), values + i);
    are_missing = hn::Or(are_missing, is_missing);
  }
  return hn::AllFalse(Wide(), are_missing);
}

}  // namespace
}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat {

HWY_EXPORT(normalise);
HWY_EXPORT(narrow_raw);

namespace dtw::cpu {

Segment::Segment(const Screen& screen, Index channel)
    : values(2 * screen.query.size() + Block::kPadding),
      gains(screen.query.size() + Block::kPadding, 1),
      shifts(gains.size()),
      screen_(screen),
      centre_(screen.centres[channel]),
      flat_tolerance_(screen.query.flat[channel].window),
      scratch_(4 * gains.size()) {}

void Segment::begin_block(std::span<const double> samples) {
  const Index length = screen_.query.size();
  constexpr Index kProbes = 15;
  std::vector<double> steps;
  for (Index probe = 0; probe < kProbes; ++probe) {
    const Index start = part_of({0, std::ssize(samples) - length + 1}, probe, kProbes).begin;
    const double step = std::abs(samples[start + length - 1] - samples[start]);
    if (step > 0) steps.push_back(step);
  }
  if (steps.empty()) return;
  std::ranges::sort(steps);
  scale_ = 1 / magnitude_of({&steps[steps.size() / 2], 1});
}

void Segment::load(std::span<const double> samples) {
  const Index length = screen_.query.size();
  windows = std::ssize(samples) - length + 1;
  missing.clear();
  extreme.clear();
  if (screen_.query.is_raw) {
    if (!HWY_DYNAMIC_DISPATCH(narrow_raw)(samples, centre_, screen_.scale, values.data()))
      settle_irregular(samples);
    return;
  }
  if (!HWY_DYNAMIC_DISPATCH(normalise)(*this, samples.data(), length, scale_, scratch_))
    settle_irregular(samples);
  silence_flat(samples);
}

// Every window holds the anchor, so the flat ones lie within the flat run around it.
void Segment::silence_flat(std::span<const double> samples) {
  const Index length = screen_.query.size();
  const auto is_level = [&](Index i) {
    return std::abs(samples[i] - samples[i - 1]) <= flat_tolerance_;
  };
  Range run{length - 1, length};
  while (run.begin > 0 && is_level(run.begin)) --run.begin;
  while (run.end < std::ssize(samples) && is_level(run.end)) ++run.end;
  for (Index i = run.begin; i + length <= run.end; ++i) gains[i] = shifts[i] = 0;
}

void Segment::settle_irregular(std::span<const double> samples) {
  const std::vector<Windows::Kind> kinds =
      classify_windows(samples, screen_.query.size(), flat_tolerance_);
  for (Index i = 0; i < windows; ++i) {
    if (kinds[i] == Windows::Kind::missing) missing.push_back(i);
    // A flat window is right with a gain of 0.
    if (kinds[i] == Windows::Kind::ordinary && gains[i] == 0) extreme.push_back(i);
  }
  std::ranges::replace_if(values, [](float value) { return !std::isfinite(value); }, 0.0F);
}

}  // namespace dtw::cpu
}  // namespace quadrat
#endif

// The lower bound of core/mp/cores.hpp, as a matrix product in 16 bits.
// Compiled once for each Highway target.
#if defined(QUADRAT_MP_CPU_LOWER_BOUND_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QUADRAT_MP_CPU_LOWER_BOUND_INL_HPP
#undef QUADRAT_MP_CPU_LOWER_BOUND_INL_HPP
#else
#define QUADRAT_MP_CPU_LOWER_BOUND_INL_HPP
#endif

#include <hwy/aligned_allocator.h>

#include <array>
#include <cstdint>
#include <vector>

#include "core/device/simd-inl.hpp"
#include "core/mp/cpu/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::mp::cpu::HWY_NAMESPACE {

using namespace quadrat::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using Floats = hn::Vec<FloatTag>;
using IntegerTag = hn::RebindToSigned<FloatTag>;
using Integers = hn::Vec<IntegerTag>;
inline constexpr Index kFloatLanes = kLanes<float>;
inline constexpr Index kPairs = CoreShape::kFeatures / 2;

/// A panel of the product is this many rows by this many vectors of columns, and stays in
/// registers.
inline constexpr Index kPanelRows = kFloatLanes == 16 ? 6 : 4;
inline constexpr Index kPanelVectors = kFloatLanes == 16 ? 4 : 2;
inline constexpr Index kPanelColumns = kPanelVectors * kFloatLanes;

/// Rounding to 16 bits moves each of two unit vectors by at most half of the root of kFeatures.
inline constexpr auto kProductMargin =
    static_cast<std::int32_t>((5.7F + Cores::kMargin * kFeatureUnit) * kFeatureUnit);
static_assert(5.7 * 5.7 > CoreShape::kFeatures);
/// This is the square of the product of a unit vector with itself.
inline constexpr float kSquaredUnit = kFeatureUnit * kFeatureUnit * kFeatureUnit * kFeatureUnit;

/// Returns, for each of some windows, the three values whose largest make Cores::Limits, before the
/// last two are divided by the core's squared norm.
HWY_INLINE std::array<Floats, 3> window_limits(const FloatSide& side, Index first) {
  const FloatTag tag;
  const Floats norms = hn::LoadU(tag, &side.windows.norms[first]);
  const Floats gaps = hn::Mul(
      hn::Add(hn::LoadU(tag, &side.shortlist.bounds[first]), hn::Set(tag, Cores::kBoundMargin)),
      hn::Set(tag, Cores::kSineFactor));
  const Floats squares = hn::Mul(norms, norms);
  return {gaps, squares, hn::Mul(gaps, squares)};
}

HWY_INLINE Cores::Limits limits_of_block(const FloatSide& side, Index block) {
  const Index run = side.cores->shape.run;
  std::array largest = window_limits(side, block * run);
  for (Index k = kFloatLanes; k < run; k += kFloatLanes) {
    const std::array next = window_limits(side, block * run + k);
    for (std::size_t kind = 0; kind < next.size(); ++kind)
      largest[kind] = hn::Max(largest[kind], next[kind]);
  }
  const auto most = [&](std::size_t kind)
                        HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(FloatTag(), largest[kind])); };
  const float squared_norm = side.cores->squared_norms[block];
  return {most(0), most(1) / squared_norm, most(2) / squared_norm};
}

/// Multiplies the halves of two pairs of features, and adds both products to the sum.
HWY_INLINE Integers add_products(Integers sum, Integers a, Integers b) {
#if HWY_TARGET == HWY_SCALAR
  const auto low = [](Integers pair) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(pair)); };
  return hn::Add(
      sum, hn::Add(hn::Mul(low(a), low(b)), hn::Mul(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b))));
#elif HWY_TARGET <= HWY_AVX3_DL
  // Highway 1.0 checks that the processor has this instruction, but does not enable its intrinsic.
  asm("vpdpwssd %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
  return sum;
#else
  const IntegerTag tag;
  const hn::Repartition<std::int16_t, IntegerTag> halves;
  Integers odd = hn::Zero(tag);
  const Integers even =
      hn::ReorderWidenMulAccumulate(tag, hn::BitCast(halves, a), hn::BitCast(halves, b), sum, odd);
  return hn::RearrangeToOddPlusEven(even, odd);
#endif
}

/// Holds the features and the limits of the runs that begin in the columns of a tile.
class ColumnFeatures {
 public:
  struct Row {
    const std::int32_t* features;
    Cores::Limits limits;
  };
  using Rows = std::array<Row, kPanelRows>;

  ColumnFeatures(const FloatSide& side, Range columns)
      : packed_(hwy::AllocateAligned<std::int32_t>(kTileColumns * kPanelHeight)) {
    const FloatTag tag;
    const Index size = round_up(columns.size(), kPanelColumns);
    const Index run = side.cores->shape.run;
    std::array<std::vector<float>, 3> largest;
    for (std::size_t kind = 0; kind < largest.size(); ++kind) {
      std::vector<float>& values = largest[kind];
      values.resize(size + run + kFloatLanes);
      for (Index k = 0; k < size + run; k += kFloatLanes)
        hn::StoreU(window_limits(side, columns.begin + k)[kind], tag, &values[k]);
      // Each round nearly doubles the number of windows of which an element has the largest.
      for (Index covered = 1; covered < run; covered += std::min(covered, run - covered)) {
        const Index step = std::min(covered, run - covered);
        for (Index k = 0; k + step < size + run; k += kFloatLanes) {
          hn::StoreU(hn::Max(hn::LoadU(tag, &values[k]), hn::LoadU(tag, &values[k + step])), tag,
                     &values[k]);
        }
      }
    }
    for (Index k = 0; k < size; k += kFloatLanes) {
      pack(*side.cores, columns.begin + k,
           {hn::LoadU(tag, &largest[0][k]), hn::LoadU(tag, &largest[1][k]),
            hn::LoadU(tag, &largest[2][k])},
           panel(k / kPanelColumns) + k % kPanelColumns);
    }
  }

  /// Returns a row's limits in the units of the products.
  static Cores::Limits scaled(Cores::Limits limits) {
    return {limits.gap * kSquaredUnit, limits.ratio, limits.sine * kSquaredUnit};
  }

  /// Returns for each row the columns of a panel whose runs survive, the first in the lowest bit.
  [[nodiscard]] HWY_INLINE std::array<std::uint64_t, kPanelRows> survivors(const Rows& rows,
                                                                           Index number) const {
    const IntegerTag tag;
    const std::int32_t* columns = panel(number);
    std::array<std::array<Integers, kPanelVectors>, kPanelRows> products;
    for (auto& row : products) {
      for (Integers& product : row) product = hn::Set(tag, kProductMargin);
    }
#pragma GCC unroll 1
    for (Index pair = 0; pair < kPairs; ++pair, columns += kPanelColumns) {
      for (Index r = 0; r < kPanelRows; ++r) {
        const Integers own = hn::Set(tag, rows[r].features[pair]);
        for (Index v = 0; v < kPanelVectors; ++v) {
          products[r][v] =
              add_products(products[r][v], own, hn::Load(tag, columns + v * kFloatLanes));
        }
      }
    }
    std::array<std::uint64_t, kPanelRows> words{};
#pragma GCC unroll 8
    for (Index r = 0; r < kPanelRows; ++r) {
#pragma GCC unroll 4
      for (Index v = 0; v < kPanelVectors; ++v) {
        const FloatTag reals;
        const auto of_columns = [&](Index kind) HWY_ATTR {
          return hn::BitCast(reals,
                             hn::Load(tag, columns + kind * kPanelColumns + v * kFloatLanes));
        };
        const Cores::Limits& own = rows[r].limits;
        const Floats limit = hn::Max(
            hn::Min(hn::Set(reals, own.sine), hn::Mul(hn::Set(reals, own.gap), of_columns(1))),
            hn::Min(of_columns(2), hn::Mul(of_columns(0), hn::Set(reals, own.ratio))));
        const Floats cosine = hn::ConvertTo(reals, hn::Max(products[r][v], hn::Zero(tag)));
        words[r] |=
            bits_of(reals, hn::Ge(hn::MulAdd(cosine, cosine, limit), hn::Set(reals, kSquaredUnit)))
            << (v * kFloatLanes);
      }
    }
    return words;
  }

 private:
  /// A panel has its columns' first pair, their second, and so on, and then their limits.
  static constexpr Index kPanelHeight = kPairs + 3;

  [[nodiscard]] std::int32_t* panel(Index number) const {
    return packed_.get() + number * kPanelColumns * kPanelHeight;
  }

  /// Does what Cores does for a block, for a vector of columns.
  static void pack(const Cores& cores, Index first, const std::array<Floats, 3>& largest,
                   std::int32_t* target) {
    const FloatTag tag;
    const CoreShape& shape = cores.shape;
    std::array<Floats, CoreShape::kFeatures> features;
    Floats mean = hn::Zero(tag);
    Floats sum = mean;
    Floats rest = mean;
    for (Index k = 0, at = first + shape.start; k < shape.parts; ++k, at += shape.part_length) {
      features[k] = mean;
      sum = hn::Add(sum, mean);
      mean = hn::Add(mean, hn::LoadU(tag, &cores.rises[at]));
      rest = hn::Add(rest, hn::LoadU(tag, &cores.scatters[at]));
    }
    const Floats centre = hn::Div(sum, hn::Set(tag, static_cast<float>(shape.parts)));
    Floats squares = rest;
    for (Index k = 0; k < CoreShape::kFeatures; ++k) {
      features[k] = k < shape.parts ? hn::Sub(features[k], centre) : hn::Zero(tag);
      squares = hn::MulAdd(features[k], features[k], squares);
    }
    features.back() = hn::Sqrt(rest);
    squares = hn::Max(squares, hn::Set(tag, Cores::kMinSquaredNorm));

    const IntegerTag integers;
    const Floats scale = hn::Div(hn::Set(tag, kFeatureUnit), hn::Sqrt(squares));
    for (Index pair = 0; pair < kPairs; ++pair, target += kPanelColumns) {
      const Integers low = hn::NearestInt(hn::Mul(features[2 * pair], scale));
      const Integers high = hn::NearestInt(hn::Mul(features[2 * pair + 1], scale));
      hn::Store(hn::Or(hn::And(low, hn::Set(integers, 0xffff)), hn::ShiftLeft<16>(high)), integers,
                target);
    }
    const Floats unit = hn::Set(tag, kSquaredUnit);
    for (const Floats& limit : {hn::Mul(largest[0], unit), hn::Div(largest[1], squares),
                                hn::Mul(hn::Div(largest[2], squares), unit)}) {
      hn::Store(hn::BitCast(integers, limit), integers, target);
      target += kPanelColumns;
    }
  }

  hwy::AlignedFreeUniquePtr<std::int32_t[]> packed_;  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace quadrat::mp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

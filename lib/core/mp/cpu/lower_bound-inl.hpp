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

/// A panel of the product is this many rows by this many vectors of columns, and stays in registers.
inline constexpr Index kPanelRows = kFloatLanes == 16 ? 6 : 4;
inline constexpr Index kPanelVectors = kFloatLanes == 16 ? 4 : 2;
inline constexpr Index kPanelColumns = kPanelVectors * kFloatLanes;

/// Returns what the squared sine times the core's squared norm may be, for each of some windows.
HWY_INLINE Floats leg_squares(const FloatSide& side, Index first) {
  const FloatTag tag;
  const Floats norms = hn::LoadU(tag, &side.windows.norms[first]);
  const Floats bounds =
      hn::Add(hn::LoadU(tag, &side.shortlist.bounds[first]), hn::Set(tag, Cores::kBoundMargin));
  return hn::Mul(hn::Mul(bounds, hn::Set(tag, Cores::kSineFactor)), hn::Mul(norms, norms));
}

HWY_INLINE Floats limits_of(Floats largest_leg_squares, Floats squared_norms) {
  const FloatTag tag;
  const Floats squared_cosine =
      hn::Sub(hn::Set(tag, 1.0F), hn::Div(largest_leg_squares, squared_norms));
  const Floats cosine = hn::Sub(hn::Sqrt(hn::Max(squared_cosine, hn::Zero(tag))),
                                hn::Set(tag, Cores::kMargin));
  const Floats extreme = hn::Set(tag, Cores::kMaxLimit);
  return hn::IfThenElse(hn::Gt(squared_cosine, hn::Zero(tag)), hn::Min(cosine, extreme),
                        hn::Neg(extreme));
}

/// All lanes have the same.
HWY_INLINE Floats limit_of_block(const FloatSide& side, Index block) {
  const FloatTag tag;
  const Index run = side.cores->shape.run;
  Floats largest = leg_squares(side, block * run);
  for (Index k = kFloatLanes; k < run; k += kFloatLanes)
    largest = hn::Max(largest, leg_squares(side, block * run + k));
  return limits_of(hn::MaxOfLanes(tag, largest), hn::Set(tag, side.cores->squared_norms[block]));
}

/// Rounding to 16 bits moves each of two unit vectors by at most half of the root of kFeatures.
HWY_INLINE Integers as_products(Floats limits) {
  const FloatTag tag;
  constexpr float kRounding = 5.7F * kFeatureUnit;
  static_assert(5.7 * 5.7 > CoreShape::kFeatures);
  return hn::NearestInt(
      hn::MulSub(limits, hn::Set(tag, kFeatureUnit * kFeatureUnit), hn::Set(tag, kRounding)));
}

/// Multiplies the halves of two pairs of features, and adds the two products.
HWY_INLINE Integers multiply_pairs(Integers a, Integers b) {
#if HWY_TARGET == HWY_SCALAR
  const auto low = [](Integers pair) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(pair)); };
  return hn::Add(hn::Mul(low(a), low(b)), hn::Mul(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b)));
#else
  const IntegerTag tag;
  const hn::Repartition<std::int16_t, IntegerTag> halves;
  Integers odd = hn::Zero(tag);
  const Integers even = hn::ReorderWidenMulAccumulate(tag, hn::BitCast(halves, a),
                                                      hn::BitCast(halves, b), hn::Zero(tag), odd);
  return hn::RearrangeToOddPlusEven(even, odd);
#endif
}

/// Holds the features and the limits of the runs that begin in the columns of a tile.
class ColumnFeatures {
 public:
  struct Row {
    const std::int32_t* features;
    std::int32_t limit;
  };
  using Rows = std::array<Row, kPanelRows>;

  ColumnFeatures(const FloatSide& side, Range columns)
      : packed_(hwy::AllocateAligned<std::int32_t>(kTileColumns * (kPairs + 1))) {
    const FloatTag tag;
    const Index size = round_up(columns.size(), kPanelColumns);
    const Index run = side.cores->shape.run;
    std::vector<float> largest(size + run + kFloatLanes);
    for (Index k = 0; k < size + run; k += kFloatLanes)
      hn::StoreU(leg_squares(side, columns.begin + k), tag, &largest[k]);
    // Each round nearly doubles the number of windows of which an element has the largest.
    for (Index covered = 1; covered < run; covered += std::min(covered, run - covered)) {
      const Index step = std::min(covered, run - covered);
      for (Index k = 0; k + step < size + run; k += kFloatLanes) {
        hn::StoreU(hn::Max(hn::LoadU(tag, &largest[k]), hn::LoadU(tag, &largest[k + step])), tag,
                   &largest[k]);
      }
    }
    for (Index k = 0; k < size; k += kFloatLanes) {
      pack(*side.cores, columns.begin + k, hn::LoadU(tag, &largest[k]),
           panel(k / kPanelColumns) + k % kPanelColumns);
    }
  }

  /// Returns for each row the columns of a panel whose runs survive, the first in the lowest bit.
  [[nodiscard]] HWY_INLINE std::array<std::uint64_t, kPanelRows> survivors(const Rows& rows,
                                                                           Index number) const {
    const IntegerTag tag;
    const std::int32_t* columns = panel(number);
    std::array<std::array<Integers, kPanelVectors>, kPanelRows> products;
    for (auto& row : products) {
      for (Integers& product : row) product = hn::Zero(tag);
    }
#pragma GCC unroll 1
    for (Index pair = 0; pair < kPairs; ++pair, columns += kPanelColumns) {
      for (Index r = 0; r < kPanelRows; ++r) {
        const Integers own = hn::Set(tag, rows[r].features[pair]);
        for (Index v = 0; v < kPanelVectors; ++v) {
          products[r][v] = hn::Add(products[r][v],
                                   multiply_pairs(own, hn::Load(tag, columns + v * kFloatLanes)));
        }
      }
    }
    std::array<std::uint64_t, kPanelRows> words{};
#pragma GCC unroll 8
    for (Index r = 0; r < kPanelRows; ++r) {
#pragma GCC unroll 4
      for (Index v = 0; v < kPanelVectors; ++v) {
        const Integers limits =
            hn::Min(hn::Set(tag, rows[r].limit), hn::Load(tag, columns + v * kFloatLanes));
        words[r] |= bits_of(tag, hn::Gt(products[r][v], limits)) << (v * kFloatLanes);
      }
    }
    return words;
  }

 private:
  /// A panel has its columns' first pair, their second, and so on, and then their limits.
  [[nodiscard]] std::int32_t* panel(Index number) const {
    return packed_.get() + number * kPanelColumns * (kPairs + 1);
  }

  /// Does what Cores does for a block, for a vector of columns.
  static void pack(const Cores& cores, Index first, Floats largest_leg_squares,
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
    hn::Store(as_products(limits_of(largest_leg_squares, squares)), integers, target);
  }

  hwy::AlignedFreeUniquePtr<std::int32_t[]> packed_;  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace quadrat::mp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// A band of neighbouring diagonals keeps its covariances in a few vectors. Each pair of vectors
// lags its width of rows behind the one before, so that all pairs are in the same columns. A step
// then loads one set of columns, and broadcasts a row for each pair.
//
// A cell costs three multiplications: two for its covariance, and one for a test against the least
// threshold of the step's rows. Only a step that passes tests each cell against its own.
#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <vector>

#include "core/base/threads.hpp"
#include "core/mp/cpu/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mp/cpu/float_strip.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::mp::cpu::HWY_NAMESPACE {
namespace {

using namespace quadrat::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
constexpr Index kWidth = kLanes<float>;
constexpr Index kBandVectors = 8;
constexpr Index kPair = 2 * kWidth;
constexpr Index kBand = kBandVectors * kWidth;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
using Covariances = std::array<float, kBand>;

/// This has copies of the rows or the columns of a strip, with windows around them that take no
/// step and reach no threshold. So a diagonal keeps its first covariance until it is in the strip.
struct StripSide {
  StripSide(const FloatSide& side, Range range)
      : source(&side),
        first(range.begin - kBand),
        df(range.size() + 2 * kBand),
        dg(df.size()),
        inverse_norms(df.size()),
        thresholds(df.size(), kInfinity),
        least_thresholds(df.size()) {
    std::copy_n(&side.windows.df[range.begin + 1], range.size() - 1, &df[kBand + 1]);
    std::copy_n(&side.windows.dg[range.begin + 1], range.size() - 1, &dg[kBand + 1]);
    std::copy_n(&side.windows.inverse_norms[range.begin], range.size(), &inverse_norms[kBand]);
    for (Index i = range.begin; i < range.end; ++i) update(i);
  }

  void update(Index window) {
    const float bound = source->shortlist.bounds[window];
    // Any correlation may reach a negative threshold, whatever best_of() makes of it.
    const float threshold = bound < 1 ? 1 - bound : -kInfinity;
    thresholds[window - first] = bound < 0 ? kInfinity : threshold;
  }

  void update_least_thresholds() {
    for (std::size_t k = kBand; k < thresholds.size(); ++k) {
      float least = thresholds[k];
      for (Index lag = kPair; lag < kBand; lag += kPair)
        least = std::min(least, thresholds[k - lag]);
      least_thresholds[k] = least;
    }
  }

  const FloatSide* source;
  Index first;
  std::vector<float> df;
  std::vector<float> dg;
  std::vector<float> inverse_norms;
  /// These are the least correlations that are worth a look.
  std::vector<float> thresholds;
  /// They hold for all rows of a step. Thresholds only rise, so old ones will do.
  std::vector<float> least_thresholds;
};

/// Positive numbers are ordered like their bits, and comparing those spares the multipliers.
HWY_INLINE Vector best_of(Vector a, Vector b) {
  const hn::RebindToSigned<Tag> integers;
  return hn::BitCast(Tag(), hn::Max(hn::BitCast(integers, a), hn::BitCast(integers, b)));
}

/// The sign is set in the lanes that reach neither their row's threshold nor their column's. The
/// covariances have been multiplied by the inverse norm of their row.
HWY_INLINE Vector misses_of(Vector scaled, float row_threshold, const StripSide& columns,
                            Index column) {
  const Tag tag;
  return hn::MulSub(
      scaled, hn::LoadU(tag, &columns.inverse_norms[column]),
      hn::Min(hn::Set(tag, row_threshold), hn::LoadU(tag, &columns.thresholds[column])));
}

HWY_INLINE std::uint64_t hits_among(Vector misses) {
  const hn::RebindToSigned<Tag> integers;
  return bits_of(integers, hn::Gt(hn::BitCast(integers, misses), hn::Set(integers, -1)));
}

/// The hot loop. Moves a band on from the step at which its first cell is in `row` until a cell
/// reaches a threshold, and returns that row, or `end`.
HWY_NOINLINE Index advance_to_hit(const StripSide& rows, const StripSide& columns, Index diagonal,
                                  Index row, Index end, Covariances& band) {
  const Tag tag;
  std::array<Vector, kBandVectors> covariances;
  for (Index v = 0; v < kBandVectors; ++v) covariances[v] = hn::LoadU(tag, &band[v * kWidth]);
  for (; row < end; ++row) {
    const Index column = row + diagonal - columns.first;
    const auto pair_of = [&](const std::vector<float>& values) HWY_ATTR {
      return std::array{hn::LoadU(tag, &values[column]), hn::LoadU(tag, &values[column + kWidth])};
    };
    const auto own = [&](Index v) { return row - rows.first - v / 2 * kPair; };
    const std::array df = pair_of(columns.df);
    const std::array dg = pair_of(columns.dg);
#pragma GCC unroll 8
    for (Index v = 0; v < kBandVectors; ++v) {
      covariances[v] = hn::MulAdd(hn::Set(tag, rows.df[own(v)]), dg[v % 2], covariances[v]);
      covariances[v] = hn::MulAdd(hn::Set(tag, rows.dg[own(v)]), df[v % 2], covariances[v]);
    }
    const auto scaled = [&](Index v) HWY_ATTR {
      return hn::Mul(covariances[v], hn::Set(tag, rows.inverse_norms[own(v)]));
    };
    std::array best{scaled(0), scaled(1)};
#pragma GCC unroll 8
    for (Index v = 2; v < kBandVectors; ++v) best[v % 2] = best_of(best[v % 2], scaled(v));
    const float least = rows.least_thresholds[own(0)];
    if (HWY_LIKELY(hits_among(hn::And(misses_of(best[0], least, columns, column),
                                      misses_of(best[1], least, columns, column + kWidth))) == 0))
      continue;
    // Keeping the products for this would take the registers of the covariances.
    HWY_FENCE;
    Vector misses = hn::Set(tag, -0.0F);
#pragma GCC unroll 8
    for (Index v = 0; v < kBandVectors; ++v) {
      misses = hn::And(
          misses, misses_of(scaled(v), rows.thresholds[own(v)], columns, column + v % 2 * kWidth));
    }
    if (hits_among(misses) != 0) break;
  }
  for (Index v = 0; v < kBandVectors; ++v) hn::StoreU(covariances[v], tag, &band[v * kWidth]);
  return row;
}

/// Sums the centred products of window i of `a` with windows j, j + 1, ... of `b`.
Covariances covariances_from(const FloatWindows& a, Index i, const FloatWindows& b, Index j) {
  const Tag tag;
  std::array<Vector, kBandVectors> sums;
  std::array<Vector, kBandVectors> means;
  for (Index v = 0; v < kBandVectors; ++v) {
    sums[v] = hn::Zero(tag);
    means[v] = hn::LoadU(tag, &b.means[j + v * kWidth]);
  }
  for (Index k = 0; k < a.length; ++k) {
    const Vector own = hn::Set(tag, a.samples[i + k] - a.means[i]);
    for (Index v = 0; v < kBandVectors; ++v) {
      const Vector others = hn::LoadU(tag, &b.samples[j + k + v * kWidth]);
      sums[v] = hn::MulAdd(own, hn::Sub(others, means[v]), sums[v]);
    }
  }
  Covariances band;
  for (Index v = 0; v < kBandVectors; ++v) hn::StoreU(sums[v], tag, &band[v * kWidth]);
  return band;
}

class FloatStrip {
 public:
  FloatStrip(const Strip& strip, Offers& offers)
      : strip_(strip),
        offers_(&offers),
        rows_(offers.rows, strip.rows),
        columns_(offers.columns, strip.columns),
        margin_(margin_of(strip, offers.rows.windows, offers.columns.windows)) {}

  void run() {
    for (Index first = strip_.diagonals.begin; first < strip_.diagonals.end; first += kBand) {
      check_cancellation();
      const Range diagonals = overlap(strip_.diagonals, {first, first + kBand});
      Covariances band = start(diagonals);
      if ((first - strip_.diagonals.begin) % (4 * kBand) == 0) rows_.update_least_thresholds();
      const Range steps =
          overlap({strip_.rows.begin, strip_.rows.end + kBand - kPair},
                  {strip_.columns.begin - first - kPair + 1, strip_.columns.end - first});
      for (Index row = steps.begin; row < steps.end; ++row) {
        row = advance_to_hit(rows_, columns_, first, row, steps.end, band);
        if (row == steps.end) break;
        settle(diagonals, row, band);
        if (offers_->are_too_many()) return;
      }
    }
  }

 private:
  /// Each diagonal gets the covariance of its first cell, in the first column or the first row.
  [[nodiscard]] Covariances start(Range diagonals) const {
    // This reaches no threshold, and stays finite.
    constexpr float kOutside = -0x1p110F;
    const FloatWindows& a = offers_->rows.windows;
    const FloatWindows& b = offers_->columns.windows;
    const Index corner =
        std::clamp(strip_.columns.begin - strip_.rows.begin, diagonals.begin, diagonals.end);
    Covariances band;
    band.fill(kOutside);
    if (corner > diagonals.begin) {
      const Covariances left =
          covariances_from(b, strip_.columns.begin, a, strip_.columns.begin - corner + 1);
      std::reverse_copy(left.begin(), left.begin() + (corner - diagonals.begin), band.begin());
    }
    if (corner < diagonals.end) {
      const Covariances top = covariances_from(a, strip_.rows.begin, b, strip_.rows.begin + corner);
      std::copy_n(top.begin(), diagonals.end - corner, &band[corner - diagonals.begin]);
    }
    for (float& covariance : band) covariance += margin_;
    return band;
  }

  void settle(Range diagonals, Index row, const Covariances& band) {
    const Tag tag;
    for (Index lag = 0; lag < diagonals.size(); lag += kWidth) {
      const Index i = row - lag / kPair * kPair;
      const Index left = i + diagonals.begin + lag;
      const Vector scaled =
          hn::Mul(hn::LoadU(tag, &band[lag]), hn::Set(tag, rows_.inverse_norms[i - rows_.first]));
      std::uint64_t hits = hits_among(
          misses_of(scaled, rows_.thresholds[i - rows_.first], columns_, left - columns_.first));
      if (hits == 0 || !strip_.rows.contains(i)) continue;
      for (; hits != 0; hits &= hits - 1) {
        const Index lane = std::countr_zero(hits);
        if (lag + lane >= diagonals.size() || !strip_.columns.contains(left + lane)) continue;
        offers_->offer(i, left + lane, band[lag + lane], margin_);
        columns_.update(left + lane);
      }
      rows_.update(i);
    }
  }

  Strip strip_;
  Offers* offers_;
  StripSide rows_;
  StripSide columns_;
  float margin_;
};

void screen_float_strip(const Strip& strip, Offers& offers) {
  FloatStrip(strip, offers).run();
}

}  // namespace
}  // namespace quadrat::mp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::mp::cpu {

HWY_EXPORT(screen_float_strip);

void screen_strip(const Strip& strip, Offers& offers) {
  HWY_DYNAMIC_DISPATCH(screen_float_strip)(strip, offers);
}

}  // namespace quadrat::mp::cpu
#endif

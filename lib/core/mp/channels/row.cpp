#include "core/mp/channels/row.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

#include "core/base/memory.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mp/channels/row.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::mp::cpu::HWY_NAMESPACE {
namespace {

using namespace quadrat::HWY_NAMESPACE;

using enum Channel::Term;
using Tag = hn::ScalableTag<double>;
using Vector = hn::Vec<Tag>;
constexpr Index kWidth = kLanes<double>;
constexpr Index kChunk = Diagonals::kChunk;

HWY_INLINE Vector all(double value) {
  return hn::Set(Tag(), value);
}

HWY_INLINE Vector load(const double* values) {
  return hn::LoadU(Tag(), values);
}

enum class Distance : std::uint8_t { normalised, euclidean, minkowski };

/// Returns what a difference is multiplied by to give its magnitude to this power.
HWY_INLINE Vector cofactor(Vector gap, Index power) {
  Vector factor = hn::CopySign(all(1), gap);
  for (Index k = 1; k < power; ++k) factor = hn::Mul(factor, hn::Abs(gap));
  return factor;
}

/// Moves the diagonals of one channel on by a row. Its pointers are at the row's first cell.
template <Distance Kind>
class RowStep {
 public:
  static constexpr bool kIsRaw = Kind != Distance::normalised;

  HWY_INLINE RowStep(const Metric& metric, const Channel& a, Index i, const Channel& b, Index j,
                     double* values, double* errors)
      : metric_(&metric),
        power_(Kind == Distance::minkowski ? metric.power : 2),
        own_steps_{all(a[kFirstSteps][i]), all(a[kSecondSteps][i])},
        own_square_(all(a[kSquares][i] - (kIsRaw || a[kScales][i] == 0 ? 0 : metric.margin))),
        own_scale_(all(kIsRaw ? 0 : 2 * a[kScales][i])),
        own_weight_(all(kIsRaw ? 0 : a[kWeights][i])),
        steps_{&b[kFirstSteps][j], &b[kSecondSteps][j]},
        squares_(&b[kSquares][j]),
        scales_(kIsRaw ? nullptr : &b[kScales][j]),
        weights_(kIsRaw ? nullptr : &b[kWeights][j]),
        values_(values),
        errors_(errors) {}

  /// Returns a lower bound on the powers of the distances. For raw windows it may overlook a
  /// missing one.
  [[nodiscard]] HWY_INLINE Vector advance(Index k) const {
    Vector value = load(values_ + k);
    Vector error = load(errors_ + k);
    if constexpr (kIsRaw) {
      // The same two differences enter and leave, so only the two additions round.
      const Vector entering = hn::Sub(own_steps_[0], load(steps_[0] + k));
      const Vector leaving = hn::Sub(own_steps_[1], load(steps_[1] + k));
      value = hn::MulAdd(entering, factor_of(entering), value);
      error = hn::Add(error, value);
      value = hn::NegMulAdd(leaving, factor_of(leaving), value);
    } else {
      value = hn::MulAdd(own_steps_[0], load(steps_[1] + k), value);
      value = hn::MulAdd(own_steps_[1], load(steps_[0] + k), value);
      error = hn::MulAdd(own_weight_, load(weights_ + k), error);
    }
    hn::StoreU(value, Tag(), values_ + k);
    hn::StoreU(error, Tag(), errors_ + k);
    if constexpr (kIsRaw) return hn::NegMulAdd(all(Sum::kUnit), error, value);
    return hn::NegMulAdd(hn::Mul(own_scale_, load(scales_ + k)),
                         hn::MulAdd(all(Sum::kUnit), error, value), squares(k));
  }

  /// Makes such a bound infinite where a window is missing.
  [[nodiscard]] HWY_INLINE Vector with_gaps(Vector bound, Index k) const {
    return kIsRaw ? hn::Add(bound, squares(k)) : bound;
  }

  HWY_INLINE void store_roots(Vector powers, double* target) const {
    hn::Store(Kind == Distance::minkowski ? powers : hn::Sqrt(powers), Tag(), target);
    for (Index k = 0; Kind == Distance::minkowski && k < kWidth; ++k)
      target[k] = metric_->root(target[k]);
  }

 private:
  [[nodiscard]] HWY_INLINE Vector factor_of(Vector gap) const {
    return Kind == Distance::minkowski ? cofactor(gap, power_) : gap;
  }
  [[nodiscard]] HWY_INLINE Vector squares(Index k) const {
    return hn::Add(own_square_, load(squares_ + k));
  }

  const Metric* metric_;
  Index power_;
  std::array<Vector, 2> own_steps_;
  Vector own_square_;
  Vector own_scale_;
  Vector own_weight_;
  std::array<const double*, 2> steps_;
  const double* squares_;
  const double* scales_;
  const double* weights_;
  double* values_;
  double* errors_;
};

/// These are the cells of one row.
struct Row {
  template <Distance Kind>
  [[nodiscard]] HWY_INLINE RowStep<Kind> step_of(Index channel) const {
    double* const values = sums + 2 * channel * diagonals.stride;
    return {metric, rows.channels[channel],   i, columns.channels[channel], range.begin,
            values, values + diagonals.stride};
  }

  [[nodiscard]] HWY_INLINE Sum sum_at(Index channel, Index k) const {
    return {sums[2 * channel * diagonals.stride + k],
            sums[(2 * channel + 1) * diagonals.stride + k]};
  }

  /// This is the slow path, for the cells from `first` on that have a bit in `hits`. With several
  /// channels, `ranked` has the lower bounds of those cells, which do where the sums are sharp.
  HWY_NOINLINE void settle(Index first, std::uint64_t hits, const double* ranked = nullptr) const {
    const std::span<double> cell(diagonals.cell);
    for (; hits != 0; hits &= hits - 1) {
      const Index lane = std::countr_zero(hits);
      const Index k = first + lane;
      if (k >= range.size()) return;
      const Index j = range.begin + k;
      bool are_sharp = ranked != nullptr;
      for (Index c = 0; are_sharp && c < std::ssize(cell); ++c)
        are_sharp = metric.is_sharp(rows.channels[c], i, columns.channels[c], j, sum_at(c, k));
      for (Index c = 0; c < std::ssize(cell); ++c) {
        if (are_sharp) {
          cell[c] = ranked[c * kChunk + lane];
          continue;
        }
        Sum sum = sum_at(c, k);
        cell[c] = metric.settle(rows.channels[c], i, columns.channels[c], j, sum);
        sums[2 * c * diagonals.stride + k] = sum.value;
        sums[(2 * c + 1) * diagonals.stride + k] = sum.error;
      }
      if (!are_sharp && cell.size() > 1) metric.to_ranks(cell);
      double sum = 0;
      for (Index level = 0; level < std::ssize(cell); ++level) {
        sum += cell[level];
        const double score = cell.size() == 1 ? metric.raised(sum) : sum;
        if (score < rows.thresholds_of(level)[i]) rows.offer(i, level, sum, j);
        if (score < columns.thresholds_of(level)[j]) columns.offer(j, level, sum, i);
      }
    }
  }

  const Metric& metric;
  ChannelSide& rows;
  Index i;
  ChannelSide& columns;
  Range range;
  Diagonals& diagonals;
  double* sums;
};

template <Distance Kind>
HWY_INLINE void advance_one_channel(const Row& row) {
  const RowStep<Kind> step = row.step_of<Kind>(0);
  const double* const thresholds = row.columns.thresholds_of(0) + row.range.begin;
  for (Index k = 0, size = row.range.size(); k < size; k += kWidth) {
    const Vector own_threshold = all(row.rows.thresholds_of(0)[row.i]);
    for (; k < size; k += kWidth) {
      const Vector bound = step.advance(k);
      const Vector threshold = hn::Max(own_threshold, load(thresholds + k));
      if (HWY_LIKELY(hn::AllFalse(Tag(), hn::Lt(bound, threshold)))) continue;
      row.settle(k, bits_of(Tag(), hn::Lt(step.with_gaps(bound, k), threshold)));
      break;
    }
  }
}

template <Distance Kind>
HWY_INLINE void advance_several_channels(const Row& row) {
  const Tag tag;
  const Index channels = std::ssize(row.diagonals.cell);
  double* const distances = row.diagonals.distances.get();
  for (Index first = 0; first < row.range.size(); first += kChunk) {
    for (Index c = 0; c < channels; ++c) {
      const RowStep<Kind> step = row.step_of<Kind>(c);
      for (Index k = 0; k < kChunk; k += kWidth) {
        const Vector bound = hn::Max(step.advance(first + k), hn::Zero(tag));
        step.store_roots(step.with_gaps(bound, first + k), distances + c * kChunk + k);
      }
    }
    for (const auto& [lower, upper] : row.diagonals.sorting_network) {
      double* const lesser = distances + lower * kChunk;
      double* const greater = distances + upper * kChunk;
      for (Index k = 0; k < kChunk; k += kWidth) {
        const Vector a = hn::Load(tag, lesser + k);
        const Vector b = hn::Load(tag, greater + k);
        hn::Store(hn::Min(a, b), tag, lesser + k);
        hn::Store(hn::Max(a, b), tag, greater + k);
      }
    }
    for (Index k = 0; k < kChunk; k += kWidth) {
      const Index j = row.range.begin + first + k;
      Vector sum = hn::Zero(tag);
      auto hits = hn::FirstN(tag, 0);
      for (Index level = 0; level < channels; ++level) {
        sum = hn::Add(sum, hn::Load(tag, distances + level * kChunk + k));
        hits = hn::Or(hits, hn::Lt(sum, hn::Max(all(row.rows.thresholds_of(level)[row.i]),
                                                load(row.columns.thresholds_of(level) + j))));
      }
      if (HWY_UNLIKELY(!hn::AllFalse(tag, hits)))
        row.settle(first + k, bits_of(tag, hits), distances + k);
    }
  }
}

template <Distance Kind>
HWY_INLINE void advance_channels(const Row& row) {
  row.diagonals.cell.size() == 1 ? advance_one_channel<Kind>(row)
                                 : advance_several_channels<Kind>(row);
}

void advance_cells(const Metric& metric, ChannelSide& rows, Index i, ChannelSide& columns,
                   Range range, Diagonals& diagonals, Index place) {
  const Row row{metric, rows, i, columns, range, diagonals, diagonals.sums.get() + place};
  if (!metric.is_raw) {
    advance_channels<Distance::normalised>(row);
  } else if (metric.power == 2) {
    advance_channels<Distance::euclidean>(row);
  } else {
    advance_channels<Distance::minkowski>(row);
  }
}

HWY_INLINE Vector centred(const Channel& channel, Index window, Index k) {
  return hn::Sub(hn::Sub(load(&channel[kSamples][window + k]), all(channel[kMeans][window])),
                 all(channel[kMeanErrors][window]));
}

double sum_samples(const Metric& metric, const Channel& a, Index i, const Channel& b, Index j,
                   Sum& sum) {
  const Tag tag;
  Vector squares = hn::Zero(tag);
  Vector products = hn::Zero(tag);
  for (Index k = 0; k < metric.window; k += kWidth) {
    const auto inside = hn::FirstN(tag, std::min(kWidth, metric.window - k));
    Vector x =
        hn::IfThenElseZero(inside, metric.is_raw ? load(&a[kSamples][i + k]) : centred(a, i, k));
    Vector y =
        hn::IfThenElseZero(inside, metric.is_raw ? load(&b[kSamples][j + k]) : centred(b, j, k));
    if (!metric.is_raw) {
      products = hn::MulAdd(x, y, products);
      x = hn::Mul(x, all(a[kScales][i]));
      y = hn::Mul(y, all(b[kScales][j]));
    }
    const Vector gap = hn::Sub(x, y);
    squares = hn::MulAdd(gap, metric.power == 2 ? gap : cofactor(gap, metric.power), squares);
  }
  const double squared = hn::GetLane(hn::SumOfLanes(tag, squares));
  const auto additions = static_cast<double>(metric.window);
  sum = metric.is_raw ? Sum{squared, additions * squared}
                      : Sum{hn::GetLane(hn::SumOfLanes(tag, products)),
                            additions * (additions / (a[kScales][i] * b[kScales][j]))};
  return metric.root(squared);
}

}  // namespace
}  // namespace quadrat::mp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::mp {
namespace cpu {

HWY_EXPORT(advance_cells);
HWY_EXPORT(sum_samples);

namespace {

/// This is Batcher's merge exchange, as in Knuth's Algorithm 5.2.2M.
std::vector<std::pair<Index, Index>> sorting_network_for(Range places) {
  std::vector<std::pair<Index, Index>> pairs;
  const auto top = static_cast<Index>(std::bit_ceil<std::uint64_t>(places.size()) / 2);
  for (Index p = top; p > 0; p /= 2) {
    for (Index q = top, r = 0, gap = p; gap > 0; gap = q - p, q /= 2, r = p) {
      for (Index i = 0; i + gap < places.size(); ++i) {
        if ((i & p) == r) pairs.emplace_back(places.begin + i, places.begin + i + gap);
      }
    }
  }
  return pairs;
}

double sum_samples_on_any_target(const Metric& metric, const Channel& a, Index i, const Channel& b,
                                 Index j, Sum& sum) {
  return HWY_DYNAMIC_DISPATCH(sum_samples)(metric, a, i, b, j, sum);
}

}  // namespace

ChannelSide::ChannelSide(const Metric& metric, const Channels& own, Index windows, Offer offer)
    : channels(own),
      metric_(metric),
      offer_(std::move(offer)),
      stride_(stride_for(windows + Channel::kPadding)),
      thresholds_(large_vector(stride_ * std::ssize(own),
                               (offer_ ? 1 : -1) * std::numeric_limits<double>::infinity())) {}

void ChannelSide::set_last_distance(Index window, Index level, double distance) {
  const double to_beat = metric_.to_beat(distance);
  const double threshold =
      channels.size() == 1 ? metric_.raised(to_beat) : to_beat * static_cast<double>(level + 1);
  std::atomic_ref(thresholds_[level * stride_ + window])
      .store(to_beat > 0 ? threshold : -std::numeric_limits<double>::infinity(),
             std::memory_order_relaxed);
}

Diagonals::Diagonals(const Metric& metric, Index channels, Index count)
    : stride(round_up(count, kChunk) + kChunk + 8),
      sums(hwy::AllocateAligned<double>(2 * channels * stride)),
      distances(hwy::AllocateAligned<double>(channels * kChunk)),
      cell(channels),
      sorting_network(sorting_network_for({metric.included, channels})) {
  for (auto& [lower, upper] : sorting_network) {
    if (metric.is_largest_first) std::swap(lower, upper);
  }
  map_pages(sums.get(), 2 * channels * stride * sizeof(double), 1);
  forget();
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the sums
void Diagonals::forget() {
  for (Index part = 0; part < 2 * std::ssize(cell); ++part)
    std::fill_n(&sums[part * stride], stride, part % 2 == 0 ? Sum().value : Sum().error);
}

void advance_row(const Metric& metric, ChannelSide& rows, Index i, ChannelSide& columns,
                 Range range, Diagonals& diagonals, Index place) {
  HWY_DYNAMIC_DISPATCH(advance_cells)(metric, rows, i, columns, range, diagonals, place);
}

}  // namespace cpu

double Metric::restart(const Channel& a, Index i, const Channel& b, Index j, Sum& sum) const {
  return cpu::sum_samples_on_any_target(*this, a, i, b, j, sum);
}

}  // namespace quadrat::mp
#endif

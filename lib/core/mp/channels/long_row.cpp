#include "core/mp/channels/long_row.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mp/channels/long_row.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::mp::cpu::HWY_NAMESPACE {
namespace {

using namespace quadrat::HWY_NAMESPACE;

using enum Channel::Term;
constexpr Index kChunk = Diagonals::kChunk;

/// The range is of whole chunks. One in which a cell may matter is put back for advance_row().
void advance_chunks(const Metric& metric, ChannelSide& rows, Index i, ChannelSide& columns,
                    Range range, Diagonals& diagonals, Index place, DeferredErrors& errors) {
  const hn::ScalableTag<double> tag;
  const Channel& a = rows.channels[0];
  const Channel& b = columns.channels[0];
  const auto own_df = hn::Set(tag, a[kFirstSteps][i]);
  const auto own_dg = hn::Set(tag, a[kSecondSteps][i]);
  const auto own_scale = hn::Set(tag, 2 * a[kScales][i]);
  const auto own_square = hn::Set(tag, a[kSquares][i] - (a[kScales][i] == 0 ? 0 : metric.margin));
  const double* const df = b[kFirstSteps];
  const double* const dg = b[kSecondSteps];
  const double* const scales = b[kScales];
  const double* const squares = b[kSquares];
  const double* const thresholds = columns.thresholds_of(0);
  std::array<double, kChunk> before{};
  for (Index first = range.begin; first < range.end; first += kChunk, place += kChunk) {
    DeferredErrors::Chunk& chunk = errors.chunks[(range.end - first) / kChunk - 1];
    const double weight =
        std::max(errors.weights[first / kChunk], errors.weights[(first + kChunk - 1) / kChunk]);
    const double deferred = chunk.deferred + a[kWeights][i] * weight;
    const auto doubt = hn::Set(tag, Sum::kUnit * (chunk.largest + deferred));
    const auto own_threshold = hn::Set(tag, rows.thresholds_of(0)[i]);
    double* const values = &diagonals.sums[place];
    auto hits = hn::FirstN(tag, 0);
    for (Index k = 0; k < kChunk; k += kLanes<double>) {
      const Index j = first + k;
      auto value = hn::LoadU(tag, values + k);
      hn::StoreU(value, tag, &before[k]);
      value = hn::MulAdd(own_df, hn::LoadU(tag, dg + j), value);
      value = hn::MulAdd(own_dg, hn::LoadU(tag, df + j), value);
      hn::StoreU(value, tag, values + k);
      const auto bound =
          hn::NegMulAdd(hn::Mul(own_scale, hn::LoadU(tag, scales + j)), hn::Add(value, doubt),
                        hn::Add(own_square, hn::LoadU(tag, squares + j)));
      hits = hn::Or(hits, hn::Lt(bound, hn::Max(own_threshold, hn::LoadU(tag, thresholds + j))));
    }
    if (HWY_LIKELY(hn::AllFalse(tag, hits))) {
      chunk.deferred = deferred;
      continue;
    }
    std::ranges::copy(before, values);
    const std::span own_errors(values + diagonals.stride, kChunk);
    for (double& error : own_errors) error += chunk.deferred;
    advance_row(metric, rows, i, columns, {first, first + kChunk}, diagonals, place);
    chunk = {.largest = std::ranges::max(own_errors)};
  }
}

}  // namespace
}  // namespace quadrat::mp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::mp::cpu {

HWY_EXPORT(advance_chunks);

void advance_long_row(const Metric& metric, ChannelSide& rows, Index i, ChannelSide& columns,
                      Range range, Diagonals& diagonals, Index place, DeferredErrors& errors) {
  constexpr Index kChunk = Diagonals::kChunk;
  errors.chunks.resize(range.size() / kChunk);
  errors.weights.resize(range.end / kChunk + 1);
  for (Index& j = errors.weighed_columns; j < range.end; ++j) {
    double& largest = errors.weights[j / kChunk];
    largest = std::max(largest, columns.channels[0][Channel::kWeights][j]);
  }

  // The cells before the first whole chunk end within a vector, whose other lanes are put back.
  const Index head = range.size() % kChunk;
  std::array<double, kChunk> before{};
  std::copy_n(&diagonals.sums[place + head], kChunk, before.begin());
  advance_row(metric, rows, i, columns, {range.begin, range.begin + head}, diagonals, place);
  std::ranges::copy(before, &diagonals.sums[place + head]);
  HWY_DYNAMIC_DISPATCH(advance_chunks)
  (metric, rows, i, columns, {range.begin + head, range.end}, diagonals, place + head, errors);
}

}  // namespace quadrat::mp::cpu
#endif

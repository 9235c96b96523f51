#include "core/mp/designs/kernels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/device/context.hpp"
#include "core/series/random.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mp/designs/kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::mp::designs::HWY_NAMESPACE {
namespace {

using namespace quadrat::HWY_NAMESPACE;

constexpr double kLowest = -std::numeric_limits<double>::infinity();

/// One series with its precomputed values and its profile. A higher score is a nearer neighbour.
struct Series {
  explicit Series(const Windows& windows)
      : window(windows.length),
        samples(windows.samples.data()),
        means(windows.means.data()),
        scores(windows.size(), kLowest),
        partners(windows.size(), -1) {
    const double root = std::sqrt(window);
    for (Index i = 0; i < windows.size(); ++i) {
      // A flat window gets NaN, which beats no score.
      deviations.push_back(windows.inverse_norms[i] > 0 ? windows.norms[i] / root
                                                        : std::numeric_limits<double>::quiet_NaN());
      scales.push_back(1 / deviations[i]);
      shifts.push_back(means[i] * root / deviations[i]);
    }
  }

  void offer(Index i, double score, Index partner) {
    if (score > scores[i]) {
      scores[i] = score;
      partners[i] = partner;
    }
  }

  Index window;
  const double* samples;
  const double* means;
  std::vector<double> deviations;
  /// The factors s and mu of equation 4.9.
  std::vector<double> scales;
  std::vector<double> shifts;
  std::vector<double> scores;
  std::vector<Index> partners;
};

/// Returns all but the last product of a diagonal's first cell: each cell adds its last and drops
/// its first.
double first_product(const Series& a, const Series& b, const Strip& strip, Index diagonal) {
  const Index i = std::max(strip.rows.begin, strip.columns.begin - diagonal);
  return std::transform_reduce(a.samples + i, a.samples + i + a.window - 1,
                               b.samples + i + diagonal, 0.0);
}

/// SCRIMP, with the distance of equation 4.1 or the reduced score of equation 4.9.
template <bool kReduced>
void along_diagonal(Series& a, Series& b, const Strip& strip) {
  const auto window = static_cast<double>(a.window);
  double product = first_product(a, b, strip, strip.diagonals.begin);
  for (Index i = strip.rows.begin, j = strip.columns.begin; i < strip.rows.end; ++i, ++j) {
    product += a.samples[i + a.window - 1] * b.samples[j + a.window - 1];
    double score = 0;
    if constexpr (kReduced) {
      score = product * (a.scales[i] * b.scales[j]) - a.shifts[i] * b.shifts[j];
    } else {
      const double correlation = (product - window * a.means[i] * b.means[j]) /
                                 (window * a.deviations[i] * b.deviations[j]);
      score = -std::sqrt(std::abs(2 * window * (1 - correlation)));
    }
    a.offer(i, score, j);
    b.offer(j, score, i);
    product -= a.samples[i] * b.samples[j];
  }
}

/// One row of a block, vectorised by the compiler. It cannot reduce an index along with a
/// maximum, so the index is searched for when the row improves.
void row_by_compiler(Series& a, Index i, Series& b, Range columns, double* __restrict products,
                     double* __restrict row_scores) {
  const double first = a.samples[i];
  const double last = a.samples[i + a.window - 1];
  const double scale = a.scales[i];
  const double shift = a.shifts[i];
  const double* firsts = b.samples + columns.begin;
  const double* lasts = firsts + a.window - 1;
  const double* scales = &b.scales[columns.begin];
  const double* shifts = &b.shifts[columns.begin];
  double* scores = &b.scores[columns.begin];
  Index* partners = &b.partners[columns.begin];
  const Index count = columns.size();
  const double known = a.scores[i];
  Index improvements = 0;
#pragma omp simd reduction(+ : improvements)
  for (Index k = 0; k < count; ++k) {
    const double product = products[k] + last * lasts[k];
    const double score = product * (scale * scales[k]) - shift * shifts[k];
    products[k] = product - first * firsts[k];
    row_scores[k] = score;
    improvements += score > known ? 1 : 0;
    // Written so that the compiler uses neither masked stores nor gathers, which are slow.
    const double held = scores[k];
    partners[k] += (i - partners[k]) & -static_cast<Index>(score > held);
    scores[k] = score > held ? score : held;
  }
  for (Index k = 0; improvements > 0 && k < count; ++k)
    a.offer(i, row_scores[k], columns.begin + k);
}

/// Section 4.3: each lane keeps its own best score and index, and the lanes are reduced at the end.
/// Returns the first column that did not fill a vector.
template <class Tag>
HWY_INLINE Index lanes_by_hand(Tag tag, Series& a, Index i, Series& b, Range columns,
                               double* products) {
  const hn::RebindToSigned<Tag> integers;
  const auto width = static_cast<Index>(hn::Lanes(tag));
  const auto first = hn::Set(tag, a.samples[i]);
  const auto last = hn::Set(tag, a.samples[i + a.window - 1]);
  const auto scale = hn::Set(tag, a.scales[i]);
  const auto shift = hn::Set(tag, a.shifts[i]);
  const double* firsts = b.samples;
  const double* lasts = firsts + a.window - 1;
  const double* scales = b.scales.data();
  const double* shifts = b.shifts.data();
  double* scores = b.scores.data();
  Index* partners = b.partners.data();
  auto best = hn::Set(tag, kLowest);
  auto best_column = hn::Zero(integers);
  Index j = columns.begin;
  for (; j + width <= columns.end; j += width, products += width) {
    const auto product = hn::MulAdd(last, hn::LoadU(tag, lasts + j), hn::LoadU(tag, products));
    const auto score = hn::MulSub(product, hn::Mul(scale, hn::LoadU(tag, scales + j)),
                                  hn::Mul(shift, hn::LoadU(tag, shifts + j)));
    hn::StoreU(hn::NegMulAdd(first, hn::LoadU(tag, firsts + j), product), tag, products);
    const auto known = hn::LoadU(tag, scores + j);
    const auto beats_column = hn::Gt(score, known);
    hn::StoreU(hn::IfThenElse(beats_column, score, known), tag, scores + j);
    hn::StoreU(hn::IfThenElse(hn::RebindMask(integers, beats_column), hn::Set(integers, i),
                              hn::LoadU(integers, partners + j)),
               integers, partners + j);
    const auto beats_lane = hn::Gt(score, best);
    best = hn::IfThenElse(beats_lane, score, best);
    best_column =
        hn::IfThenElse(hn::RebindMask(integers, beats_lane), hn::Set(integers, j), best_column);
  }
  std::array<double, kLanes<double>> lane_scores{};
  std::array<Index, kLanes<double>> lane_columns{};
  hn::StoreU(best, tag, lane_scores.data());
  hn::StoreU(best_column, integers, lane_columns.data());
  for (Index lane = 0; lane < width; ++lane)
    a.offer(i, lane_scores[lane], lane_columns[lane] + lane);
  return j;
}

void row_by_hand(Series& a, Index i, Series& b, Range columns, double* products,
                 double* /*unused*/) {
  const Index rest = lanes_by_hand(hn::ScalableTag<double>(), a, i, b, columns, products);
  for (Index j = rest; j < columns.end; ++j)
    lanes_by_hand(hn::CappedTag<double, 1>(), a, i, b, {j, j + 1}, products + j - columns.begin);
}

/// Algorithm 2: neighbouring diagonals advance together, so that their data stays in the cache.
template <auto kRow>
void in_block(Series& a, Series& b, const Strip& strip) {
  std::vector<double> products(strip.diagonals.size());
  std::vector<double> scratch(products.size());
  for (Index k = 0; k < strip.diagonals.size(); ++k)
    products[k] = first_product(a, b, strip, strip.diagonals.begin + k);
  for (Index i = strip.rows.begin; i < strip.rows.end; ++i) {
    const Range columns =
        overlap(strip.columns, {i + strip.diagonals.begin, i + strip.diagonals.end});
    kRow(a, i, b, columns, &products[columns.begin - i - strip.diagonals.begin], scratch.data());
  }
}

void publish(const Series& found, Side& side, const Windows& other) {
  for (Index i = 0; i < std::ssize(side.collector.keys_to_beat); ++i) {
    const Index j = found.partners[i];
    if (j >= 0) side.collector.offer(i, make_key(distance(side.windows, i, other, j), j));
  }
}

void join_by_design(Design design, Index block_length, Side& rows, Side& columns,
                    const Region& region, const Context& context) {
  const bool is_blocked = design == Design::blocked || design == Design::blocked_simd;
  const Index width = is_blocked ? block_length : 1;
  std::vector<Range> blocks;
  for (const Range range : region.diagonals) {
    for (Index first = range.begin; first < range.end; first += width)
      blocks.push_back({first, std::min(first + width, range.end)});
  }
  Random(0).shuffle(blocks);

  Series a(rows.windows);
  Series b(columns.windows);
  Progress progress(context, region.cells());
  for (const Range block : blocks) {
    const Strip strip = Strip{region.rows, region.columns, block}.trimmed();
    if (design == Design::scrimp) along_diagonal<false>(a, b, strip);
    if (design == Design::reduced) along_diagonal<true>(a, b, strip);
    if (design == Design::blocked) in_block<row_by_compiler>(a, b, strip);
    if (design == Design::blocked_simd) in_block<row_by_hand>(a, b, strip);
    progress.advance(strip.cells());
  }
  publish(a, rows, columns.windows);
  publish(b, columns, rows.windows);
}

}  // namespace
}  // namespace quadrat::mp::designs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::mp::designs {

HWY_EXPORT(join_by_design);

void join(Design design, Index block_length, Side& rows, Side& columns, const Region& region,
          const Context& context) {
  HWY_DYNAMIC_DISPATCH(join_by_design)(design, block_length, rows, columns, region, context);
}

}  // namespace quadrat::mp::designs
#endif

// Let X and Y be the centred windows of a cell, N and M their norms, and λ the ratio of the norms
// where the diagonal starts. S = |X - λ Y|² follows the recurrence of a covariance, with the
// differences of the two series' steps, and
//
//     distance² / window = (S - (N - λ M)²) / (λ N M).
//
// Let B bound N + λ M so far, and S* be the largest S so far. A step's differences are at most
// 2 sqrt(S*) and err by a few u B, so that it adds less than 48 u B sqrt(S*) to the error of the
// numerator. Each sample of the first sum, of the means and of the norms adds less. The error is
// therefore below 64 u (steps + window) B sqrt(S*), where B² <= S* + 4 λ N M at its largest.
#include "core/mp/cpu/differences.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include "core/base/numbers.hpp"
#include "core/base/threads.hpp"
#include "core/series/random.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mp/cpu/differences.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::mp::cpu::HWY_NAMESPACE {
namespace {

using namespace quadrat::HWY_NAMESPACE;

using Tag = hn::ScalableTag<double>;
using Vector = hn::Vec<Tag>;
constexpr Index kWidth = kLanes<double>;
constexpr Index kBandVectors = 2;
constexpr Index kBand = kBandVectors * kWidth;

/// The rows or the columns of a strip, and a band's width of windows after them.
struct StripSide {
  StripSide(Side& own, Range range)
      : side(&own),
        first(range.begin),
        df(range.size() + kBand),
        dg(df.size()),
        norms(df.size()),
        thresholds(df.size()),
        vetoes(df.size(), std::numeric_limits<double>::infinity()) {
    for (Index i = range.begin; i < range.end; ++i) {
      df[i - first] = own.steps[i].df;
      dg[i - first] = own.steps[i].dg;
      norms[i - first] = own.windows.norms[i];
      if (own.windows.inverse_norms[i] > 0) vetoes[i - first] = 0;
      update(i);
    }
  }

  void update(Index i) {
    const double to_beat =
        side->wants_neighbour(i) ? Tolerance::to_beat(side->collector.key_to_beat(i)) : 0;
    thresholds[i - first] =
        to_beat > 0 ? square(to_beat) / static_cast<double>(side->windows.length) : -1;
  }

  void offer(Index i, double distance, Index partner) {
    if (!side->wants_neighbour(i)) return;
    const Key key = make_key(distance, partner);
    if (key < side->collector.key_to_beat(i)) side->collector.offer(i, key);
    update(i);
  }

  Side* side;
  Index first;
  std::vector<double> df;
  std::vector<double> dg;
  std::vector<double> norms;
  /// This is the squared distance to beat, over the window.
  std::vector<double> thresholds;
  /// It is infinite for a window that can be nobody's neighbour, and else 0.
  std::vector<double> vetoes;
};

struct Band {
  std::array<double, kBand> ratios;
  std::array<double, kBand> sums;
  std::array<double, kBand> largest_sums;
  /// These are the largest values of λ N M.
  std::array<double, kBand> largest_products;
  /// It has a bit for each cell of the current row that may reach a threshold.
  std::uint64_t hits;
};

class Differences {
 public:
  Differences(Side& rows, Side& columns, const Strip& strip)
      : strip_(strip),
        rows_(rows, strip.rows),
        columns_(columns, strip.columns),
        window_(rows.windows.length),
        height_(std::max<Index>(4096, 4 * window_)),
        error_(0x1p-47 * static_cast<double>(height_ + window_)) {}

  void run() {
    // Distances change slowly from diagonal to diagonal. In order, band after band would be nearer.
    std::vector<Index> firsts;
    for (Index first = strip_.diagonals.begin; first < strip_.diagonals.end; first += kBand)
      firsts.push_back(first);
    Random(0).shuffle(firsts);
    for (const Index first : firsts) {
      const Range diagonals = overlap(strip_.diagonals, {first, first + kBand});
      const Range rows =
          overlap(strip_.rows, {strip_.columns.begin - first, strip_.columns.end - first});
      // These cells come before the row in which the whole band has entered the columns.
      for (Index diagonal = first + 1; diagonal < diagonals.end; ++diagonal) {
        const Range before =
            overlap({strip_.rows.begin, std::min(rows.begin, strip_.rows.end)},
                    {strip_.columns.begin - diagonal, strip_.columns.end - diagonal});
        for (Index i = before.begin; i < before.end; ++i) measure(i, i + diagonal);
      }
      for (Index top = rows.begin; top < rows.end;)
        top = follow(diagonals, {top, std::min(top + height_, rows.end)});
    }
  }

 private:
  /// Returns the row from which the band has to start afresh. That is early if its margins have
  /// grown so wide that they cost more than a start.
  Index follow(Range diagonals, Range rows) {
    check_cancellation();
    Band band = start(rows.begin, rows.begin + diagonals.begin);
    Index false_alarms = 0;
    for (Index row = rows.begin; row < rows.end;
         row = advance_to_hit(band, diagonals.begin, row + 1, rows.end)) {
      if (!settle(band, row, diagonals) && ++false_alarms > 8 + window_ / 8) return row + 1;
    }
    return rows.end;
  }

  [[nodiscard]] Band start(Index i, Index j) const {
    const Tag tag;
    const Windows& a = rows_.side->windows;
    const Windows& b = columns_.side->windows;
    Band band{.hits = (1U << kBand) - 1};
    std::array<double, kBand> mean_errors{};
    for (Index lane = 0; lane < std::min(kBand, strip_.columns.end - j); ++lane) {
      // Within these limits no square overflows.
      band.ratios[lane] = std::clamp(a.norms[i] * b.inverse_norms[j + lane], 0x1p-40, 0x1p40);
      band.largest_products[lane] = band.ratios[lane] * a.norms[i] * b.norms[j + lane];
      mean_errors[lane] = b.mean_errors[j + lane];
    }
    std::array<Vector, kBandVectors> sums;
    for (Vector& sum : sums) sum = hn::Zero(tag);
    for (Index k = 0; k < window_; ++k) {
      const Vector own = hn::Set(tag, a.centred(i, i + k));
      for (Index v = 0, lane = 0; v < kBandVectors; ++v, lane += kWidth) {
        const Vector others = hn::Sub(
            hn::Sub(hn::LoadU(tag, &b.samples[j + lane + k]), hn::LoadU(tag, &b.means[j + lane])),
            hn::LoadU(tag, &mean_errors[lane]));
        const Vector difference = hn::NegMulAdd(hn::LoadU(tag, &band.ratios[lane]), others, own);
        sums[v] = hn::MulAdd(difference, difference, sums[v]);
      }
    }
    for (Index v = 0; v < kBandVectors; ++v) hn::StoreU(sums[v], tag, &band.sums[v * kWidth]);
    band.largest_sums = band.sums;
    return band;
  }

  /// The hot loop. It does without the root in the margin, as 2 B sqrt(S) <= S / κ + κ B².
  HWY_NOINLINE Index advance_to_hit(Band& band, Index diagonal, Index row, Index end) const {
    constexpr double kKappa = 0x1p-22;
    const Tag tag;
    const Vector of_sum = hn::Set(tag, error_ * (1 / kKappa + kKappa) / 2);
    const Vector of_product = hn::Set(tag, error_ * 2 * kKappa);
    std::array<Vector, kBandVectors> ratios;
    std::array<Vector, kBandVectors> sums;
    std::array<Vector, kBandVectors> largest_sums;
    std::array<Vector, kBandVectors> largest_products;
    for (Index v = 0; v < kBandVectors; ++v) {
      ratios[v] = hn::LoadU(tag, &band.ratios[v * kWidth]);
      sums[v] = hn::LoadU(tag, &band.sums[v * kWidth]);
      largest_sums[v] = hn::LoadU(tag, &band.largest_sums[v * kWidth]);
      largest_products[v] = hn::LoadU(tag, &band.largest_products[v * kWidth]);
    }
    for (; row < end; ++row) {
      const Index i = row - rows_.first;
      const Vector norm = hn::Set(tag, rows_.norms[i]);
      std::uint64_t hits = 0;
      for (Index v = 0; v < kBandVectors; ++v) {
        const Index j = row + diagonal - columns_.first + v * kWidth;
        const Vector df =
            hn::NegMulAdd(ratios[v], hn::LoadU(tag, &columns_.df[j]), hn::Set(tag, rows_.df[i]));
        const Vector dg =
            hn::NegMulAdd(ratios[v], hn::LoadU(tag, &columns_.dg[j]), hn::Set(tag, rows_.dg[i]));
        sums[v] = hn::MulAdd(hn::Add(df, df), dg, sums[v]);
        const Vector other = hn::Mul(ratios[v], hn::LoadU(tag, &columns_.norms[j]));
        const Vector product = hn::Mul(norm, other);
        largest_sums[v] = hn::Max(largest_sums[v], sums[v]);
        largest_products[v] = hn::Max(largest_products[v], product);
        const Vector gap = hn::Sub(norm, other);
        const Vector threshold =
            hn::Max(hn::Set(tag, rows_.thresholds[i]), hn::LoadU(tag, &columns_.thresholds[j]));
        Vector excess = hn::NegMulAdd(gap, gap, sums[v]);
        excess = hn::NegMulAdd(threshold, product, excess);
        excess = hn::NegMulAdd(of_sum, largest_sums[v], excess);
        excess = hn::NegMulAdd(of_product, largest_products[v], excess);
        excess = hn::Add(excess, hn::LoadU(tag, &columns_.vetoes[j]));
        hits |= bits_of(tag, hn::Le(excess, hn::Zero(tag))) << (v * kWidth);
      }
      if (HWY_LIKELY(hits == 0) || rows_.vetoes[i] > 0) continue;
      band.hits = hits;
      break;
    }
    for (Index v = 0; v < kBandVectors; ++v) {
      hn::StoreU(sums[v], tag, &band.sums[v * kWidth]);
      hn::StoreU(largest_sums[v], tag, &band.largest_sums[v * kWidth]);
      hn::StoreU(largest_products[v], tag, &band.largest_products[v * kWidth]);
    }
    return row;
  }

  /// The slow path. Returns whether it ranked some cell without going to the samples.
  HWY_NOINLINE bool settle(const Band& band, Index i, Range diagonals) {
    const auto window = static_cast<double>(window_);
    bool has_ranked = false;
    for (auto hits = band.hits & ((1U << diagonals.size()) - 1); hits != 0; hits &= hits - 1) {
      const Index lane = std::countr_zero(hits);
      const Index j = i + diagonals.begin + lane;
      const Index row = i - rows_.first;
      const Index column = j - columns_.first;
      const double other = band.ratios[lane] * columns_.norms[column];
      const double product = rows_.norms[row] * other;
      const double numerator = band.sums[lane] - square(rows_.norms[row] - other);
      const double excess =
          numerator - product * std::max(rows_.thresholds[row], columns_.thresholds[column]);
      const double largest = band.largest_sums[lane];
      const double squared_size = largest + 4 * band.largest_products[lane];
      if (rows_.vetoes[row] + columns_.vetoes[column] > 0) continue;
      const double error = error_ * std::sqrt(largest) * std::sqrt(squared_size);
      if (excess > error) continue;
      // An error e in a squared distance is one of at most e / d in the distance.
      const double found = std::sqrt(std::max(0.0, window * numerator / product));
      if (window * error / product < Tolerance::kSlack / 2 * found) {
        offer(i, j, found);
        has_ranked = true;
      } else {
        measure(i, j);
      }
    }
    return has_ranked;
  }

  void measure(Index i, Index j) {
    check_cancellation();
    if (rows_.vetoes[i - rows_.first] + columns_.vetoes[j - columns_.first] == 0)
      offer(i, j, distance(rows_.side->windows, i, columns_.side->windows, j));
  }

  void offer(Index i, Index j, double found) {
    rows_.offer(i, found, j);
    columns_.offer(j, found, i);
  }

  Strip strip_;
  StripSide rows_;
  StripSide columns_;
  Index window_;
  /// A band starts afresh after this many rows.
  Index height_;
  double error_;
};

void join_differences(Side& rows, Side& columns, const Strip& strip) {
  Differences(rows, columns, strip).run();
}

}  // namespace
}  // namespace quadrat::mp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::mp::cpu {

HWY_EXPORT(join_differences);

void join_by_differences(Side& rows, Side& columns, const Strip& strip) {
  HWY_DYNAMIC_DISPATCH(join_differences)(rows, columns, strip);
}

}  // namespace quadrat::mp::cpu
#endif

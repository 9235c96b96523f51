#include "core/series/surrogates.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/base/numbers.hpp"
#include "core/base/portable_math.hpp"
#include "core/base/threads.hpp"

namespace quadrat {
namespace {

struct StandardScores {
  double mean = 0;
  double deviation = 0;
  std::vector<double> scores;
};

StandardScores scores_of(std::span<const double> series, Index columns, Index column) {
  StandardScores result;
  const Index rows = std::ssize(series) / columns;
  const auto count = static_cast<double>(rows);
  for (Index row = 0; row < rows; ++row) result.mean += series[row * columns + column] / count;
  // Dividing by the largest first keeps the squares in range.
  double largest = std::numeric_limits<double>::min();
  for (Index row = 0; row < rows; ++row) {
    result.scores.push_back(series[row * columns + column] - result.mean);
    largest = std::max(largest, std::abs(result.scores.back()));
  }
  double squares = 0;
  for (const double score : result.scores) squares += square(score / largest);
  result.deviation = largest * std::sqrt(squares / count);
  for (double& score : result.scores) score = squares > 0 ? score / result.deviation : 0;
  return result;
}

/// Measures the seam of a stretch by the differences across it, against those within the series.
class Seam {
 public:
  explicit Seam(std::vector<double> scores) : x_(std::move(scores)) {
    for (std::size_t i = 2; i < x_.size(); ++i) {
      all_steps_ += square(x_[i] - x_[i - 1]);
      all_bends_ += bend(x_[i - 2], x_[i - 1], x_[i]);
    }
  }

  /// Returns the power that joining its ends adds to the first or the second differences, as a
  /// share of all their power.
  [[nodiscard]] double share_of_power(Range stretch) const {
    const double first = x_[stretch.begin];
    const double last = x_[stretch.end - 1];
    const double bends =
        bend(x_[stretch.end - 2], last, first) + bend(last, first, x_[stretch.begin + 1]);
    return std::max(square(first - last) / all_steps_, bends / all_bends_);
  }

 private:
  static double bend(double a, double b, double c) { return square(a - 2 * b + c); }

  std::vector<double> x_;
  double all_steps_ = std::numeric_limits<double>::min();
  double all_bends_ = std::numeric_limits<double>::min();
};

/// Returns bits that sort as the number does.
std::uint64_t sortable_bits(double value) {
  const auto bits = std::bit_cast<std::int64_t>(value);
  return static_cast<std::uint64_t>(bits ^ ((bits >> 63) | std::numeric_limits<Index>::min()));
}

}  // namespace

std::vector<double> shuffled_rows(std::span<const double> series, Index columns, Random& random) {
  std::vector<Index> places;
  for (Index place = 0; place < std::ssize(series); place += columns) {
    if (!has_gap(series.subspan(place, columns))) places.push_back(place);
  }
  std::vector<Index> sources = places;
  random.shuffle(sources);
  std::vector<double> shuffled(series.begin(), series.end());
  for (std::size_t i = 0; i < places.size(); ++i)
    std::copy_n(&series[sources[i]], columns, &shuffled[places[i]]);
  return shuffled;
}

Range stretch_with_matching_ends(std::span<const double> series, Index columns) {
  const Index rows = std::ssize(series) / columns;
  if (rows < 10) return {0, rows};
  std::vector<Seam> seams;
  for (Index column = 0; column < columns; ++column)
    seams.emplace_back(scores_of(series, columns, column).scores);
  const auto share_of_power = [&](Range stretch) {
    double most = 0;
    for (const Seam& seam : seams) most = std::max(most, seam.share_of_power(stretch));
    return most;
  };
  // The power of a series of this length varies by chance about five times as much.
  const double negligible = 0.25 / std::sqrt(static_cast<double>(rows));
  Range best{0, rows};
  double least = share_of_power(best);
  // A long series has enough lengths that transform quickly to choose from.
  const auto is_candidate = [&](Index length) { return rows < 4096 || is_smooth(length); };
  for (Index length = rows - 1; length >= rows - rows / 10 && least > negligible; --length) {
    for (Index begin = 0; is_candidate(length) && begin + length <= rows; ++begin) {
      const double share = share_of_power({begin, begin + length});
      if (share < least) best = {begin, begin + length};
      least = std::min(least, share);
    }
  }
  return best;
}

FourierSurrogates::FourierSurrogates(std::span<const double> series, Index columns)
    : rows_(std::ssize(series) / columns),
      row_mask_(std::bit_ceil(static_cast<std::uint64_t>(rows_)) - 1),
      fourier_(rows_) {
  for (Index number = 0; number < columns; ++number) {
    const auto [mean, deviation, scores] = scores_of(series, columns, number);
    Column& column = columns_.emplace_back(Column{.mean = mean, .deviation = deviation});
    column.original_spectrum.resize(fourier_.frequencies());
    fourier_.forward(scores, column.original_spectrum);
    column.spectrum = column.original_spectrum;
    column.scores = column.sorted_scores = scores;
    for (Index row = 0; row < rows_; ++row) column.sorted.push_back(series[row * columns + number]);
    std::ranges::sort(column.sorted);
    std::ranges::sort(column.sorted_scores);
    column.order.resize(rows_);
  }
}

std::vector<double> FourierSurrogates::phase_randomised(Random& random) {
  for (Index k = 0; k < fourier_.frequencies(); ++k) {
    double turns = random.uniform();
    // These two frequencies of a real series are real.
    if (k == 0 || 2 * k == rows_) turns = turns < 0.5 ? 0 : 0.5;
    const Complex rotation(portable::sin_turns(turns + 0.25), portable::sin_turns(turns));
    for (Column& column : columns_) column.spectrum[k] = column.original_spectrum[k] * rotation;
  }
  const Index width = std::ssize(columns_);
  std::vector<double> surrogate(rows_ * width);
  for (Index number = 0; number < width; ++number) {
    Column& column = columns_[number];
    fourier_.inverse(column.spectrum, column.scores);
    for (Index row = 0; row < rows_; ++row) {
      surrogate[row * width + number] =
          column.mean + column.deviation * (column.scores[row] / static_cast<double>(rows_));
    }
  }
  return surrogate;
}

std::vector<double> FourierSurrogates::iaaft(Random& random) {
  for (Column& column : columns_) {
    column.scores = column.sorted_scores;
    random.shuffle(column.scores);
  }
  constexpr int kMaxIterations = 200;
  constexpr double kMinGain = 0.01;
  double before = std::numeric_limits<double>::infinity();
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    check_cancellation();
    for (Column& column : columns_) fourier_.forward(column.scores, column.spectrum);
    const double mismatch = impose_spectra();
    if (mismatch >= (1 - kMinGain) * before) break;
    before = mismatch;
    for (Column& column : columns_) {
      fourier_.inverse(column.spectrum, column.scores);
      impose_values(column);
    }
  }
  const Index width = std::ssize(columns_);
  std::vector<double> surrogate(rows_ * width);
  for (Index number = 0; number < width; ++number) {
    const Column& column = columns_[number];
    for (Index rank = 0; rank < rows_; ++rank)
      surrogate[(column.order[rank] & row_mask_) * width + number] = column.sorted[rank];
  }
  return surrogate;
}

/// Replaces the spectra by the original ones, each frequency turned by the one angle for all
/// columns that brings it nearest. Returns the squared distance that they have moved.
double FourierSurrogates::impose_spectra() {
  // The standard library's norm takes a root first, and its absolute value differs by platform.
  const auto power = [](Complex z) { return square(z.real()) + square(z.imag()); };
  double moved = 0;
  for (Index k = 0; k < fourier_.frequencies(); ++k) {
    Complex sum = 0;
    for (const Column& column : columns_)
      sum += column.spectrum[k] * std::conj(column.original_spectrum[k]);
    const Complex rotation = power(sum) > 0 ? sum * (1 / std::sqrt(power(sum))) : 1;
    for (Column& column : columns_) {
      const Complex wanted = column.original_spectrum[k] * rotation;
      moved += power(wanted - column.spectrum[k]);
      column.spectrum[k] = wanted;
    }
  }
  return moved;
}

/// Replaces each score by the original one of the same rank.
void FourierSurrogates::impose_values(Column& column) const {
  for (Index row = 0; row < rows_; ++row)
    column.order[row] = (sortable_bits(column.scores[row]) & ~row_mask_) | row;
  thread_local const hwy::Sorter sorter;
  sorter(column.order.data(), column.order.size(), hwy::SortAscending());
  for (Index rank = 0; rank < rows_; ++rank)
    column.scores[column.order[rank] & row_mask_] = column.sorted_scores[rank];
}

}  // namespace quadrat

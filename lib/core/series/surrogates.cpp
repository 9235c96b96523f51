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
#include "core/series/normal_scores.hpp"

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

/// The standard library's norm takes a root first, and its absolute value differs by platform.
double power(Complex z) {
  return square(z.real()) + square(z.imag());
}

double power_in(std::span<const Complex> spectrum, Range band) {
  double sum = std::numeric_limits<double>::min();
  for (Index k = band.begin; k < band.end; ++k) sum += power(spectrum[k]);
  return sum;
}

/// Returns the bands of frequencies. The lowest has seven, and the others are half an octave wide.
std::vector<Range> bands_of(Index frequencies) {
  std::vector<Range> bands;
  for (Index begin = 1; begin < frequencies; begin = bands.back().end)
    bands.push_back({begin, std::min(std::max<Index>(8, begin * 17 / 12), frequencies)});
  return bands;
}

/// Applies Geary's test of normality to what an autoregression of order 2 leaves unexplained.
/// Returns by how many standard errors that misses.
double departure_from_normal(std::span<const double> scores) {
  const auto covariance = [&](std::size_t lag) {
    return std::inner_product(scores.begin() + static_cast<Index>(lag), scores.end(),
                              scores.begin(), 0.0);
  };
  const double first = covariance(1) / covariance(0);
  const double partial = (covariance(2) / covariance(0) - square(first)) / (1 - square(first));
  double magnitudes = 0;
  double squares = 0;
  for (std::size_t i = 2; i < scores.size(); ++i) {
    const double innovation =
        scores[i] - first * (1 - partial) * scores[i - 1] - partial * scores[i - 2];
    magnitudes += std::abs(innovation);
    squares += square(innovation);
  }
  // For normal values the ratio has this mean, and this deviation over the root of their number.
  constexpr double kMeanRatio = 0.7979;
  constexpr double kDeviation = 0.2123;
  const double root = std::sqrt(static_cast<double>(scores.size()));
  return std::abs(magnitudes / std::sqrt(squares) - kMeanRatio * root) / kDeviation;
}

/// A skewed view of a Gaussian process is calm at one end of its range, and surrogates with the
/// spectrum of that view are not. So where only the normal scores look Gaussian, they take the
/// place of the scores. Returns whether the scores then look Gaussian.
bool make_gaussian(std::vector<double>& scores) {
  if (departure_from_normal(scores) < 3) return true;
  std::vector<double> normal = scores;
  replace_by_normal_scores(normal);
  normal = scores_of(normal, 1, 0).scores;
  // Ranking flattens the chance clusters of a slow series too, which itself distorts it a little.
  if (!(departure_from_normal(normal) < 6)) return false;
  scores = std::move(normal);
  return true;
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
  seams.reserve(columns);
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

FourierSurrogates::FourierSurrogates(std::span<const double> series, Index columns, Method method)
    : method_(method),
      rows_(std::ssize(series) / columns),
      row_mask_(std::bit_ceil(static_cast<std::uint64_t>(rows_)) - 1),
      fourier_(rows_),
      bands_(bands_of(fourier_.frequencies())),
      steps_(bands_.size(), 1),
      rotations_(fourier_.frequencies()) {
  bool looks_gaussian = true;
  for (Index number = 0; number < columns; ++number) {
    auto [mean, deviation, scores] = scores_of(series, columns, number);
    looks_gaussian &= method == Method::iaaft && make_gaussian(scores);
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
  if (looks_gaussian) prefer_strong_bands();
}

/// The values of a slow Gaussian series cluster by chance, wherever it has lingered. Plain IAAFT
/// turns the phases of weak bands furthest, and so makes those clusters by calming its surrogates
/// there. A test of DET then rejects a quarter of such series. Steps in proportion to a band's
/// power make the clusters by lingering instead.
void FourierSurrogates::prefer_strong_bands() {
  for (std::size_t band = 0; band < bands_.size(); ++band) {
    steps_[band] = 0;
    for (const Column& column : columns_)
      steps_[band] += power_in(column.original_spectrum, bands_[band]);
    steps_[band] /= static_cast<double>(bands_[band].size());
  }
  const double strong = std::ranges::max(steps_) / 20;
  for (double& step : steps_) step = 2 * std::min(1.0, step / strong);
}

std::vector<double> FourierSurrogates::make(Random& random) {
  return method_ == Method::iaaft ? iaaft(random) : phase_randomised(random);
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
    column.gains.assign(bands_.size(), 1);
  }
  constexpr int kIterations = 20;
  constexpr int kIterationsWithoutGains = 5;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    check_cancellation();
    for (Column& column : columns_) {
      fourier_.forward(column.scores, column.spectrum);
      if (iteration >= kIterationsWithoutGains) adjust_gains(column);
    }
    impose_spectra(iteration == 0);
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

/// Imposing the values adds white noise, which would make the surrogates rougher than a smooth
/// series. So each band is given as much less power as that step has been adding to it.
void FourierSurrogates::adjust_gains(Column& column) const {
  for (std::size_t band = 0; band < bands_.size(); ++band) {
    const double ratio =
        power_in(column.original_spectrum, bands_[band]) / power_in(column.spectrum, bands_[band]);
    // Three quarters of the full correction converge without overshooting.
    const double half = std::sqrt(std::sqrt(ratio));
    column.gains[band] = std::clamp(column.gains[band] * half * std::sqrt(half), 0.3, 1.5);
  }
}

/// Replaces the spectra by the original ones, with each frequency turned by one angle for all
/// columns. A step of 1 takes the angle that brings it nearest, and a step of 0 keeps the last.
void FourierSurrogates::impose_spectra(bool is_first) {
  for (std::size_t band = 0; band < bands_.size(); ++band) {
    const double step = is_first ? 1 : steps_[band];
    for (Index k = bands_[band].begin; k < bands_[band].end; ++k) {
      Complex nearest = 0;
      double before = 0;
      for (const Column& column : columns_) {
        nearest += column.spectrum[k] * std::conj(column.original_spectrum[k]);
        before += column.gains[band] * power(column.original_spectrum[k]);
      }
      const Complex sum = step * nearest + (1 - step) * before * rotations_[k];
      rotations_[k] = power(sum) > 0 ? sum * (1 / std::sqrt(power(sum))) : 1;
      for (Column& column : columns_)
        column.spectrum[k] = column.gains[band] * column.original_spectrum[k] * rotations_[k];
    }
  }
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

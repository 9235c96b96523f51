#include "core/rqa/measures.hpp"

#include <algorithm>
#include <limits>

#include "core/base/portable_math.hpp"

namespace quadrat::rqa {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

/// Always the same NaN, since the one from 0/0 differs between processors and would change the
/// digest.
template <class Number>
double ratio(Number numerator, Number denominator) {
  if (!(denominator > 0 && numerator >= 0)) return kUndefined;
  return static_cast<double>(numerator) / static_cast<double>(denominator);
}

/// Sums up one histogram. All but the first two count only lines of the minimum length or more.
struct Statistics {
  Index all_points = 0;
  Index longest = 0;
  Index lines = 0;
  Index points = 0;
  /// The shortest of the most frequent lengths, or 0.
  Index mode = 0;
  Index mode_count = 0;
  double entropy = kUndefined;

  [[nodiscard]] double share() const { return ratio(points, all_points); }
  [[nodiscard]] double mean() const { return ratio(points, lines); }
  [[nodiscard]] double inverse_longest() const { return ratio(Index{1}, longest); }
};

Statistics statistics(const Histogram& histogram, Index minimum) {
  const std::vector<Histogram::Bin> bins = histogram.bins();
  Statistics result;
  for (const auto [length, count] : bins) {
    result.all_points += length * count;
    result.longest = length;
    if (length < minimum) continue;
    result.lines += count;
    result.points += length * count;
    if (count > result.mode_count) {
      result.mode_count = count;
      result.mode = length;
    }
  }
  if (result.lines == 0) return result;
  result.entropy = 0;
  for (const auto [length, count] : bins) {
    if (length < minimum) continue;
    const double probability = ratio(count, result.lines);
    result.entropy -= probability * portable::log(probability);
  }
  return result;
}

/// The least-squares slope of the rate over the distance from the main diagonal, per 1,000. The
/// farthest diagonals are too short to have a say.
double trend(const Lines& lines, Shape shape, Index theiler) {
  constexpr Index kLeftOut = 10;
  const Range lags{std::min(theiler, kMaxVectors), std::max(shape.rows, shape.columns) - kLeftOut};
  if (lags.size() < 2) return kUndefined;
  const double centre = static_cast<double>(lags.begin + lags.end - 1) / 2;
  double products = 0;
  double squares = 0;
  for (Index lag = lags.begin; lag < lags.end; ++lag) {
    Index points = 0;
    Index cells = 0;
    for (const Index offset : {-lag, lag}) {
      const Index own = shape.cells_on_diagonal(offset);
      cells += own;
      if (own > 0) points += lines.diagonal_points[offset + shape.rows - 1];
    }
    const double distance = static_cast<double>(lag) - centre;
    products += distance * ratio(points, cells);
    squares += distance * distance;
  }
  return 1000 * products / squares;
}

}  // namespace

std::vector<double> diagonal_rates(const Lines& lines, Shape shape) {
  std::vector<double> rates;
  rates.reserve(lines.diagonal_points.size());
  for (const Index points : lines.diagonal_points)
    rates.push_back(ratio(points, shape.cells_on_diagonal(std::ssize(rates) - shape.rows + 1)));
  return rates;
}

Record measures(const Lines& lines, Shape shape, Index cells, const Parameters& parameters) {
  const Histograms& histograms = lines.histograms;

  const Statistics diagonal = statistics(histograms.diagonal, parameters.min_diagonal);
  const Statistics vertical = statistics(histograms.vertical, parameters.min_vertical);
  const Statistics white = statistics(histograms.white, parameters.min_white);
  const double rate =
      ratio(parameters.rr == RateRule::all ? lines.points : lines.points_outside_theiler, cells);
  Record found = {{"RR", rate},
                  {"DET", diagonal.share()},
                  {"L", diagonal.mean()},
                  {"Lmax", diagonal.longest},
                  {"DIV", diagonal.inverse_longest()},
                  {"ENTR", diagonal.entropy},
                  {"LAM", vertical.share()},
                  {"TT", vertical.mean()},
                  {"Vmax", vertical.longest},
                  {"VENTR", vertical.entropy},
                  {"W", white.mean()},
                  {"Wmax", white.longest},
                  {"WDIV", white.inverse_longest()},
                  {"Wmode", white.mode},
                  {"WENTR", white.entropy},
                  {"DET_RR", ratio(diagonal.share(), rate)},
                  {"LAM_DET", ratio(vertical.share(), diagonal.share())},
                  {"vectors", shape.rows},
                  {"recurrence_points", lines.points},
                  {"diagonal_lines", diagonal.lines},
                  {"vertical_lines", vertical.lines},
                  {"white_lines", white.lines}};
  if (parameters.recurrence_times) {
    const Statistics times = statistics(lines.times, 1);
    found.update({{"MRT", times.mean()}, {"RTE", times.entropy}, {"NMPRT", times.mode_count}});
  }
  if (parameters.trend) found["TREND"] = trend(lines, shape, parameters.theiler);
  return found;
}

}  // namespace quadrat::rqa

#include "core/rqa/embedding.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/numbers.hpp"

namespace quadrat::rqa {

std::vector<bool> Embedding::whole_vectors() const {
  std::vector<bool> whole(vectors(), true);
  for (Index place = 0; place < std::ssize(samples); ++place) {
    if (!std::isnan(samples[place])) continue;
    for (Index offset = 0; offset <= delays.reach(); offset += delays.delay) {
      if (const Index i = place / columns - offset; i >= 0 && i < vectors()) whole[i] = false;
    }
  }
  return whole;
}

Index Embedding::count_whole() const {
  const std::vector<bool> whole = whole_vectors();
  return std::accumulate(whole.begin(), whole.end(), Index{0});
}

Embedding Embedding::slice(Range kept_vectors) const {
  return {{samples.begin() + kept_vectors.begin * columns,
           samples.begin() + (kept_vectors.end + delays.reach()) * columns},
          delays,
          columns};
}

Table prepared(Table series, Index rows_at_step_back, const std::string& name,
               const Preparation& preparation) {
  const auto gap = std::ranges::find_if(series.values, is_missing);
  const std::vector<Timeline::Jump> jumps = series.time.jumps;
  if (gap != series.values.end() && preparation.missing == Missing::refuse) {
    throw InputError(
        "{}: row {} is a missing value; give --missing skip or --missing interpolate, or choose "
        "rows without one with --rows",
        name, series.first_row + (gap - series.values.begin()) / series.columns);
  }
  if (!jumps.empty() && preparation.missing == Missing::refuse) {
    throw InputError(
        "{}: {} before row {}, at {}; give --missing skip or --missing interpolate, or choose "
        "rows without a jump with --rows",
        name,
        jumps[0].absent > 0 ? fmt::format("{} {} missing", jumps[0].absent,
                                          jumps[0].absent == 1 ? "row is" : "rows are")
                            : "time steps backwards",
        series.first_row + jumps[0].row, series.time.text(jumps[0].row));
  }
  series = with_error_context(
      name, [&] { return with_absent_rows(std::move(series), rows_at_step_back); });
  for (Index column = 0; column < series.columns && preparation.missing == Missing::interpolate;
       ++column)
    interpolate(series, column);
  // Nothing lies between the two sides of a step backwards.
  for (Index added = 0; const Timeline::Jump jump : jumps) {
    if (jump.absent == 0)
      std::fill_n(&series.values[(jump.row + added) * series.columns],
                  rows_at_step_back * series.columns, kMissingValue);
    added += rows_of_jump(jump, rows_at_step_back);
  }
  for (Index column = 0; column < series.columns && preparation.normalise; ++column)
    standardise(series, column, series.rows());
  return series;
}

void share_jumps(Table& one, Table& other) {
  if (one.rows() != other.rows()) return;
  if (one.time.empty()) one.time = other.time;
  if (other.time.empty()) other.time = one.time;
}

Embedding embed(Table series, Delays delays, const std::string& name,
                const Preparation& preparation) {
  series = prepared(std::move(series), delays.rows_at_step_back(), name, preparation);
  if (series.rows() <= delays.reach()) {
    throw InputError(
        "{}: has {} values, but a vector of dimension {} with delay {} needs {}; lower --dimension "
        "or --delay",
        name, series.rows(), delays.dimension, delays.delay, delays.reach() + 1);
  }
  Embedding embedding{std::move(series.values), delays, series.columns};
  if (embedding.count_whole() == 0)
    throw InputError(
        "{}: every vector has a missing value; lower --dimension, or choose other columns", name);
  return embedding;
}

double diameter(const Embedding& one, const Embedding& other, Metric metric) {
  std::vector<double> edges;
  for (Index column = 0; column < one.columns; ++column) {
    for (Index offset = 0; offset <= one.delays.reach(); offset += one.delays.delay) {
      double least = std::numeric_limits<double>::infinity();
      double most = -least;
      for (const Embedding* vectors : {&one, &other}) {
        // In this order of the arguments, a NaN is passed over.
        for (Index row = offset; row < offset + vectors->vectors(); ++row) {
          least = std::min(least, vectors->samples[row * one.columns + column]);
          most = std::max(most, vectors->samples[row * one.columns + column]);
        }
      }
      edges.push_back(std::max(most - least, 0.0));
    }
  }
  const double longest = std::ranges::max(edges);
  if (metric == Metric::maximum || longest == 0 || std::isinf(longest)) return longest;

  // Scaling by a power of two is exact, and keeps the squares in range.
  const int exponent = std::ilogb(longest);
  double sum = 0;
  for (const double edge : edges) {
    const double scaled = std::ldexp(edge, -exponent);
    sum += metric == Metric::euclidean ? scaled * scaled : scaled;
  }
  return std::ldexp(metric == Metric::euclidean ? std::sqrt(sum) : sum, exponent);
}

}  // namespace quadrat::rqa

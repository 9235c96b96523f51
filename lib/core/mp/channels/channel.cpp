#include "core/mp/channels/channel.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/base/memory.hpp"
#include "core/mp/recurrence.hpp"

namespace quadrat::mp {
namespace {

struct UnscaledChannel {
  std::vector<double> samples;
  std::vector<Windows::Kind> kinds;
  double largest;
};

std::vector<UnscaledChannel> read_channels(const Problem& problem, const Series& series,
                                           Range range) {
  std::vector<UnscaledChannel> channels;
  for (const Index column : problem.channel_order) {
    check_cancellation();
    const Series one = series.channel(column);
    std::vector<double> samples = one.samples_of(range);
    std::vector<Windows::Kind> kinds = one.kinds_of(range, samples);
    const double largest = fill_gaps(samples);
    channels.push_back({std::move(samples), std::move(kinds), largest});
  }
  return channels;
}

}  // namespace

Channel::Channel(std::vector<double> samples, std::vector<Windows::Kind> kinds,
                 const Layout& layout, int threads)
    : size(std::ssize(kinds)),
      length_(std::ssize(samples) - size + 1),
      stride_(stride_for(std::ssize(samples) + layout.room + kPadding)),
      first_(layout.number * (layout.is_raw ? kScales : kMeans) * stride_ % 512),
      terms_(large_vector<double>(first_ + (layout.is_raw ? kScales : kMeanErrors + 1) * stride_, 0,
                                  threads)) {
  for (Index i = 0; double& squared : values_of(kSquares)) {
    if (kinds[i] == Windows::Kind::missing) squared = std::numeric_limits<double>::infinity();
    if (kinds[i++] == Windows::Kind::ordinary && !layout.is_raw)
      squared = static_cast<double>(length_);
  }
  if (layout.is_raw) {
    scale(samples, layout.exponent);
    std::ranges::copy(samples, values_of(kSamples).begin());
    std::copy_n(&samples[length_ - 1], size, values_of(kFirstSteps).begin());
    std::copy_n(samples.begin(), size - 1, values_of(kSecondSteps).begin() + 1);
    return;
  }
  const Windows windows(std::move(samples), std::move(kinds), threads);
  std::copy_n(windows.samples.begin(), size + length_ - 1, values_of(kSamples).begin());
  std::copy_n(windows.means.begin(), size, values_of(kMeans).begin());
  std::ranges::copy(windows.mean_errors, values_of(kMeanErrors).begin());
  for (Index i = 0; const auto [df, dg] : steps_of(windows, threads)) {
    values_of(kFirstSteps)[i] = df;
    values_of(kSecondSteps)[i] = dg;
    values_of(kScales)[i] = std::sqrt(length_) * windows.inverse_norms[i];
    // recurrence.cpp derives this bound.
    values_of(kWeights)[i] =
        std::sqrt(2 * square(windows.norms[i]) + 8 * (square(df) + square(dg)));
    ++i;
  }
  for (const Term term : {kSamples, kFirstSteps, kSecondSteps, kWeights, kMeans, kMeanErrors})
    scale(values_of(term), layout.exponent - windows.exponent);
  scale(values_of(kScales), windows.exponent - layout.exponent);
}

std::span<double> Channel::values_of(Term term) {
  return std::span(terms_).subspan(first_ + term * stride_,
                                   term == kSamples ? size + length_ - 1 : size);
}

void Channel::extend(const Channel& tail) {
  const Index added = tail.size - 1;
  size += added;
  for (Index number = 0; number < std::ssize(all_terms()) / stride_; ++number) {
    const auto term = static_cast<Term>(number);
    std::copy_n(tail[term] + (term == kSamples ? length_ : 1), added,
                values_of(term).last(added).begin());
  }
}

Metric::Metric(const Parameters& parameters)
    : window(parameters.window),
      is_raw(parameters.raw),
      power(parameters.power),
      included(std::ssize(parameters.included())),
      is_largest_first(parameters.largest_first),
      margin(is_raw ? 0 : static_cast<double>((window + 8) * window) * Sum::kUnit) {}

double Metric::between(const Channel& a, Index i, const Channel& b, Index j) const {
  Sum sum;
  return settle(a, i, b, j, sum);
}

void Metric::to_ranks(std::span<double> distances) const {
  const std::span ranked = distances.subspan(included);
  std::ranges::sort(ranked);
  if (is_largest_first) std::ranges::reverse(ranked);
}

void Metric::to_levels(std::span<double> distances) const {
  to_ranks(distances);
  double sum = 0;
  for (double count = 1; double& distance : distances) distance = (sum += distance) / count++;
}

double Metric::settle(const Channel& a, Index i, const Channel& b, Index j, Sum& sum) const {
  const double squares = a[Channel::kSquares][i] + b[Channel::kSquares][j];
  if (std::isinf(squares)) return squares;
  if (!is_sharp(a, i, b, j, sum)) return restart(a, i, b, j, sum);
  return root(is_raw ? sum.value
                     : squares - 2 * a[Channel::kScales][i] * b[Channel::kScales][j] * sum.value);
}

ChannelPair::ChannelPair(const Problem& problem, Range rows, Range columns, int threads)
    : metric(problem.parameters), first_row(rows.begin), first_column(columns.begin) {
  const bool is_one_stretch = problem.is_self_join && !overlap(rows, columns).empty();
  if (is_one_stretch) {
    rows = {std::min(rows.begin, columns.begin), std::max(rows.end, columns.end)};
    first_row = first_column = rows.begin;
  }
  std::array read{read_channels(problem, problem.rows, rows),
                  is_one_stretch ? std::vector<UnscaledChannel>()
                                 : read_channels(problem, problem.columns, columns)};
  double largest = 0;
  for (const UnscaledChannel& channel : read | std::views::join)
    largest = std::max(largest, channel.largest);
  if (metric.is_raw) exponent = metric.exponent_for(largest);
  for (const Index side : {0, 1}) {
    for (UnscaledChannel& channel : read[side]) {
      with_error_context((side == 0 ? problem.rows : problem.columns).name, [&] {
        Channels& own = side == 0 ? of_rows : own_columns;
        const Channel::Layout layout{metric.is_raw ? exponent : exponent_for(channel.largest),
                                     metric.is_raw, std::ssize(own)};
        own.emplace_back(std::move(channel.samples), std::move(channel.kinds), layout, threads);
      });
    }
  }
}

void ChannelPair::measure(Index row, Index column, std::span<double> distances) const {
  for (std::size_t c = 0; c < distances.size(); ++c) {
    distances[c] = std::ldexp(
        metric.between(of_rows[c], row - first_row, of_columns()[c], column - first_column),
        -exponent);
  }
}

}  // namespace quadrat::mp

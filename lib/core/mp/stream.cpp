#include "core/mp/stream.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/numbers.hpp"

namespace quadrat::mp {
namespace {

/// Moves the first window on, and the end too.
void set_windows(Neighbours& neighbours, Range windows) {
  const Index dropped = neighbours.place_of(windows.begin);
  neighbours.distances.erase(neighbours.distances.begin(), neighbours.distances.begin() + dropped);
  neighbours.indices.erase(neighbours.indices.begin(), neighbours.indices.begin() + dropped);
  neighbours.windows = windows;
  neighbours.distances.resize(neighbours.place_of(windows.end),
                              std::numeric_limits<double>::infinity());
  neighbours.indices.resize(neighbours.distances.size(), -1);
}

}  // namespace

Stream::Stream(const PartialResult& start, const TableView& series, std::optional<Index> limit)
    : metric_(from_record<Parameters>(start.parameters)), limit_(limit), time_(series.time) {
  const auto parameters = from_record<Parameters>(start.parameters);
  if (!start.is_self_join() || parameters.max_window || parameters.standardise ||
      parameters.missing != Missing::skip || parameters.fraction < 1) {
    throw InputError(
        "a stream takes no against, max_window, standardise, missing or fraction; to use those, "
        "pass the longer series to mp() with the earlier result as 'extend'");
  }
  if (limit && *limit < parameters.window)
    throw InputError("the limit of a stream must be at least its window of {} rows",
                     parameters.window);
  const Problem problem({series}, parameters);
  exclusion_ = problem.exclusion;
  channel_order_ = problem.channel_order;
  left_ = start.pieces[0].of_columns;
  right_ = start.pieces[0].of_rows;
  for (const Index column : channel_order_) {
    const Series one = problem.rows.channel(column);
    Samples& own =
        samples_.emplace_back(Samples{one.read({0, one.rows}), {}, one.flat_tolerance, 0});
    own.filled = own.given;
  }
  rebuild();
}

Range Stream::windows() const {
  const Range all = left_.windows;
  return {limit_ ? std::max(all.begin, all.end - (*limit_ - metric_.window + 1)) : all.begin,
          all.end};
}

Channel Stream::channel_of(Index number, Index first_window, Index room) const {
  const Samples& samples = samples_[number];
  const Index first = first_window - left_.windows.begin;
  return {{samples.filled.begin() + first, samples.filled.end()},
          classify_windows(std::span(samples.given).subspan(first), metric_.window,
                           samples.flat_tolerance, time_, first_window),
          {samples.exponent, metric_.is_raw, number, room},
          1};
}

cpu::ChannelSide Stream::side_of(Neighbours& neighbours) const {
  const Index first = neighbours.windows.begin;
  const int exponent = metric_.is_raw ? samples_[0].exponent : 0;
  const auto last_distance = [&neighbours, first, exponent](Index window, Index level) {
    const Index place = neighbours.place_of(first + window, level, neighbours.depth.ranks - 1);
    return std::ldexp(neighbours.distances[place], exponent);
  };
  cpu::ChannelSide side(
      metric_, channels_, capacity_,
      [=, &neighbours](Index window, Index level, double distance, Index partner) {
        neighbours.offer(first + window, std::ldexp(distance, -exponent), first + partner, level);
        return last_distance(window, level);
      });
  for (Index window = 0; window < neighbours.windows.size(); ++window) {
    for (Index level = 0; level < neighbours.depth.levels; ++level)
      side.set_last_distance(window, level, last_distance(window, level));
  }
  return side;
}

void Stream::rebuild() {
  const Range kept = windows();
  double largest = 0;
  for (Samples& own : samples_) {
    for (std::vector<double>* values : {&own.given, &own.filled})
      values->erase(values->begin(), values->begin() + (kept.begin - left_.windows.begin));
    own.largest = fill_gaps(own.filled);
    largest = std::max(largest, own.largest);
  }
  set_windows(left_, kept);
  set_windows(right_, kept);
  constexpr Index kMinRoom = 1024;
  capacity_ = 2 * kept.size() + kMinRoom;
  channels_.clear();
  for (Samples& own : samples_) {
    if (metric_.is_raw) own.largest = largest;
    own.exponent = metric_.exponent_for(own.largest);
    channels_.push_back(channel_of(std::ssize(channels_), kept.begin, capacity_ - kept.size()));
  }
  kernel_ =
      std::make_unique<Kernel>(Kernel{side_of(left_),
                                      side_of(right_),
                                      cpu::Diagonals(metric_, std::ssize(channels_), capacity_),
                                      {}});
}

void Stream::append_row(std::span<const double> row) {
  // Beyond this, the powers of the scaled samples could overflow.
  constexpr double kMaxGrowth = 0x1p12;
  bool has_room = left_.windows.size() < capacity_;
  for (std::size_t c = 0; c < samples_.size(); ++c) {
    Samples& own = samples_[c];
    const double value = row[channel_order_[c]];
    own.given.push_back(std::isfinite(value) ? value : kMissingValue);
    own.filled.push_back(std::isfinite(value) ? value : own.filled.back());
    has_room &= std::abs(own.filled.back()) <= kMaxGrowth * own.largest;
  }
  for (Neighbours* side : {&left_, &right_})
    set_windows(*side, {side->windows.begin, side->windows.end + 1});
  if (!has_room) rebuild();
  for (Index c = 0; has_room && c < std::ssize(samples_); ++c)
    channels_[c].extend(channel_of(c, left_.windows.end - 2, 0));

  const Index i = left_.windows.size() - 1;
  const Range earlier{windows().begin - left_.windows.begin, i - exclusion_};
  if (earlier.empty()) return;
  auto& [newer, older, diagonals, errors] = *kernel_;
  const Index place = capacity_ - 1 - (i - earlier.begin);
  if (metric_.is_raw || channels_.size() > 1) {
    cpu::advance_row(metric_, newer, i, older, earlier, diagonals, place);
  } else {
    cpu::advance_long_row(metric_, newer, i, older, earlier, diagonals, place, errors);
  }
}

void Stream::append(std::span<const double> values) {
  const std::size_t width = samples_.size();
  if (values.size() % width != 0) throw InputError("give whole rows of {} values", width);
  for (; !values.empty(); values = values.subspan(width)) append_row(values.first(width));
}

}  // namespace quadrat::mp

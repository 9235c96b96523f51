#include "core/mp/shortlist.hpp"

#include <cmath>

#include "core/base/memory.hpp"
#include "core/base/numbers.hpp"
#include "core/base/threads.hpp"
#include "core/mp/float_windows.hpp"

namespace quadrat::mp {
namespace {

/// No distance is greater than 2.
constexpr float kUnbounded = 3;

}  // namespace

Shortlist::Shortlist(Side& side, Range range, const Windows& partners, int threads)
    : bounds(large_vector(side.windows.size() + FloatWindows::kPadding, kSatisfied, threads)),
      favourites(large_vector(std::ssize(side.collector.keys_to_beat), kNoEntry, threads)),
      side_(&side),
      partners_(&partners),
      threads_(threads) {
  for_each_range(range.size(), threads, [&](Range part) {
    for (Index i = range.begin + part.begin; i < range.begin + part.end; ++i) {
      if (side.wants_neighbour(i)) bounds[i] = kUnbounded;
    }
  });
}

float Shortlist::bound_of(Key best) const {
  const double to_beat = Tolerance::to_beat(best);
  if (to_beat <= 0) return kSatisfied;
  const auto window = static_cast<double>(side_->windows.length);
  return std::min(kUnbounded, static_cast<float>(square(to_beat) / (2 * window)));
}

void Shortlist::add(std::span<const Rival> rivals) {
  const std::scoped_lock lock(mutex_);
  rivals_.insert(rivals_.end(), rivals.begin(), rivals.end());
}

std::span<Shortlist::Rival> Shortlist::room_for(Index count) {
  rivals_.resize(rivals_.size() + count);
  return std::span(rivals_).last(count);
}

void Shortlist::confirm(Rival cell) {
  const std::atomic_ref bound(bounds[cell.window]);
  const Index partner = partner_of(cell.entry);
  Collector& collector = side_->collector;
  collector.offer(cell.window,
                  make_key(distance(side_->windows, cell.window, *partners_, partner), partner));
  bound.store(
      std::min(bound.load(std::memory_order_relaxed), bound_of(collector.key_to_beat(cell.window))),
      std::memory_order_relaxed);
}

void Shortlist::take_keys() {
  for_each_range(std::ssize(favourites), threads_, [&](Range part) {
    for (Index i = part.begin; i < part.end; ++i)
      bounds[i] = std::min(bounds[i], bound_of(side_->collector.key_to_beat(i)));
  });
}

bool Shortlist::confirm_rivals(float up_to) {
  std::atomic<bool> has_confirmed = false;
  for_each_range(std::ssize(rivals_), threads_, [&](Range part) {
    for (Rival& rival : std::span(rivals_).subspan(part.begin, part.size())) {
      if (least_of(rival.entry) > up_to && is_within_bound(rival)) continue;
      if (is_within_bound(rival)) {
        confirm(rival);
        if (!has_confirmed) has_confirmed = true;
      }
      rival.entry = kNoEntry;
    }
  });
  std::erase_if(rivals_, [](Rival rival) { return rival.entry == kNoEntry; });
  return has_confirmed;
}

bool Shortlist::review() {
  const bool has_confirmed = confirm_rivals(0);
  return (rivals_.size() > bounds.size() && confirm_rivals(kUnbounded)) || has_confirmed;
}

void Shortlist::confirm_all() {
  confirm_rivals(kUnbounded);
  const double twice_window = 2 * static_cast<double>(side_->windows.length);
  Collector& collector = side_->collector;
  for_each_range(std::ssize(favourites), threads_, [&](Range part) {
    for (Index i = part.begin; i < part.end; ++i) {
      if (!is_within_bound({i, favourites[i]})) continue;
      // Only the favourite can have set a bound below all confirmed cells, so it is the nearest.
      if (bounds[i] < bound_of(collector.key_to_beat(i))) {
        collector.offer(i,
                        make_key(std::sqrt(twice_window * bounds[i]), partner_of(favourites[i])));
      } else {
        confirm({i, favourites[i]});
      }
    }
  });
}

}  // namespace quadrat::mp

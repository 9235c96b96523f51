#include "core/mp/shortlist.hpp"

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
    : bounds(large_vector(side.windows.size() + FloatWindows::kPadding, kSatisfied)),
      favourites(large_vector(std::ssize(side.collector.keys_to_beat), kNoEntry)),
      side_(&side),
      partners_(&partners),
      threads_(threads) {
  for_each_range(range.size(), threads, [&](Range part) {
    for (Index i = range.begin + part.begin; i < range.begin + part.end; ++i) {
      if (side.wants_neighbour(i)) bounds[i] = bound_of(side.collector.key_to_beat(i));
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
  if (!(least_of(cell.entry) <= bound.load(std::memory_order_relaxed))) return;
  const Index partner = static_cast<std::uint32_t>(cell.entry);
  Collector& collector = side_->collector;
  collector.offer(cell.window,
                  make_key(distance(side_->windows, cell.window, *partners_, partner), partner));
  bound.store(std::min(bound.load(std::memory_order_relaxed),
                       bound_of(collector.key_to_beat(cell.window))),
              std::memory_order_relaxed);
}

void Shortlist::confirm_rivals(float up_to) {
  const auto is_due = [&](Rival rival) { return least_of(rival.entry) <= up_to; };
  for_each_range(std::ssize(rivals_), threads_, [&](Range part) {
    for (const Rival rival : std::span(rivals_).subspan(part.begin, part.size())) {
      if (is_due(rival)) confirm(rival);
    }
  });
  std::erase_if(rivals_, is_due);
}

bool Shortlist::review() {
  std::erase_if(rivals_, [&](Rival rival) { return least_of(rival.entry) > bounds[rival.window]; });
  const std::size_t before = rivals_.size();
  confirm_rivals(before > 2 * bounds.size() ? kUnbounded : 0);
  return rivals_.size() < before;
}

void Shortlist::confirm_all() {
  for_each_range(std::ssize(favourites), threads_, [&](Range part) {
    for (Index i = part.begin; i < part.end; ++i) confirm({i, favourites[i]});
  });
  confirm_rivals(kUnbounded);
}

}  // namespace quadrat::mp

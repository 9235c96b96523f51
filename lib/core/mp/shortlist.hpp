#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <span>
#include <vector>

#include "core/mp/recurrence.hpp"

namespace quadrat::mp {

/// Holds the cells that a screen in float32 could not rule out as a window's nearest, until their
/// distances are computed from the samples. kernels/mp/shortlist.cl does the same on a device.
///
/// Distances are 1 - correlation here, and a screen knows each only to lie in an interval. A window
/// keeps the least upper end so far as its bound, and the cell with the least lower end as its
/// favourite. Any other cell whose lower end is within the bound is a rival, which is rare.
class Shortlist : Noncopyable {
 public:
  /// A cell as one number: the bits of its lower end above its partner.
  using Entry = std::uint64_t;
  struct Rival {
    Index window;
    Entry entry;
  };

  static constexpr Entry kNoEntry = ~Entry{0};
  /// This is the bound of a window that wants no neighbour, or no nearer one.
  static constexpr float kSatisfied = -1;

  /// Only the windows in `range` want neighbours, and they find them among `partners`.
  Shortlist(Side& side, Range range, const Windows& partners, int threads);

  /// Any threads may offer at once. One may then undo another's bound, which costs only time.
  void offer(Index window, Index partner, float least, float most, std::vector<Rival>& rivals) {
    const std::atomic_ref shared_bound(bounds[window]);
    float bound = shared_bound.load(std::memory_order_relaxed);
    least = std::max(0.0F, least);
    if (least > bound) return;
    if (most < bound) shared_bound.store(bound = most, std::memory_order_relaxed);

    const Entry entry = (Entry{std::bit_cast<std::uint32_t>(least)} << 32) | partner;
    const std::atomic_ref favourite(favourites[window]);
    Entry other = favourite.load(std::memory_order_relaxed);
    while (entry < other &&
           !favourite.compare_exchange_weak(other, entry, std::memory_order_relaxed)) {
    }
    if (const Entry loser = std::max(entry, other); least_of(loser) <= bound)
      rivals.push_back({window, loser});
  }
  void add(std::span<const Rival> rivals);
  /// Returns places for more rivals, which the caller must fill. This is for one thread alone.
  std::span<Rival> room_for(Index count);

  /// Lowers the bounds to what the collector has found.
  void take_keys();
  /// Drops the rivals that have been beaten. The others can wait, unless they are many or may be
  /// exact repeats, whose ties end only once one is confirmed. Returns whether a bound has changed.
  bool review();
  /// Hands all that are left to the collector.
  void confirm_all();

  /// Vector code reads these while other threads lower them. Any value that it gets is a bound.
  std::vector<float> bounds;
  std::vector<Entry> favourites;

 private:
  /// It is NaN for kNoEntry.
  static float least_of(Entry entry) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(entry >> 32));
  }

  static Index partner_of(Entry entry) { return static_cast<std::uint32_t>(entry); }
  bool is_within_bound(Rival cell) {
    return least_of(cell.entry) <=
           std::atomic_ref(bounds[cell.window]).load(std::memory_order_relaxed);
  }

  [[nodiscard]] float bound_of(Key best) const;
  void confirm(Rival cell);
  /// Returns whether it confirmed any.
  bool confirm_rivals(float up_to);

  Side* side_;
  const Windows* partners_;
  int threads_;
  std::mutex mutex_;
  std::vector<Rival> rivals_;
};

}  // namespace quadrat::mp

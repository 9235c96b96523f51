#include "core/dtw/screen.hpp"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "core/base/threads.hpp"
#include "core/dtw/cpu/segment.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dtw/cpu/engine.cpp"
#include <hwy/foreach_target.h>

#include "core/dtw/cpu/warp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {
namespace {

using dtw::Block;
using dtw::Hit;
using dtw::PruningCounts;

/// The least cost of a path from a corner of the matrix out of the square there.
HWY_INLINE Floats corner_cost(const Lanes& windows, const Screen::Term* terms, Index corner,
                              Index step) {
  constexpr Index kEdge = Screen::kCorner;
  std::array<Floats, kEdge> costs;
  Floats least = all(kNever);
  for (Index i = 0; i < kEdge; ++i) {
    const Floats value = windows[corner + i * step];
    Floats diagonal = all(0);
    for (Index j = 0; j < kEdge; ++j) {
      Floats before = i + j == 0 ? all(0) : costs[std::max<Index>(j - 1, 0)];
      if (i > 0 && j > 0) before = hn::Min(before, hn::Min(diagonal, costs[j]));
      if (i > 0) diagonal = costs[j];
      costs[j] = add_square(hn::Sub(value, all(terms[corner + j * step].value)), before);
      if (i == kEdge - 1 || j == kEdge - 1) least = hn::Min(least, costs[j]);
    }
  }
  return least;
}

/// LB_Keogh's term with the envelope around the query.
struct AroundQuery {
  HWY_INLINE Floats operator()(const Lanes& windows, const Screen::Term& term) const {
    return excess(windows[term.position], all(term.lower), all(term.upper));
  }
};

/// Does the same with the envelope around the segment, which holds each window's own.
struct AroundWindow {
  HWY_INLINE Floats operator()(const Lanes& windows, const Screen::Term& term) const {
    const Index place = windows.first + term.position;
    return excess(all(term.value), windows.normalised(lower + place),
                  windows.normalised(upper + place));
  }

  const float* lower;
  const float* upper;
};

/// Adds terms to `sum` until it is above the limit in every lane.
template <class Gap>
HWY_INLINE Floats add_terms(Floats sum, const Lanes& windows, std::span<const Screen::Term> terms,
                            Floats limit, const Gap& gap) {
  constexpr std::size_t kBetweenTests = 8;
  for (; terms.size() >= kBetweenTests; terms = terms.subspan(kBetweenTests)) {
    std::array<Floats, 2> parts{all(0), all(0)};
    for (std::size_t i = 0; i < kBetweenTests; ++i)
      parts[i % 2] = add_square(gap(windows, terms[i]), parts[i % 2]);
    sum = hn::Add(sum, hn::Add(parts[0], parts[1]));
    if (!any_within(sum, limit)) return sum;
  }
  for (const Screen::Term& term : terms) sum = add_square(gap(windows, term), sum);
  return sum;
}

/// Each stage takes the windows that the one before has left, a vector from each survivor on.
class Cascade final : public dtw::Engine {
 public:
  explicit Cascade(Screen& screen)
      : screen_(screen),
        segment_(screen),
        size_(screen.query.size()),
        corners_(size_ + Block::kPadding),
        heads_(corners_.size()),
        bounds_(corners_.size()),
        lower_(2 * (size_ + screen.query.band) + Block::kPadding),
        upper_(lower_.size()),
        row_(hwy::AllocateAligned<float>((size_ + 1) * kWindows)) {}

  void search(const Block& block, dtw::MatchCollector& matches, PruningCounts& pruning) override {
    if (screen_.handle_if_flat(block, matches, pruning)) return;
    hits_.clear();
    segment_.begin_block(block);
    for (Index first = 0; first < block.windows.size(); first += size_) {
      check_cancellation();
      const Index windows = std::min(size_, block.windows.size() - first);
      segment_.load(block.samples.subspan(first, windows + size_ - 1));
      for (const Index window : segment_.extreme) hits_.push_back({first + window, Hit::kUnknown});
      pruning.skipped += std::ssize(segment_.missing);
      pruning.completed += std::ssize(segment_.extreme);
      screen_segment(block, first, pruning);
    }
    screen_.confirm(block, hits_, matches);
  }

 private:
  void screen_segment(const Block& block, Index first, PruningCounts& pruning) {
    limit_ = screen_.limit();
    Index left = segment_.windows - std::ssize(segment_.missing) - std::ssize(segment_.extreme);
    bound_by_corners();
    if (!any_survive(left, pruning.corners)) return;
    bound_by_query_envelope();
    if (!any_survive(left, pruning.query_envelope)) return;
    bound_by_window_envelope();
    if (!any_survive(left, pruning.window_envelope)) return;
    const Index completed = warp_survivors(block, first);
    pruning.completed += completed;
    pruning.abandoned += left - completed;
  }

  /// Counts the windows that a stage has pruned, and lists the vectors that hold the others.
  bool any_survive(Index& left, Index& pruned) {
    const Floats limit = all(limit_);
    pruned += left;
    left = 0;
    vectors_.clear();
    Index covered = 0;
    for (Index i = 0; i < segment_.windows; i += kWindows) {
      std::uint64_t survivors = bits_of(kTag, hn::Le(hn::LoadU(kTag, &bounds_[i]), limit));
      if (survivors == 0) continue;
      left += std::popcount(survivors);
      survivors &= ~std::uint64_t{0} << std::max<Index>(covered - i, 0);
      if (survivors == 0) continue;
      vectors_.push_back(i + std::countr_zero(survivors));
      covered = vectors_.back() + kWindows;
    }
    pruned -= left;
    return left > 0;
  }

  void bound_by_corners() {
    const Screen::Term* const terms = screen_.terms.data();
    if (screen_.corner == 0) std::ranges::fill(bounds_, 0.0F);
    for (Index i = 0; screen_.corner > 0 && i < segment_.windows; i += kWindows) {
      const Lanes windows(segment_, i);
      const Floats head = corner_cost(windows, terms, 0, 1);
      const Floats both = hn::Add(head, corner_cost(windows, terms, size_ - 1, -1));
      hn::StoreU(head, kTag, &heads_[i]);
      hn::StoreU(both, kTag, &bounds_[i]);
    }
    std::fill_n(&bounds_[segment_.windows], kWindows, kNever);
    for (const Index window : segment_.missing) bounds_[window] = kNever;
    for (const Index window : segment_.extreme) bounds_[window] = kNever;
  }

  void bound_by_query_envelope() {
    for (const Index i : vectors_) {
      const Floats corners = hn::LoadU(kTag, &bounds_[i]);
      hn::StoreU(corners, kTag, &corners_[i]);
      hn::StoreU(
          add_terms(corners, Lanes(segment_, i), screen_.ranked_terms, all(limit_), AroundQuery()),
          kTag, &bounds_[i]);
    }
  }

  /// The extremes of ever wider stretches, from those of half their width.
  void find_envelope(Range windows) {
    const Index band = screen_.query.band;
    const Range wanted{windows.begin, std::min(windows.end, segment_.windows) + size_ - 1};
    const float* const values = segment_.values.data();
    for (float* const extremes : {lower_.data(), upper_.data()}) {
      std::fill_n(extremes + wanted.begin, band, values[wanted.begin]);
      std::copy_n(values + wanted.begin, wanted.size(), extremes + wanted.begin + band);
      std::fill_n(extremes + wanted.end + band, band, values[wanted.end - 1]);
    }
    float* const lower = lower_.data();
    float* const upper = upper_.data();
    for (Index width = 1; width <= 2 * band;) {
      const Index step = std::min(width, 2 * band + 1 - width);
      width += step;
      for (Index i = wanted.begin; i < wanted.end + 2 * band + 1 - width; i += kWindows) {
        hn::StoreU(hn::Min(hn::LoadU(kTag, lower + i), hn::LoadU(kTag, lower + i + step)), kTag,
                   lower + i);
        hn::StoreU(hn::Max(hn::LoadU(kTag, upper + i), hn::LoadU(kTag, upper + i + step)), kTag,
                   upper + i);
      }
    }
  }

  void bound_by_window_envelope() {
    find_envelope({vectors_.front(), vectors_.back() + kWindows});
    const Floats limit = all(limit_);
    for (const Index i : vectors_) {
      const Floats bound = hn::LoadU(kTag, &bounds_[i]);
      const Floats corners =
          hn::IfThenElse(hn::Le(bound, limit), hn::LoadU(kTag, &corners_[i]), all(kNever));
      const Floats other = add_terms(corners, Lanes(segment_, i), screen_.ranked_terms, limit,
                                     AroundWindow{lower_.data(), upper_.data()});
      hn::StoreU(hn::IfThenElse(hn::Le(other, limit), bound, all(kNever)), kTag, &bounds_[i]);
    }
  }

  /// Returns the number of hits.
  Index warp_survivors(const Block& block, Index first) {
    const Index before = std::ssize(hits_);
    for (const Index i : vectors_) {
      const Floats bound = hn::LoadU(kTag, &bounds_[i]);
      const Floats limits = hn::IfThenElse(hn::Le(bound, all(limit_)), all(limit_), all(-kNever));
      const Floats rest = hn::Sub(bound, hn::LoadU(kTag, &heads_[i]));
      const Floats costs = warp(screen_, Lanes(segment_, i), limits, rest, row_.get() + kWindows);
      std::array<float, kWindows> cost{};
      hn::StoreU(costs, kTag, cost.data());
      for (auto lanes = bits_of(kTag, hn::Le(costs, limits)); lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        hits_.push_back({first + i + lane, cost[lane]});
        screen_.learn(block, hits_.back());
        limit_ = screen_.limit();
      }
    }
    return std::ssize(hits_) - before;
  }

  Screen& screen_;
  dtw::cpu::Segment segment_;
  Index size_;
  float limit_ = 0;
  /// These have for each window: the bound from both corners, from the first, and the best so far.
  std::vector<float> corners_;
  std::vector<float> heads_;
  std::vector<float> bounds_;
  /// The first windows of the vectors that hold all survivors.
  std::vector<Index> vectors_;
  std::vector<float> lower_;
  std::vector<float> upper_;
  hwy::AlignedFreeUniquePtr<float[]> row_;  // NOLINT(modernize-avoid-c-arrays): Highway's type
  std::vector<Hit> hits_;
};

std::unique_ptr<dtw::Engine> make_cascade(Screen& screen) {
  return std::make_unique<Cascade>(screen);
}

}  // namespace
}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat {

HWY_EXPORT(make_cascade);

std::unique_ptr<dtw::Engine> dtw::cpu::make_engine(Screen& screen) {
  return HWY_DYNAMIC_DISPATCH(make_cascade)(screen);
}

}  // namespace quadrat
#endif

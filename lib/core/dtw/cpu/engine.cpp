#include "core/dtw/screen.hpp"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <utility>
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
template <class Lanes>
HWY_INLINE Floats corner_cost(const Lanes& windows, const Screen::Term* terms, Index corner,
                              Index step) {
  constexpr Index kEdge = Screen::kCorner;
  const Index channels = windows.channels();
  const auto gap = [&](const OneChannel& own, Index c, Index i, Index j) {
    return hn::Sub(own.at(corner + i * step), all(terms[(corner + j * step) * channels + c].value));
  };
  std::array<Floats, kEdge * kEdge> cells{};
  for (Index c = 0; !Lanes::kIsSingle && c < channels; ++c) {
    const OneChannel own = windows.channel(c);
    for (Index k = 0; k < kEdge * kEdge; ++k)
      cells[k] = add_square(gap(own, c, k / kEdge, k % kEdge), cells[k]);
  }
  std::array<Floats, kEdge> costs;
  Floats least = all(kNever);
  for (Index i = 0; i < kEdge; ++i) {
    Floats diagonal = all(0);
    for (Index j = 0; j < kEdge; ++j) {
      Floats cost = i + j == 0 ? all(0) : costs[std::max<Index>(j - 1, 0)];
      if (i > 0 && j > 0) cost = hn::Min(cost, hn::Min(diagonal, costs[j]));
      if (i > 0) diagonal = costs[j];
      costs[j] = Lanes::kIsSingle ? add_square(gap(windows.channel(0), 0, i, j), cost)
                                  : hn::Add(cells[i * kEdge + j], cost);
      if (i == kEdge - 1 || j == kEdge - 1) least = hn::Min(least, costs[j]);
    }
  }
  return least;
}

/// LB_Keogh's term with the envelope around the query.
struct AroundQuery {
  HWY_INLINE Floats operator()(const OneChannel& windows, Index, const Screen::Term& term) const {
    return excess(windows.at(term.position), all(term.lower), all(term.upper));
  }
};

/// Does the same with the envelope around the segment, which holds each window's own.
struct AroundWindow {
  HWY_INLINE Floats operator()(const OneChannel& windows, Index channel,
                               const Screen::Term& term) const {
    const Index place = channel * stride + windows.first + term.position;
    return excess(all(term.value), windows.normalised(lower + place),
                  windows.normalised(upper + place));
  }

  const float* lower;
  const float* upper;
  Index stride;
};

/// Adds terms to `sum` until it is above the limit in every lane.
template <class Lanes, class Gap>
HWY_INLINE Floats add_terms(Floats sum, const Lanes& windows, std::span<const Screen::Term> terms,
                            Floats limit, const Gap& gap) {
  constexpr Index kBetweenTests = 8;
  const Index channels = windows.channels();
  const Index batch = kBetweenTests * channels;
  for (; std::ssize(terms) >= batch; terms = terms.subspan(batch)) {
    for (Index c = 0; c < channels; ++c) {
      const OneChannel own = windows.channel(c);
      std::array<Floats, 2> parts{all(0), all(0)};
      for (Index i = 0; i < kBetweenTests; ++i)
        parts[i % 2] = add_square(gap(own, c, terms[i * channels + c]), parts[i % 2]);
      sum = hn::Add(sum, hn::Add(parts[0], parts[1]));
    }
    if (!any_within(sum, limit)) return sum;
  }
  for (const Screen::Term& term : terms)
    sum = add_square(gap(windows.channel(term.channel), term.channel, term), sum);
  return sum;
}

void unite(std::vector<Index>& known, const std::vector<Index>& more) {
  if (!more.empty())
    std::ranges::set_union(std::exchange(known, {}), more, std::back_inserter(known));
}

/// Searches for a group of queries, which share the work on each segment. Each stage takes the
/// windows that the one before has left, a vector from each survivor on.
template <class Lanes>
class Cascade {
 public:
  explicit Cascade(const dtw::ScreenGroup& group)
      : group_(group),
        size_(group[0]->query.size()),
        corners_(size_ + Block::kPadding),
        heads_(corners_.size()),
        bounds_(corners_.size()),
        envelope_stride_(2 * (size_ + group[0]->query.band) + Block::kPadding),
        lower_(envelope_stride_ * group[0]->query.channels()),
        upper_(lower_.size()),
        row_(hwy::AllocateAligned<float>((size_ + 1) * kWindows)),
        hits_(group.size()) {
    for (Index c = 0; c < group[0]->query.channels(); ++c) segments_.emplace_back(*group[0], c);
  }

  /// `channels` has where the block's samples of each channel begin.
  void search(const Block& whole, std::span<const double* const> channels,
              dtw::MatchCollector& matches, PruningCounts& pruning) {
    const Block block = whole.for_query(group_[0]->query);
    if (block.windows.empty() || dtw::handle_if_flat(group_, block, matches, pruning)) return;
    for (std::size_t c = 0; c < channels.size(); ++c)
      segments_[c].begin_block({channels[c], channels[c] + block.windows.size() + size_ - 1});
    for (Index first = 0; first < block.windows.size(); first += size_) {
      check_cancellation();
      load(channels, {first, std::min(first + size_, block.windows.size())});
      for (std::size_t member = 0; member < group_.size(); ++member) {
        for (const Index window : extreme_)
          hits_[member].push_back({first + window, Hit::kUnknown});
        pruning.skipped += std::ssize(missing_);
        pruning.completed += std::ssize(extreme_);
        screen_ = group_[member];
        screen_segment(block, first, hits_[member], pruning);
      }
    }
    for (std::size_t member = 0; member < group_.size(); ++member) {
      group_[member]->confirm(block, hits_[member], matches);
      hits_[member].clear();
    }
  }

 private:
  void load(std::span<const double* const> channels, Range windows) {
    windows_ = windows.size();
    missing_.clear();
    extreme_.clear();
    for (std::size_t c = 0; c < channels.size(); ++c) {
      dtw::cpu::Segment& segment = segments_[c];
      segment.load({channels[c] + windows.begin, channels[c] + windows.end + size_ - 1});
      unite(missing_, segment.missing);
      unite(extreme_, segment.extreme);
    }
    std::erase_if(extreme_,
                  [&](Index window) { return std::ranges::binary_search(missing_, window); });
  }

  void screen_segment(const Block& block, Index first, std::vector<Hit>& hits,
                      PruningCounts& pruning) {
    limit_ = screen_->limit();
    Index left = windows_ - std::ssize(missing_) - std::ssize(extreme_);
    bound_by_corners();
    if (!any_survive(left, pruning.corners)) return;
    bound_by_query_envelope();
    if (!any_survive(left, pruning.query_envelope)) return;
    bound_by_window_envelope();
    if (!any_survive(left, pruning.window_envelope)) return;
    const Index completed = warp_survivors(block, first, hits);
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
    for (Index i = 0; i < windows_; i += kWindows) {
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
    const Screen::Term* const terms = screen_->terms.data();
    if (screen_->corner == 0) std::ranges::fill(bounds_, 0.0F);
    for (Index i = 0; screen_->corner > 0 && i < windows_; i += kWindows) {
      const Lanes windows(segments_, i);
      const Floats head = corner_cost(windows, terms, 0, 1);
      const Floats both = hn::Add(head, corner_cost(windows, terms, size_ - 1, -1));
      hn::StoreU(head, kTag, &heads_[i]);
      hn::StoreU(both, kTag, &bounds_[i]);
    }
    std::fill_n(&bounds_[windows_], kWindows, kNever);
    for (const Index window : missing_) bounds_[window] = kNever;
    for (const Index window : extreme_) bounds_[window] = kNever;
  }

  void bound_by_query_envelope() {
    for (const Index i : vectors_) {
      const Floats corners = hn::LoadU(kTag, &bounds_[i]);
      hn::StoreU(corners, kTag, &corners_[i]);
      hn::StoreU(add_terms(corners, Lanes(segments_, i), screen_->ranked_terms, all(limit_),
                           AroundQuery()),
                 kTag, &bounds_[i]);
    }
  }

  /// The extremes of ever wider stretches, from those of half their width.
  void find_envelope(Range windows, Index channel) {
    const Index band = screen_->query.band;
    const Range wanted{windows.begin, std::min(windows.end, windows_) + size_ - 1};
    const float* const values = segments_[channel].values.data();
    float* const lower = &lower_[channel * envelope_stride_];
    float* const upper = &upper_[channel * envelope_stride_];
    for (float* const extremes : {lower, upper}) {
      std::fill_n(extremes + wanted.begin, band, values[wanted.begin]);
      std::copy_n(values + wanted.begin, wanted.size(), extremes + wanted.begin + band);
      std::fill_n(extremes + wanted.end + band, band, values[wanted.end - 1]);
    }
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
    for (Index c = 0; c < std::ssize(segments_); ++c)
      find_envelope({vectors_.front(), vectors_.back() + kWindows}, c);
    const Floats limit = all(limit_);
    for (const Index i : vectors_) {
      const Floats bound = hn::LoadU(kTag, &bounds_[i]);
      const Floats corners =
          hn::IfThenElse(hn::Le(bound, limit), hn::LoadU(kTag, &corners_[i]), all(kNever));
      const Floats other = add_terms(corners, Lanes(segments_, i), screen_->ranked_terms, limit,
                                     AroundWindow{lower_.data(), upper_.data(), envelope_stride_});
      hn::StoreU(hn::IfThenElse(hn::Le(other, limit), bound, all(kNever)), kTag, &bounds_[i]);
    }
  }

  /// Returns the number of hits.
  Index warp_survivors(const Block& block, Index first, std::vector<Hit>& hits) {
    const Index before = std::ssize(hits);
    for (const Index i : vectors_) {
      const Floats bound = hn::LoadU(kTag, &bounds_[i]);
      const Floats limits = hn::IfThenElse(hn::Le(bound, all(limit_)), all(limit_), all(-kNever));
      const Floats rest = hn::Sub(bound, hn::LoadU(kTag, &heads_[i]));
      const Floats costs = warp(*screen_, Lanes(segments_, i), limits, rest, row_.get() + kWindows);
      std::array<float, kWindows> cost{};
      hn::StoreU(costs, kTag, cost.data());
      for (auto lanes = bits_of(kTag, hn::Le(costs, limits)); lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        hits.push_back({first + i + lane, cost[lane]});
        screen_->learn(block, hits.back());
        limit_ = screen_->limit();
      }
    }
    return std::ssize(hits) - before;
  }

  const dtw::ScreenGroup& group_;
  /// This is the member whose turn it is.
  const Screen* screen_ = nullptr;
  Index size_;
  /// There is one for each channel. They have so many windows, of which these cannot be screened.
  std::vector<dtw::cpu::Segment> segments_;
  Index windows_ = 0;
  std::vector<Index> missing_;
  std::vector<Index> extreme_;
  float limit_ = 0;
  /// These have for each window: the bound from both corners, from the first, and the best so far.
  std::vector<float> corners_;
  std::vector<float> heads_;
  std::vector<float> bounds_;
  /// The first windows of the vectors that hold all survivors.
  std::vector<Index> vectors_;
  Index envelope_stride_;
  std::vector<float> lower_;
  std::vector<float> upper_;
  hwy::AlignedFreeUniquePtr<float[]> row_;  // NOLINT(modernize-avoid-c-arrays): Highway's type
  /// These are by member of the group.
  std::vector<std::vector<Hit>> hits_;
};

template <class Lanes>
class Cascades final : public dtw::Engine {
 public:
  explicit Cascades(std::span<const dtw::ScreenGroup> groups)
      : cascades_(groups.begin(), groups.end()), starts_(groups[0][0]->query.channels()) {}

  void search(const Block& block, dtw::MatchCollector& matches, PruningCounts& pruning) override {
    const Index channels = std::ssize(starts_);
    const Index rows = std::ssize(block.samples) / channels;
    starts_[0] = block.samples.data();
    if (channels > 1) {
      by_channel_.resize(block.samples.size() + Block::kPadding);
      for (Index c = 0; c < channels; ++c) starts_[c] = &by_channel_[c * rows];
      for (Index row = 0; row < rows; ++row) {
        for (Index c = 0; c < channels; ++c)
          by_channel_[c * rows + row] = block.samples[row * channels + c];
      }
    }
    for (Cascade<Lanes>& cascade : cascades_) cascade.search(block, starts_, matches, pruning);
  }

 private:
  std::vector<Cascade<Lanes>> cascades_;
  std::vector<const double*> starts_;
  std::vector<double> by_channel_;
};

std::unique_ptr<dtw::Engine> make_cascade(std::span<const dtw::ScreenGroup> groups) {
  if (groups[0][0]->query.channels() == 1) return std::make_unique<Cascades<OneChannel>>(groups);
  return std::make_unique<Cascades<AnyChannels>>(groups);
}

}  // namespace
}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat {

HWY_EXPORT(make_cascade);

std::unique_ptr<dtw::Engine> dtw::cpu::make_engine(std::span<const ScreenGroup> groups) {
  return HWY_DYNAMIC_DISPATCH(make_cascade)(groups);
}

}  // namespace quadrat
#endif

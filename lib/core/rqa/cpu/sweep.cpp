#include "core/rqa/cpu/sweep.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "core/base/threads.hpp"

namespace quadrat::rqa::cpu {
namespace {

using Indices = Visitor::Indices;

Indices piece_of(Indices whole, Index first, Index most) {
  return whole.subspan(first, std::min(most, std::ssize(whole) - first));
}

/// Goes down the k-d tree. Each node keeps those of its parent's rows that are near its own box.
class Descent {
 public:
  Descent(const AnyComparison& comparison, Visitor& visitor)
      : comparison_(&comparison), visitor_(&visitor), gathered_(comparison) {}

  /// Divides the columns into children of the given size. Returns how many cells it has shown.
  Index descend(Indices columns, Index child_size, Indices rows) {
    std::vector<Box> boxes;
    for (Index first = 0; first < std::ssize(columns); first += child_size)
      boxes.emplace_back(*comparison_, piece_of(columns, first, child_size));
    const Index pieces = ceil_div(std::ssize(rows), GatheredRows::kMaxRows);
    std::vector<GatheredRows::Words> near(boxes.size() * pieces);
    for (Index piece = 0; piece < pieces; ++piece) {
      const Indices some = piece_of(rows, piece * GatheredRows::kMaxRows, GatheredRows::kMaxRows);
      gathered_.gather(some, 0);
      const GatheredRows::Words all = GatheredRows::first_rows(std::ssize(some));
      for (Index child = 0; child < std::ssize(boxes); ++child)
        near[child * pieces + piece] = gathered_.near_to(boxes[child], all);
    }

    Index cells = 0;
    std::vector<std::int32_t> kept;
    for (Index child = 0; child < std::ssize(boxes); ++child) {
      kept.clear();
      for (Index piece = 0; piece < pieces; ++piece) {
        const std::int32_t* some = &rows[piece * GatheredRows::kMaxRows];
        for_each_bit(near[child * pieces + piece], [&](Index place) { kept.push_back(some[place]); });
      }
      const Indices own = piece_of(columns, child * child_size, child_size);
      cells += child_size == kGroupColumns
                   ? show(own, kept)
                   : descend(own, std::max(child_size / kChildren, kGroupColumns), kept);
    }
    return cells;
  }

 private:
  /// The rows are gathered once for all children.
  static constexpr Index kChildren = 8;

  Index show(Indices columns, Indices rows) {
    for (Index first = 0; first < std::ssize(rows); first += GatheredRows::kMaxRows) {
      check_cancellation();
      visitor_->visit(columns, piece_of(rows, first, GatheredRows::kMaxRows));
    }
    visitor_->end(columns);
    return std::ssize(columns) * std::ssize(rows);
  }

  const AnyComparison* comparison_;
  Visitor* visitor_;
  GatheredRows gathered_;
};

}  // namespace

Candidates::Candidates(const Criteria& criteria, Index lag) : criteria_(&criteria), lag_(lag) {
  for (const Criterion& criterion : criteria) gathered_.emplace_back(criterion.comparison);
}

void Candidates::assign(std::span<const std::int32_t> rows) {
  for (GatheredRows& gathered : gathered_) gathered.gather(rows, lag_);
  all_ = GatheredRows::first_rows(std::ssize(rows));
  follows_ = {};
  for (std::size_t k = 1; k < rows.size() && lag_ == 0; ++k)
    follows_[k / kWordBits] |= static_cast<Word>(rows[k] == rows[k - 1] + 1) << (k % kWordBits);
}

Candidates::Words Candidates::recurrences(Index column, Words wanted) const {
  for (std::size_t k = 0; k < gathered_.size(); ++k) {
    const auto& [comparison, effect] = (*criteria_)[k];
    const double threshold = std::visit(
        [&](const auto& typed) -> double { return typed.threshold_of(column - lag_); }, comparison);
    const Words passing = gathered_[k].nearer_than(threshold, column - lag_, wanted);
    for (std::size_t word = 0; word < wanted.size(); ++word)
      wanted[word] = effect == Effect::must_fail ? wanted[word] & ~passing[word] : passing[word];
  }
  return wanted;
}

Index sweep(const AnyComparison& comparison, Range rows, std::span<const std::int32_t> order,
            std::span<Visitor* const> visitors, Progress& progress) {
  std::vector<std::int32_t> all_rows(rows.size());
  std::iota(all_rows.begin(), all_rows.end(), rows.begin);
  // Each node that a thread takes has to look at all rows.
  const auto share = static_cast<std::size_t>(std::ssize(order) / (8 * std::ssize(visitors)));
  const Index node = std::max(static_cast<Index>(std::bit_floor(share)), kGroupColumns);
  std::atomic<Index> cells = 0;
  for_each_item(ceil_div(std::ssize(order), node), static_cast<int>(visitors.size()),
                [&](int worker, Index number) {
                  const Indices columns = piece_of(order, number * node, node);
                  cells += Descent(comparison, *visitors[worker]).descend(columns, node, all_rows);
                  progress.advance(std::ssize(columns) * rows.size());
                });
  return cells;
}

}  // namespace quadrat::rqa::cpu

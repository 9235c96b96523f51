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
  Descent(const AnyComparison& comparison, Indices columns, Visitor& visitor)
      : columns_(columns), visitor_(&visitor), gathered_(comparison) {
    for (Index first = 0; first < std::ssize(columns); first += kGroupColumns)
      leaves_.emplace_back(comparison, piece_of(columns, first, kGroupColumns));
  }

  /// Returns how many cells it has shown.
  Index run(Indices rows) {
    return descend({0, std::ssize(leaves_)}, static_cast<Index>(std::bit_ceil(leaves_.size())),
                   rows);
  }

 private:
  /// The rows are gathered once for all children.
  static constexpr Index kChildren = 8;

  /// Divides the leaves of a node among children that have so many each.
  Index descend(Range node, Index child_leaves, Indices rows) {
    std::vector<Box> boxes;
    for (Index leaf = node.begin; leaf < node.end; ++leaf)
      leaf % child_leaves == 0 ? boxes.push_back(leaves_[leaf]) : boxes.back().add(leaves_[leaf]);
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
        for_each_bit(near[child * pieces + piece],
                     [&](Index place) { kept.push_back(some[place]); });
      }
      const Index first = node.begin + child * child_leaves;
      cells += child_leaves == 1
                   ? show(piece_of(columns_, first * kGroupColumns, kGroupColumns), kept)
                   : descend(overlap(node, {first, first + child_leaves}),
                             std::max<Index>(child_leaves / kChildren, 1), kept);
    }
    return cells;
  }

  Index show(Indices columns, Indices rows) {
    for (Index first = 0; first < std::ssize(rows); first += GatheredRows::kMaxRows) {
      check_cancellation();
      visitor_->visit(columns, piece_of(rows, first, GatheredRows::kMaxRows));
    }
    visitor_->end(columns);
    return std::ssize(columns) * std::ssize(rows);
  }

  Indices columns_;
  std::vector<Box> leaves_;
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
                  cells += Descent(comparison, columns, *visitors[worker]).run(all_rows);
                  progress.advance(std::ssize(columns) * rows.size());
                });
  return cells;
}

}  // namespace quadrat::rqa::cpu

#include "core/mp/cpu/strip.hpp"
#include "core/base/threads.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <span>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mp/cpu/strip.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::mp::cpu::HWY_NAMESPACE {
namespace {

using namespace quadrat::HWY_NAMESPACE;

using Tag = hn::ScalableTag<double>;
using Vector = hn::Vec<Tag>;
constexpr Index kWidth = kLanes<double>;
/// A band is the neighbouring diagonals whose covariances stay in registers.
constexpr Index kBandVectors = 8;
constexpr Index kBand = kBandVectors * kWidth;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The rows or columns of a chunk, from window `first` on.
class ChunkSide {
 public:
  ChunkSide(Side& side, Candidates& candidates, const Tolerance& tolerance)
      : side_(&side), candidates_(&candidates), tolerance_(tolerance) {}

  /// Windows that are not `inside` can be nobody's neighbour.
  void load(Range range, Range inside) {
    first_ = range.begin;
    size_ = range.size();
    std::fill_n(candidates_->inverse_norms.begin(), size_, 0);
    std::fill_n(candidates_->thresholds.begin(), size_, kInfinity);
    std::fill_n(candidates_->partners.begin(), size_, -1);
    inside = overlap(inside, range);
    for (Index i = inside.begin; i < inside.end; ++i) {
      candidates_->inverse_norms[i - first_] = side_->windows.inverse_norms[i];
      if (side_->wants_neighbour(i)) set_threshold(i);
    }
  }

  [[nodiscard]] Index window(Index k) const { return first_ + k; }
  [[nodiscard]] const Windows& windows() const { return side_->windows; }

  /// Notes a partner whose correlation is trusted. The margin keeps its ties from hitting again.
  void raise(Index k, double score, Index partner) {
    candidates_->thresholds[k] = score + tolerance_.error * side_->windows.norms[first_ + k];
    candidates_->partners[k] = partner;
  }

  void offer(Index k, double distance, Index partner) {
    if (!side_->wants_neighbour(first_ + k)) return;
    publish(k);
    side_->collector.offer(first_ + k, make_key(distance, partner));
    set_threshold(first_ + k);
  }

  void publish_all() {
    for (Index k = 0; k < size_; ++k) publish(k);
  }

 private:
  void set_threshold(Index i) {
    candidates_->thresholds[i - first_] =
        tolerance_.threshold(side_->collector.key_to_beat(i)) * side_->windows.norms[i];
  }

  void publish(Index k) {
    if (candidates_->partners[k] < 0) return;
    const double correlation =
        candidates_->thresholds[k] * candidates_->inverse_norms[k] - tolerance_.error;
    side_->collector.offer(first_ + k, make_key(tolerance_.distance_at(correlation),
                                                std::exchange(candidates_->partners[k], -1)));
  }

  Side* side_;
  Candidates* candidates_;
  Tolerance tolerance_;
  Index first_ = 0;
  Index size_ = 0;
};

using Band = std::array<Vector, kBandVectors>;

/// Each test is one multiply-add whose sign is set on a miss. `misses` is the AND of them.
HWY_INLINE bool any_hit(Vector misses) {
  const hn::RebindToSigned<Tag> integers;
  return !hn::AllFalse(integers, hn::Eq(hn::BitCast(integers, misses), hn::Zero(integers)));
}

/// Returns whether a cell of the band's row reaches the threshold of that row or of its own column.
HWY_INLINE bool reaches_threshold(const StripWorkspace& workspace, const Band& covariances,
                                  Index band, Index row) {
  const Tag tag;
  const Vector row_inverse_norm = hn::Set(tag, workspace.rows.inverse_norms[row]);
  const Vector row_threshold = hn::Set(tag, workspace.rows.thresholds[row]);
  Vector misses = hn::Set(tag, -0.0);
  for (Index v = 0; v < kBandVectors; ++v) {
    const Index column = band + row + v * kWidth;
    const Vector inverse_norm = hn::LoadU(tag, &workspace.columns.inverse_norms[column]);
    const Vector threshold = hn::LoadU(tag, &workspace.columns.thresholds[column]);
    misses = hn::And(misses, hn::And(hn::MulSub(covariances[v], inverse_norm, row_threshold),
                                     hn::MulSub(covariances[v], row_inverse_norm, threshold)));
  }
  return any_hit(misses);
}

/// The hot loop. Moves a band down from `row` until one of its cells reaches its row's or its
/// column's threshold, and returns that row, or `end`. The band's first column in row 0 is `band`.
HWY_NOINLINE Index advance_to_hit(StripWorkspace& workspace, Index band, Index row, Index end) {
  const Tag tag;
  Band covariances;
  for (Index v = 0; v < kBandVectors; ++v)
    covariances[v] = hn::LoadU(tag, &workspace.covariances[band + v * kWidth]);
  const Increment* steps = workspace.row_steps.data();
  const double* row_norms = workspace.row_norms.data();
  const double* row_thresholds = workspace.rows.thresholds.data();
  const double* least_thresholds = &workspace.least_thresholds[band];
  const double* columns = &workspace.vectors[3 * kWidth * (band + row)];
  for (; row < end; ++row, columns += 3 * kWidth) {
    const Vector df = hn::Set(tag, steps[row].df);
    const Vector dg = hn::Set(tag, steps[row].dg);
    // Most rows end with one test a cell, against the least of all the thresholds.
    const Vector least_threshold =
        hn::Min(hn::Set(tag, row_thresholds[row]),
                hn::Mul(hn::Set(tag, least_thresholds[row]), hn::Set(tag, row_norms[row])));
    Vector misses = hn::Set(tag, -0.0);
    for (Index v = 0; v < kBandVectors; ++v) {
      const double* column = columns + 3 * kWidth * kWidth * v;
      covariances[v] = hn::MulAdd(df, hn::Load(tag, column + kWidth), covariances[v]);
      covariances[v] = hn::MulAdd(dg, hn::Load(tag, column), covariances[v]);
      misses = hn::And(
          misses, hn::MulSub(covariances[v], hn::Load(tag, column + 2 * kWidth), least_threshold));
    }
    if (HWY_UNLIKELY(any_hit(misses)) && reaches_threshold(workspace, covariances, band, row))
      break;
  }
  for (Index v = 0; v < kBandVectors; ++v)
    hn::StoreU(covariances[v], tag, &workspace.covariances[band + v * kWidth]);
  return row;
}

void find_least_thresholds(const Candidates& columns, Index size, double* least) {
  const Tag tag;
  // Covers the rounding on the way to a correlation and back.
  const Vector margin = hn::Set(tag, 0x1p-40);
  for (Index k = 0; k < size; k += kWidth) {
    const Vector inverse_norm = hn::LoadU(tag, &columns.inverse_norms[k]);
    const Vector threshold =
        hn::MulSub(hn::LoadU(tag, &columns.thresholds[k]), inverse_norm, margin);
    hn::StoreU(
        hn::IfThenElse(hn::Gt(inverse_norm, hn::Zero(tag)), threshold, hn::Set(tag, kInfinity)),
        tag, least + k);
  }
  for (Index span = 1; span < kBand; span *= 2) {
    for (double* at = least; at + span < least + size; at += kWidth)
      hn::StoreU(hn::Min(hn::LoadU(tag, at), hn::LoadU(tag, at + span)), tag, at);
  }
}

class StripJoin {
 public:
  StripJoin(Side& rows, Side& columns, const Strip& strip, StripWorkspace& workspace)
      : strip_(strip),
        tolerance_(rows.windows.length),
        workspace_(&workspace),
        rows_(rows, workspace.rows, tolerance_),
        columns_(columns, workspace.columns, tolerance_),
        row_steps_(&rows.steps),
        column_steps_(&columns.steps),
        width_(round_up(strip.diagonals.size(), kBand)),
        budget_(strip.cells() / 16),
        offers_only_nearest_(rows.collector.keeps_only_nearest() &&
                             columns.collector.keeps_only_nearest()) {}

  Strip run() {
    start_diagonals();
    for (Index top = strip_.rows.begin; top < strip_.rows.end; top += kChunkRows) {
      const Range chunk{top, std::min(top + kChunkRows, strip_.rows.end)};
      load(chunk);
      for (Index band = 0; band < width_ && budget_ >= 0; band += kBand) {
        // The rows of the chunk in which the band is within the strip's columns.
        const Index column = columns_.window(band);
        const Range inside = overlap({0, chunk.size()}, {strip_.columns.begin - column - kBand + 1,
                                                         strip_.columns.end - column});
        for (Index row = inside.begin; row < inside.end && budget_ >= 0; ++row) {
          row = advance_to_hit(*workspace_, band, row, inside.end);
          if (row < inside.end) settle(band, row);
        }
        if (budget_ >= 0) budget_ += kBand * std::max<Index>(inside.size(), 0);
      }
      rows_.publish_all();
      columns_.publish_all();
      if (budget_ < 0)
        return Strip{{top, strip_.rows.end}, strip_.columns, strip_.diagonals}.trimmed();
    }
    return {};
  }

 private:
  /// Each diagonal gets the covariance of its first cell, in the first column or the first row.
  /// It keeps that until it gets there, since the steps up to there are loaded as zeros.
  void start_diagonals() {
    const std::span<double> all(workspace_->covariances.data(), width_);
    const Index from_left =
        std::max<Index>(0, strip_.columns.begin - strip_.rows.begin - strip_.diagonals.begin);
    const std::span<double> left = all.first(from_left);
    covariances(columns_.windows(), strip_.columns.begin, rows_.windows(),
                strip_.columns.begin - strip_.diagonals.begin - from_left + 1, left);
    std::ranges::reverse(left);
    covariances(rows_.windows(), strip_.rows.begin, columns_.windows(),
                strip_.rows.begin + strip_.diagonals.begin + from_left,
                all.subspan(from_left, strip_.diagonals.size() - from_left));
    std::ranges::fill(all.subspan(strip_.diagonals.size()),
                      -kInfinity);  // these reach no threshold
  }

  void load(Range chunk) {
    StripWorkspace& workspace = *workspace_;
    rows_.load(chunk, chunk);
    std::copy_n(&(*row_steps_)[chunk.begin], chunk.size(), workspace.row_steps.begin());
    if (chunk.begin == strip_.rows.begin) workspace.row_steps[0] = {};
    std::copy_n(&rows_.windows().norms[chunk.begin], chunk.size(), workspace.row_norms.begin());

    const Range columns{chunk.begin + strip_.diagonals.begin,
                        chunk.end + strip_.diagonals.begin + width_};
    columns_.load(columns, strip_.columns);
    find_least_thresholds(workspace.columns, columns.size(), workspace.least_thresholds.data());
    std::fill_n(workspace.column_df.begin(), columns.size(), 0);
    std::fill_n(workspace.column_dg.begin(), columns.size(), 0);
    const Range stepped = overlap(columns, {strip_.columns.begin + 1, strip_.columns.end});
    for (Index j = stepped.begin; j < stepped.end; ++j) {
      workspace.column_df[j - columns.begin] = (*column_steps_)[j].df;
      workspace.column_dg[j - columns.begin] = (*column_steps_)[j].dg;
    }
    const Tag tag;
    const std::array sources{workspace.column_df.data(), workspace.column_dg.data(),
                             workspace.columns.inverse_norms.data()};
    double* target = workspace.vectors.get();
    for (Index k = 0; k + kWidth <= columns.size(); ++k) {
      for (Index i = 0; i < 3; ++i, target += kWidth)
        hn::Store(hn::LoadU(tag, sources[i] + k), tag, target);
    }
  }

  /// The slow path, for a row of a band in which some cell may have reached a threshold.
  void settle(Index band, Index row) {
    const Tag tag;
    const double row_inverse_norm = workspace_->rows.inverse_norms[row];
    if (row_inverse_norm == 0) return;
    const double* covariances = &workspace_->covariances[band];
    const double* inverse_norms = &workspace_->columns.inverse_norms[band + row];
    const double* thresholds = &workspace_->columns.thresholds[band + row];
    const double& row_threshold = workspace_->rows.thresholds[row];

    std::uint64_t row_hits = 0;
    std::uint64_t column_hits = 0;
    Vector best = hn::Set(tag, -kInfinity);
    for (Index lane = 0; lane < kBand; lane += kWidth) {
      const Vector covariance = hn::LoadU(tag, covariances + lane);
      const Vector inverse_norm = hn::LoadU(tag, inverse_norms + lane);
      const Vector row_score =
          hn::IfThenElse(hn::Gt(inverse_norm, hn::Zero(tag)), hn::Mul(covariance, inverse_norm),
                         hn::Set(tag, -kInfinity));
      best = hn::Max(best, row_score);
      row_hits |= bits_of(tag, hn::Ge(row_score, hn::Set(tag, row_threshold))) << lane;
      column_hits |= bits_of(tag, hn::Ge(hn::Mul(covariance, hn::Set(tag, row_inverse_norm)),
                                         hn::LoadU(tag, thresholds + lane)))
                     << lane;
    }
    const double best_score = hn::GetLane(hn::MaxOfLanes(tag, best));
    if (best_score * row_inverse_norm > tolerance_.trusted || !offers_only_nearest_) {
      settle_cell_by_cell(band, row, row_hits | column_hits);
      return;
    }
    row_hits = 0;
    if (best_score >= row_threshold) {
      for (Index lane = 0; lane < kBand; lane += kWidth) {
        const Vector inverse_norm = hn::LoadU(tag, inverse_norms + lane);
        const auto is_best = hn::Eq(hn::Mul(hn::LoadU(tag, covariances + lane), inverse_norm),
                                    hn::Set(tag, best_score));
        row_hits |= bits_of(tag, hn::And(is_best, hn::Gt(inverse_norm, hn::Zero(tag)))) << lane;
      }
      rows_.raise(row, best_score, columns_.window(band + row + std::countr_zero(row_hits)));
    }
    for (; column_hits != 0; column_hits &= column_hits - 1) {
      const Index lane = std::countr_zero(column_hits);
      columns_.raise(band + row + lane, covariances[lane] * row_inverse_norm, rows_.window(row));
    }
  }

  /// Goes cell by cell, where the collectors want every hit, or where some correlation is too near
  /// 1 for the recurrence to rank it.
  void settle_cell_by_cell(Index band, Index row, std::uint64_t hits) {
    const Candidates& rows = workspace_->rows;
    const Candidates& columns = workspace_->columns;
    for (; hits != 0; hits &= hits - 1) {
      const Index lane = std::countr_zero(hits);
      const Index column = band + row + lane;
      const double row_score = workspace_->covariances[band + lane] * columns.inverse_norms[column];
      const double column_score = workspace_->covariances[band + lane] * rows.inverse_norms[row];
      const bool row_hit = row_score >= rows.thresholds[row] && columns.inverse_norms[column] > 0;
      const bool column_hit = column_score >= columns.thresholds[column];
      if (!row_hit && !column_hit) continue;
      const Index i = rows_.window(row);
      const Index j = columns_.window(column);
      const double correlation = row_score * rows.inverse_norms[row];
      const bool is_near = correlation > tolerance_.trusted;
      if (!is_near && offers_only_nearest_) {
        if (row_hit) rows_.raise(row, row_score, j);
        if (column_hit) columns_.raise(column, column_score, i);
        continue;
      }
      const double found = is_near ? measure(i, j) : tolerance_.distance_at(correlation);
      if (row_hit) rows_.offer(row, found, j);
      if (column_hit) columns_.offer(column, found, i);
    }
  }

  double measure(Index i, Index j) {
    check_cancellation();
    budget_ -= 200 + rows_.windows().length;
    return distance(rows_.windows(), i, columns_.windows(), j);
  }

  Strip strip_;
  Tolerance tolerance_;
  StripWorkspace* workspace_;
  ChunkSide rows_;
  ChunkSide columns_;
  const std::vector<Increment>* row_steps_;
  const std::vector<Increment>* column_steps_;
  /// The strip's diagonals, rounded up to whole bands.
  Index width_;
  /// Going to the samples may take as long as the cells do, in which this is counted.
  Index budget_;
  bool offers_only_nearest_;
};

Strip join_strip(Side& rows, Side& columns, const Strip& strip, StripWorkspace& workspace) {
  return StripJoin(rows, columns, strip, workspace).run();
}

}  // namespace
}  // namespace quadrat::mp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::mp::cpu {

HWY_EXPORT(join_strip);

Strip join(Side& rows, Side& columns, const Strip& strip, StripWorkspace& workspace) {
  return HWY_DYNAMIC_DISPATCH(join_strip)(rows, columns, strip, workspace);
}

}  // namespace quadrat::mp::cpu
#endif

#include "core/dtw/cpu/exact.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "core/base/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dtw/cpu/exact.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {
namespace {

/// Holds the least costs of the paths to the cells of the last few anti-diagonals. An anti-diagonal
/// is numbered by the sum of its rows and columns.
class AntiDiagonals {
 public:
  AntiDiagonals(const dtw::Query& query, std::span<const double> values, Index kept)
      : size_(query.size()),
        band_(query.band),
        window_(values.size() + kLanes<double>),
        reversed_(window_.size()),
        kept_(kept),
        stride_(stride_for(query)),
        costs_(kept * stride_, dtw::kInfinity) {
    std::ranges::copy(values, window_.begin());
    for (auto own = query.values.begin(); own != query.values.end(); own += size_)
      std::reverse_copy(own, own + size_, reversed_.begin() + (own - query.values.begin()));
    costs_[place_of(-2, -1)] = 0;
  }

  static Index stride_for(const dtw::Query& query) { return query.band + kLanes<double> + 3; }

  /// The two anti-diagonals before these must be there.
  void sweep(Range sums) {
    const hn::ScalableTag<double> tag;
    const Index all_values = std::ssize(window_) - kLanes<double>;
    Index older = place_of(sums.begin - 2, 0);
    Index old = place_of(sums.begin - 1, 0);
    for (Index sum = sums.begin, slot = (sum + 2) % kept_; sum < sums.end; ++sum) {
      if (sum % 256 == 0) check_cancellation();
      const Range rows = rows_of(sum);
      const Index now = slot * stride_ + 1 - rows.begin;
      for (Index row = rows.begin; row < rows.end; row += kLanes<double>) {
        auto cell = hn::Zero(tag);
        for (Index place = row; place < all_values; place += size_) {
          const auto gap = hn::Sub(hn::LoadU(tag, &window_[place]),
                                   hn::LoadU(tag, &reversed_[size_ - 1 - sum + place]));
          cell = hn::Add(cell, hn::Mul(gap, gap));
        }
        const auto before = hn::Min(hn::Min(hn::LoadU(tag, &costs_[older + row - 1]),
                                            hn::LoadU(tag, &costs_[old + row - 1])),
                                    hn::LoadU(tag, &costs_[old + row]));
        hn::StoreU(hn::Add(cell, before), tag, &costs_[now + row]);
      }
      costs_[now + rows.begin - 1] = costs_[now + rows.end] = dtw::kInfinity;
      older = std::exchange(old, now);
      slot = slot + 1 == kept_ ? 0 : slot + 1;
    }
  }

  /// The cell may lie one step outside the band or the matrix.
  [[nodiscard]] double at(Index row, Index column) const {
    return costs_[place_of(row + column, row)];
  }

  [[nodiscard]] std::span<double> costs_of(Index sum) {
    return std::span(costs_).subspan((sum + 2) % kept_ * stride_, stride_);
  }

 private:
  [[nodiscard]] Range rows_of(Index sum) const {
    return {std::max({Index{0}, sum - size_ + 1, (sum - band_ + 1) / 2}),
            std::min({size_ - 1, sum, (sum + band_) / 2}) + 1};
  }
  [[nodiscard]] Index place_of(Index sum, Index row) const {
    return (sum + 2) % kept_ * stride_ + 1 + row - rows_of(sum).begin;
  }

  Index size_;
  Index band_;
  std::vector<double> window_;
  std::vector<double> reversed_;
  Index kept_;
  Index stride_;
  std::vector<double> costs_;
};

double sweep_anti_diagonals(const dtw::Query& query, std::span<const double> values) {
  AntiDiagonals costs(query, values, 3);
  costs.sweep({0, 2 * query.size() - 1});
  return costs.at(query.size() - 1, query.size() - 1);
}

// The whole band of a long query would take gigabytes. So it is swept in pieces, of which only the
// starts are kept, and each piece is swept again when the path comes to it.
std::vector<Index> trace_back(const dtw::Query& query, std::span<const double> values) {
  constexpr Index kCachedCosts = Index{1} << 16;
  const Index sums = 2 * query.size() - 1;
  const Index piece = std::min(sums, std::max(kCachedCosts / AntiDiagonals::stride_for(query),
                                              static_cast<Index>(std::sqrt(sums))));
  AntiDiagonals costs(query, values, piece + 2);
  std::map<Index, std::vector<double>> starts;
  for (Index first = 0; first < sums; first += piece) {
    for (const Index sum : {first - 2, first - 1})
      starts[sum].assign(costs.costs_of(sum).begin(), costs.costs_of(sum).end());
    costs.sweep({first, std::min(first + piece, sums)});
  }
  Index row = query.size() - 1;
  Index column = row;
  std::vector<Index> path{column, row};
  for (Index first = (sums - 1) / piece * piece; row + column > 0;) {
    if (row + column < first) {
      first -= piece;
      for (const Index sum : {first - 2, first - 1})
        std::ranges::copy(starts[sum], costs.costs_of(sum).begin());
      costs.sweep({first, first + piece});
      continue;
    }
    const double left = costs.at(row, column - 1);
    const double above = costs.at(row - 1, column);
    if (costs.at(row - 1, column - 1) <= std::min(left, above) && row > 0 && column > 0) {
      --row;
      --column;
    } else {
      --(above <= left && row > 0 ? row : column);
    }
    path.insert(path.end(), {column, row});
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace
}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat {

HWY_EXPORT(sweep_anti_diagonals);
HWY_EXPORT(trace_back);

double dtw::cpu::exact_cost(const Query& query, std::span<const double> values) {
  return HWY_DYNAMIC_DISPATCH(sweep_anti_diagonals)(query, values);
}

std::vector<Index> dtw::cpu::warping_path(const Query& query, std::span<const double> values) {
  return HWY_DYNAMIC_DISPATCH(trace_back)(query, values);
}

}  // namespace quadrat
#endif

#include "core/dtw/cpu/exact.hpp"
#include "core/base/threads.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dtw/cpu/exact.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {
namespace {

double sweep_anti_diagonals(const dtw::Query& query, std::span<const double> values) {
  const hn::ScalableTag<double> tag;
  const Index size = query.size();
  const Index room = size + kLanes<double> + 1;
  std::vector<double> window(room);
  std::vector<double> reversed(room);
  std::ranges::copy(values, window.begin());
  std::ranges::reverse_copy(query.values, reversed.begin());

  // Three anti-diagonals, by row, from row -1 on.
  std::vector<double> store(3 * room, dtw::kInfinity);
  double* older = &store[1];
  double* old = older + room;
  double* now = old + room;
  older[-1] = 0;
  for (Index sum = 0; sum < 2 * size - 1; ++sum) {
    if (sum % 256 == 0) check_cancellation();
    const Index first = std::max({Index{0}, sum - size + 1, (sum - query.band + 1) / 2});
    const Index last = std::min({size - 1, sum, (sum + query.band) / 2});
    for (Index row = first; row <= last; row += kLanes<double>) {
      const auto gap =
          hn::Sub(hn::LoadU(tag, &window[row]), hn::LoadU(tag, &reversed[size - 1 - sum + row]));
      const auto before =
          hn::Min(hn::Min(hn::LoadU(tag, older + row - 1), hn::LoadU(tag, old + row - 1)),
                  hn::LoadU(tag, old + row));
      hn::StoreU(hn::Add(hn::Mul(gap, gap), before), tag, now + row);
    }
    now[first - 1] = now[last + 1] = dtw::kInfinity;
    older = std::exchange(old, std::exchange(now, older));
  }
  return old[size - 1];
}

}  // namespace
}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat {

HWY_EXPORT(sweep_anti_diagonals);

double dtw::cpu::exact_cost(const Query& query, std::span<const double> values) {
  return HWY_DYNAMIC_DISPATCH(sweep_anti_diagonals)(query, values);
}

}  // namespace quadrat
#endif

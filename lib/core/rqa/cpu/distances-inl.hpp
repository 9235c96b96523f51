// The arithmetic of Comparison on vectors. Like Highway's own headers, this is compiled once for
// each target.
#if defined(QUADRAT_RQA_CPU_DISTANCES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QUADRAT_RQA_CPU_DISTANCES_INL_HPP
#undef QUADRAT_RQA_CPU_DISTANCES_INL_HPP
#else
#define QUADRAT_RQA_CPU_DISTANCES_INL_HPP
#endif

#include <algorithm>
#include <array>
#include <type_traits>

#include "core/device/simd-inl.hpp"
#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/comparison.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::rqa::cpu::HWY_NAMESPACE {

using namespace quadrat::HWY_NAMESPACE;

template <Metric kMetric, class Vector>
HWY_INLINE Vector term(Vector difference) {
  return kMetric == Metric::euclidean ? hn::Mul(difference, difference) : hn::Abs(difference);
}

template <Metric kMetric, class Vector>
HWY_INLINE Vector fold(Vector distance, Vector term) {
  return kMetric == Metric::maximum ? hn::Max(distance, term) : hn::Add(distance, term);
}

/// Returns which of some cells pass. `difference(k, cell)` gives component k of a vector of cells,
/// and `threshold(cell)` their thresholds.
template <Metric kMetric, class Real, Index kCells = kWordBits>
HWY_INLINE Word passing_cells(Index terms, const auto& difference, const auto& threshold) {
  const hn::ScalableTag<Real> tag;
  constexpr Index kWidth = kLanes<Real>;
  // These are enough independent sums to hide their latency, and few enough to stay in registers.
  constexpr Index kSums = std::min<Index>(8, kCells / kWidth);

  Word word = 0;
  for (Index first = 0; first < kCells; first += kSums * kWidth) {
    std::array<hn::Vec<decltype(tag)>, kSums> distances;
    for (Index s = 0; s < kSums; ++s)
      distances[s] = term<kMetric>(difference(0, first + s * kWidth));
    for (Index k = 1; k < terms; ++k) {
      for (Index s = 0; s < kSums; ++s)
        distances[s] =
            fold<kMetric>(distances[s], term<kMetric>(difference(k, first + s * kWidth)));
    }
    for (Index s = 0; s < kSums; ++s) {
      const Index cell = first + s * kWidth;
      word |= bits_of(tag, hn::Lt(distances[s], threshold(cell))) << cell;
    }
  }
  return word;
}

/// Calls `action` with the comparison in its own type, and with its metric as a constant.
HWY_INLINE void with_metric(const AnyComparison& comparison, const auto& action) {
  const auto choose = [&](const auto& typed) HWY_ATTR {
    switch (typed.metric) {
      case Metric::euclidean:
        return action(typed, std::integral_constant<Metric, Metric::euclidean>());
      case Metric::maximum:
        return action(typed, std::integral_constant<Metric, Metric::maximum>());
      case Metric::manhattan:
        return action(typed, std::integral_constant<Metric, Metric::manhattan>());
    }
  };
  const auto* single = std::get_if<Comparison<float>>(&comparison);
  single != nullptr ? choose(*single) : choose(std::get<Comparison<double>>(comparison));
}

}  // namespace quadrat::rqa::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

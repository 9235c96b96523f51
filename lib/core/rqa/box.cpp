#include "core/rqa/box.hpp"

namespace quadrat::rqa {

Box::Box(const AnyComparison& comparison, std::span<const std::int32_t> columns) {
  std::visit(
      [&]<class Real>(const Comparison<Real>& typed) {
        for (const Index offset : typed.offsets) {
          const Real* component = &typed.samples[typed.first_column + offset];
          Real low = std::numeric_limits<Real>::max();
          Real high = -low;
          for (const Index column : columns) {
            low = std::isinf(component[column]) ? low : std::min(low, component[column]);
            high = std::max(high, component[column]);
          }
          least.push_back(low);
          most.push_back(high);
        }
        for (const Index column : columns)
          reach = std::max<double>(reach, typed.threshold_of(column));
      },
      comparison);
}

void Box::add(const Box& other) {
  std::ranges::transform(least, other.least, least.begin(), std::ranges::min);
  std::ranges::transform(most, other.most, most.begin(), std::ranges::max);
  reach = std::max(reach, other.reach);
}

bool Box::is_near(const AnyComparison& comparison, Index row) const {
  return std::visit(
      [&]<class Real>(const Comparison<Real>& typed) {
        Real distance = 0;
        for (std::size_t k = 0; k < least.size(); ++k) {
          const Real sample = typed.samples[row + typed.offsets[k]];
          const auto nearest =
              static_cast<Real>(std::min(std::max<double>(sample, least[k]), most[k]));
          distance = typed.with_term(distance, sample - nearest);
        }
        return distance < reach;
      },
      comparison);
}

}  // namespace quadrat::rqa

#include "core/dtw/envelope.hpp"

#include <functional>

#include "core/series/extremes.hpp"

namespace quadrat::dtw {

void find_envelope(std::span<const double> values, Index reach, std::vector<double>& lower,
                   std::vector<double>& upper) {
  lower = sliding_extremes(values, {-reach, reach + 1}, std::less());
  upper = sliding_extremes(values, {-reach, reach + 1}, std::greater());
}

}  // namespace quadrat::dtw

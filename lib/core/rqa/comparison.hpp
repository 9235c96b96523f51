#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <variant>
#include <vector>

#include "core/rqa/problem.hpp"

namespace quadrat::rqa {

/// The numbers from which every path decides a cell, in the working precision.
///
/// A cell passes when its distance is less than its threshold. The distance folds the terms of
/// components 0, 1, ... in that order: the square or the magnitude of the difference, added or
/// maximised. Each operation rounds once and none is fused, so that all devices, and NumPy, get
/// the same bits.
template <class Real>
struct Comparison {
  /// Kernels work on whole words and groups of rows, and may read this many samples too far.
  static constexpr Index kPadding = 512;

  Comparison(Sides sides, Metric chosen, int scale);

  [[nodiscard]] Real with_term(Real sum, Real difference) const {
    if (metric == Metric::euclidean) return sum + difference * difference;
    return metric == Metric::manhattan ? sum + std::abs(difference)
                                       : std::max(sum, std::abs(difference));
  }
  [[nodiscard]] Real distance(Index row, Index column) const {
    Real sum = 0;
    for (const Index offset : offsets)
      sum = with_term(sum, samples[row + offset] - samples[first_column + column + offset]);
    return sum;
  }
  [[nodiscard]] Real threshold_of(Index column) const {
    return by_column.empty() ? threshold : by_column[column];
  }
  [[nodiscard]] bool passes(Index row, Index column) const {
    return distance(row, column) < threshold_of(column);
  }

  /// Each column of the table lies in a plane of its own. A missing sample is infinity for the rows
  /// and minus infinity for the columns, so that it is infinitely far even from itself.
  std::vector<Real> samples;
  Index planes;
  Index plane_size;
  /// This is where the planes of the matrix's columns begin; 0 if they are those of its rows.
  Index first_column = 0;
  Delays delays;
  /// These are the places of a vector's components, from its first.
  std::vector<Index> offsets;
  Metric metric;
  /// The samples are those of the series times 2 to this power.
  int exponent;
  /// The radius, squared for the Euclidean metric.
  Real threshold = 0;
  /// If there are any, they take its place.
  std::vector<Real> by_column;
};

using AnyComparison = std::variant<Comparison<float>, Comparison<double>>;

/// Returns how many components its vectors have.
inline Index terms_of(const AnyComparison& comparison) {
  return std::visit([](const auto& typed) { return std::ssize(typed.offsets); }, comparison);
}

/// The threshold that lets `distance` just pass. Not subnormal, which some devices flush.
template <class Real>
Real just_above(Real distance) {
  using Limits = std::numeric_limits<Real>;
  return std::clamp(std::nextafter(distance, Limits::infinity()), Limits::min(), Limits::max());
}

/// The power of two that brings the radius near 1, or as near as the largest sample allows.
/// Scaling by it changes no rounding, but no square near the threshold overflows or underflows.
int scale_exponent(Sides sides, double radius, Precision precision);

/// Returns how far rounding can move a distance that ties with a radius, in the series' units.
/// docs/rqa.md has the rule.
class TieTolerance {
 public:
  TieTolerance(Sides sides, Metric metric, Precision precision, Ties ties);

  /// Returns the radius, moved past all the distances that tie with it.
  [[nodiscard]] double beyond_ties(double radius, Compare compare) const;

 private:
  /// The tolerance is `error`, and `share` of the radius. It serves radii from `least_radius` on.
  struct Rounding {
    double error;
    double share;
    double least_radius;
  };

  std::vector<Rounding> coarsest_first_;
};

/// Says what a comparison does to the cells that those before it have left. As in
/// kernels/rqa/comparison.cl.
enum class Effect : std::uint8_t { sets, must_pass, must_fail };

struct Criterion {
  AnyComparison comparison;
  Effect effect = Effect::sets;
};

/// A joint matrix and a corridor have several.
using Criteria = std::vector<Criterion>;

Criteria make_criteria(const Trajectories& vectors, const Matrix& matrix);

/// Says so if float32 is too coarse for the radius.
void note_rounding(const Problem& problem, const Context& context);

}  // namespace quadrat::rqa

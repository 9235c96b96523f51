#pragma once

#include <optional>
#include <vector>

#include "core/rqa/comparison.hpp"
#include "core/rqa/tiling.hpp"

namespace quadrat::rqa::cpu {

/// The vectors of a tile in float32, centred so that they lose as little as they can.
struct FloatTile {
  /// The vectors along one side, and some more that mean nothing.
  struct Side {
    static constexpr Index kPadding = 64;

    std::vector<float> samples;
    /// These are the places of a vector's components, from its first.
    std::vector<Index> offsets;
    /// The squared norms for the Euclidean metric, and else zeros.
    std::vector<float> norms;
  };

  /// A cell passes if its rough distance is below `sure`, and fails if it is `doubt` or more above.
  struct Limits {
    float sure;
    float doubt;
  };

  Metric metric;
  Side rows;
  Side columns;
  Limits limits{};
};

/// Returns none if float32 cannot hold it, or if its columns have thresholds of their own.
std::optional<FloatTile> float_tile(const AnyComparison& comparison, const Tile& tile);

}  // namespace quadrat::rqa::cpu

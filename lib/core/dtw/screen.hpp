#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/device/device.hpp"
#include "core/dtw/engine.hpp"
#include "core/dtw/query.hpp"

namespace quadrat::dtw {

/// A window that the screen let through.
struct Hit {
  /// This is the cost of a window that float32 cannot judge.
  static constexpr float kUnknown = -1;

  /// It counts from the start of its block.
  Index window;
  float cost;
};

/// Holds what the tuned paths share. They screen the windows in float32, against a limit that
/// allows for all its rounding, and the few that pass are then measured exactly. One serves all
/// threads.
class Screen {
 public:
  /// The edge of the squares at both ends of the matrix that give the first bound.
  static constexpr Index kCorner = 3;
  /// The rows of the matrix that are swept together.
  static constexpr Index kMaxRows = 16;
  /// Raw values are clamped to this, so that no cost overflows.
  static constexpr float kMaxValue = 0x1p50F;

  /// One term of LB_Keogh.
  struct Term {
    float lower;
    float upper;
    float value;
    int position;
  };

  Screen(const Query& exact, const Selection& selection);

  /// No window with a greater float32 cost matters. Always finite.
  [[nodiscard]] float limit() const;
  /// Lowers the limit by what a hit's cost proves, without waiting for its exact distance.
  void learn(const Block& block, Hit hit);
  /// Measures and offers those of the hits that still matter.
  void confirm(const Block& block, std::span<const Hit> hits, MatchCollector& matches) const;

  /// Returns whether the block is flat, and so has been dealt with. Its windows all tie, so that
  /// none could be pruned until a better one is found.
  bool handle_if_flat(const Block& block, MatchCollector& matches, PruningCounts& pruning) const;

  const Query& query;
  /// A raw sample's value is (sample - centre) * scale, where the scale is a power of two.
  double centre = 0;
  double scale = 1;
  /// kCorner, or 0 for a query that is too short.
  Index corner;
  /// There is one for each row, and kMaxRows more. The rows of the corners have an infinite
  /// envelope, so that the two bounds add up.
  std::vector<Term> terms;
  /// The terms between the corners, those that are likely to be large first.
  std::vector<Term> ranked_terms;

 private:
  /// A float32 distance is within these of the exact one.
  double absolute_error_;
  double relative_error_;
  Selection selection_;
  MatchCollector upper_bounds_;
};

namespace cpu {
/// Screens neighbouring windows in the lanes of a vector, for the bounds and the warping alike.
std::unique_ptr<Engine> make_engine(Screen& screen);
}  // namespace cpu

namespace opencl {
/// Screens on the device, through a queue of its own, and confirms on the host.
std::unique_ptr<Engine> make_engine(Screen& screen, const Device& device);
}  // namespace opencl

}  // namespace quadrat::dtw

#pragma once

#include <cstdint>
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

/// Holds what the tuned paths share. They screen the windows for one query in float32, against a
/// limit that allows for all its rounding, and the few that pass are then measured exactly. One
/// serves all threads.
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
    std::uint16_t position;
    std::uint16_t channel;
  };

  /// The screens of all queries share `upper_bounds`, which has the same selection.
  Screen(const Query& exact, const Selection& selection, MatchCollector& upper_bounds);

  /// No window with a greater float32 cost matters. Always finite.
  [[nodiscard]] float limit() const;
  /// Lowers the limit by what a hit's cost proves, without waiting for its exact distance.
  void learn(const Block& block, Hit hit) const;
  /// Measures and offers those of the hits that still matter.
  void confirm(const Block& block, std::span<const Hit> hits, MatchCollector& matches) const;

  /// Offers enough of the windows of a flat block, which all tie.
  void offer_flat(const Block& block, MatchCollector& matches) const;

  const Query& query;
  /// A raw sample's value is (sample - its channel's centre) * scale, a power of two.
  std::vector<double> centres;
  double scale = 1;
  /// kCorner, or 0 for a query that is too short.
  Index corner;
  /// These are by row and channel, with kMaxRows more rows. The rows of the corners have an
  /// infinite envelope, so that the two bounds add up.
  std::vector<Term> terms;
  /// These are the terms between the corners, by rank and channel. Those that are likely to be
  /// large come first.
  std::vector<Term> ranked_terms;

 private:
  /// A float32 distance is within these of the exact one.
  double absolute_error_;
  double relative_error_;
  const Selection* selection_;
  MatchCollector* upper_bounds_;
};

/// These screens see the same values in each window, and have the same band and limit.
using ScreenGroup = std::vector<const Screen*>;
std::vector<ScreenGroup> groups_of(std::span<const Screen> screens);

/// Returns whether the block is flat, and so has been dealt with. None of its windows could be
/// pruned until a better one is found.
bool handle_if_flat(const ScreenGroup& group, const Block& block, MatchCollector& matches,
                    PruningCounts& pruning);

namespace cpu {
/// Screens neighbouring windows in the lanes of a vector, for the bounds and the warping alike.
std::unique_ptr<Engine> make_engine(std::span<const ScreenGroup> groups);
}  // namespace cpu

namespace opencl {
/// Screens on the device, through a queue of its own, and confirms on the host.
std::unique_ptr<Engine> make_engine(std::span<const ScreenGroup> groups, const Device& device);
}  // namespace opencl

}  // namespace quadrat::dtw

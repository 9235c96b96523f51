#pragma once

#include <span>
#include <vector>

#include "core/dtw/screen.hpp"

namespace quadrat::dtw::cpu {

/// Holds at most m neighbouring windows of m samples in one channel, ready for float32: value k of
/// window i is values[i + k] * gains[i] + shifts[i].
///
/// They all hold the last sample of the first, the anchor. Each window's sums run outwards from
/// there, over its own samples alone, so that no offset and no spike nearby can spoil them.
class Segment {
 public:
  Segment(const Screen& screen, Index channel);

  /// Finds a scale at which a block's samples of this channel are likely to suit float32.
  void begin_block(std::span<const double> samples);
  /// `samples` are those of the windows, and can be read Block::kPadding further.
  void load(std::span<const double> samples);

  Index windows = 0;
  /// All finite.
  std::vector<float> values;
  std::vector<float> gains;
  std::vector<float> shifts;
  /// The windows that cannot be screened: those with a missing sample, and those whose deviation
  /// is beyond float32.
  std::vector<Index> missing;
  std::vector<Index> extreme;

 private:
  void settle_irregular(std::span<const double> samples);
  void silence_flat(std::span<const double> samples);

  const Screen& screen_;
  double centre_;
  double flat_tolerance_;
  double scale_ = 1;
  std::vector<double> scratch_;
};

}  // namespace quadrat::dtw::cpu

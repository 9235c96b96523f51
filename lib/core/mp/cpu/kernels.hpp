#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/mp/screen.hpp"

namespace quadrat::mp::cpu {

/// Passes the cells of one piece of work on to the shortlists, for one thread.
class Offers {
 public:
  Offers(const FloatSide& of_rows, const FloatSide& of_columns, Index allowed_rivals)
      : rows(of_rows), columns(of_columns), allowed_(allowed_rivals) {}

  /// The covariance has been raised by the margin, so it is an upper bound.
  void offer(Index i, Index j, float covariance, float margin) {
    const float scale = rows.windows.inverse_norms[i] * columns.windows.inverse_norms[j];
    if (scale == 0 || !rows.range.contains(i) || !columns.range.contains(j)) return;
    const float least = 1 - covariance * scale;
    const float most = 1 - (covariance - 2 * margin) * scale;
    rows.shortlist.offer(i, j, least, most, row_rivals_);
    columns.shortlist.offer(j, i, least, most, column_rivals_);
  }
  [[nodiscard]] bool are_too_many() const {
    return std::ssize(row_rivals_) + std::ssize(column_rivals_) > allowed_;
  }
  void publish() const {
    rows.shortlist.add(row_rivals_);
    columns.shortlist.add(column_rivals_);
  }

  FloatSide rows;
  FloatSide columns;

 private:
  Index allowed_;
  std::vector<Shortlist::Rival> row_rivals_;
  std::vector<Shortlist::Rival> column_rivals_;
};

/// Computes every cell of the strip in float32, until the rivals are too many.
void screen_strip(const Strip& strip, Offers& offers);

/// The features of a core in 16 bits each, two to a number.
using PackedFeatures = std::array<std::int32_t, CoreShape::kFeatures / 2>;
inline constexpr float kFeatureUnit = 32767;
inline constexpr Index kTileColumns = 2048;

/// Computes the runs that the lower bound leaves, until the rivals are too many, and returns their
/// number. `row_features` has the listed rows.
Index prune_tile(const PrunedTile& tile, const PrunedBlocks& blocks,
                 const std::vector<PackedFeatures>& row_features, Offers& offers);

Cores::Limits limits_of(const FloatSide& side, Index block);

inline constexpr Index kSampledBlocks = 256;
struct FeatureSample {
  std::array<std::array<float, kSampledBlocks>, CoreShape::kFeatures> features;
  std::array<float, kSampledBlocks> ratios;
};
/// Returns the share of the sample that the bounds of a block leave.
float surviving_share(const FloatSide& side, Index block, const FeatureSample& sample);

}  // namespace quadrat::mp::cpu

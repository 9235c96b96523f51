#pragma once

#include <cstdint>
#include <optional>

#include "base/names.hpp"
#include "device/device.hpp"
#include "io/record.hpp"
#include "io/series_source.hpp"
#include "series/windows.hpp"

namespace quadrat::mp {

/// Not far beyond this, the rounding of a single covariance would use up the whole Tolerance.
inline constexpr Index kLongestWindow = 100'000;
/// So that a distance and an index can share a Key.
inline constexpr Index kMostWindows = (Index{1} << 31) - 1;

inline constexpr Index kDefaultTop = 3;

/// The tuned paths, or one of the thesis's kernels.
enum class Design : std::uint8_t { tuned, scrimp, reduced, blocked, blocked_simd };
inline constexpr Names<Design, 5> kDesigns{{{"tuned", Design::tuned},
                                            {"scrimp", Design::scrimp},
                                            {"reduced", Design::reduced},
                                            {"blocked", Design::blocked},
                                            {"blocked-simd", Design::blocked_simd}}};

struct Parameters {
  Index window = 0;
  std::optional<Index> exclusion;
  /// The share of the diagonals to visit, and the seed that picks them.
  std::optional<double> fraction;
  Index seed = 0;
  Design design = Design::tuned;
  /// In files of format 1, only a window of equal samples is flat.
  bool allows_for_rounding = true;
};

/// How to go about it. None of this moves a distance by more than the tolerance.
struct Execution {
  Device device;
  /// The longest edge of a tile.
  std::optional<Index> tile;
  /// The diagonals that the blocked designs take together.
  Index block_length = 500;
};

void declare(Options& options, Parameters& parameters);
void declare(Options& options, Execution& execution);
void declare_top(Options& options, std::optional<Index>& top);

/// One of the two series of a join.
struct Series : SeriesSource {
  Series(SeriesSource source, const Parameters& parameters);

  /// Reads the samples of these windows.
  [[nodiscard]] std::vector<double> samples_of(Range windows) const {
    return read({windows.begin, windows.end + window - 1});
  }
  [[nodiscard]] std::vector<Windows::Kind> kinds_of(Range windows,
                                                    std::span<const double> samples) const {
    return classify_windows(samples, window, flat_tolerance, time, windows.begin);
  }
  /// Returns the runs of flat windows, in a pass over all the samples.
  [[nodiscard]] std::vector<Range> flat_windows() const;

  Index window;
  double flat_tolerance;
};

/// Cell (i, j) of the distance matrix compares window i of `rows` with window j of `columns`.
struct Problem {
  /// Without `against` it is a self-join. Refuses what has no profile.
  Problem(SeriesSource series, std::optional<SeriesSource> against, const Parameters& chosen);

  [[nodiscard]] Index row_count() const { return rows.length - parameters.window + 1; }
  [[nodiscard]] Index column_count() const { return columns.length - parameters.window + 1; }
  /// The parameters of its files.
  [[nodiscard]] Record describe() const;

  bool is_self_join;
  Series rows;
  Series columns;
  Parameters parameters;
  /// In a self-join a neighbour is further away than this.
  Index exclusion;
};

}  // namespace quadrat::mp

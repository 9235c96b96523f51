#pragma once

#include <cstdint>
#include <optional>

#include "base/names.hpp"
#include "device/device.hpp"
#include "dtw/query.hpp"
#include "dtw/shortlist.hpp"
#include "io/record.hpp"
#include "io/series_source.hpp"

namespace quadrat::dtw {

/// The screen's margin grows with the query, and at this length it is still far below 1%
/// of a typical distance.
inline constexpr Index kLongestQuery = 50'000;

/// The tuned paths, the UCR Suite's cascade on one lane, or the paper's approximate design.
enum class Design : std::uint8_t { tuned, baseline, paper };
inline constexpr Names<Design, 3> kDesigns{
    {{"tuned", Design::tuned}, {"baseline", Design::baseline}, {"paper", Design::paper}}};

struct Parameters {
  /// As a share of the query's length.
  std::optional<double> band;
  std::optional<Index> band_samples;
  std::optional<Index> top;
  std::optional<double> threshold;
  std::optional<Index> exclusion;
  bool raw = false;
  Design design = Design::tuned;
  /// The samples at each end that the paper's LB_pDTW takes.
  Index corner = 3;
  /// In files of format 1, only a window of equal samples is flat.
  bool allows_for_rounding = true;
};

/// How to go about it. None of this changes an exact design's result.
struct Execution {
  Device device;
  /// The windows in a block of the series.
  std::optional<Index> tile;
};

void declare(Options& options, Parameters& parameters);
void declare(Options& options, Execution& execution);

/// Window i is the stretch of the series that starts at sample i and is as long as the query.
struct Problem {
  /// Refuses what cannot be searched.
  Problem(SampleSource searched, const SampleSource& pattern, const Parameters& chosen);

  [[nodiscard]] Index window_count() const { return series.length - query.size() + 1; }
  /// The parameters of its files.
  [[nodiscard]] Record describe() const;

  SampleSource series;
  Query query;
  Goal goal;
  Design design;
  Index corner;
};

/// The goal among the parameters of a file.
Goal goal_of(const Record& parameters);
FlatTolerances flat_tolerances_of(const Record& parameters);

}  // namespace quadrat::dtw

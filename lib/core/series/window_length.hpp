#pragma once

#include <optional>
#include <span>

#include "core/series/table.hpp"

/// These choose the length of a window from the data. No sample may be missing.
namespace quadrat {

/// Returns the lag of the first peak of the autocorrelation that is nearly as high as any, if the
/// series has a clear period.
std::optional<Index> period_of(std::span<const double> samples);

/// Returns the shortest window whose mean, deviation and range are near those of the whole series.
/// This is SuSS, from Ermshaus, Schäfer and Leser, "ClaSP: parameter-free time series
/// segmentation".
Index window_by_statistics(std::span<const double> samples);

/// Returns the median over the columns of their period, or else of their window by statistics. It
/// reads only the beginning of a long series.
Index suggest_window(const TableView& series);

}  // namespace quadrat

#pragma once

#include <string>
#include <string_view>

#include "base/shard.hpp"
#include "base/timing.hpp"

#include "io/document.hpp"
#include "io/render.hpp"
#include "rqa/trajectories.hpp"

/// The measures of each of many squares along the main diagonal. A shard takes a share of the
/// squares, and holds a dataset for each measure.
namespace quadrat::rqa {

inline constexpr std::string_view kWindowShardKind = "rqa-window-shard";

/// Refuses a window that is larger than the matrix.
Document analyse_windows(const Trajectories& vectors, const MatrixParameters& matrix,
                         LineParameters parameters, const Windows& windows, Shard shard,
                         const Execution& execution, Phases& phases);

/// Appends the windows of the next shard.
void join_windows(Document& whole, const Document& next, const std::string& path);

/// From all the shards. Its summary has each measure's mean over the windows in which it is
/// defined. Its starts are rows of the file, whatever rows were put into jumps in time.
Document windows_document(Document whole, const Timelines& times);

Presentation present_windows(const Document& result, const Timelines& times);

}  // namespace quadrat::rqa

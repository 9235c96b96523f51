#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "io/document.hpp"
#include "io/input.hpp"

namespace quadrat {

/// One column of samples, of which an analysis reads only the stretches that it needs.
struct SampleSource {
  [[nodiscard]] std::vector<double> read(Range stretch) const;

  /// For messages.
  std::string name;
  Index length = 0;
  /// Fills `samples` from `first` on, from any thread. NaN marks a missing one.
  std::function<void(Index first, std::span<double> samples)> read_into;
  Timeline time;
};

/// The same, with what only a pass over all the samples can tell.
struct SeriesSource : SampleSource {
  /// The content digest of its series file.
  std::string digest;
  Index missing = 0;
};

/// Refuses a table of several columns.
SampleSource only_column(TableSource table, const std::string& flag_prefix = "");

/// Reads no samples yet, and so takes the file's digest on trust.
SeriesSource open_series(const std::string& path);

SeriesSource series_in_memory(Table table, const std::string& name,
                              const std::string& flag_prefix = "");

Document series_document(StreamedMatrix values, Index missing);
Document series_document(const TableSource& table);

}  // namespace quadrat

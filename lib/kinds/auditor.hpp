#pragma once

#include <optional>
#include <string>

#include "base/index.hpp"

namespace quadrat {

class Options;

struct AuditOptions {
  Index seed = 0;
  bool full = false;
  std::optional<Index> threads;
};

void declare(Options& options, AuditOptions& audit);

struct AuditReport {
  /// Of ours, that have passed.
  Index files = 0;
  /// Those of them that were computed again in full, and not by a sample.
  Index recomputed = 0;
  Index raw_files = 0;
  /// Where the chain of inputs ends early.
  Index raw_files_absent = 0;
  /// In a results folder, but behind no row of a table. Only their digests are checked.
  Index unused_files = 0;
  Index table_rows = 0;

  /// The first that is wrong, going from the raw data to the tables, and why.
  std::string wrong_file;
  std::string cause;
};

/// Of a file with all that it was made from, or of a folder.
AuditReport audit_path(const std::string& path, const AuditOptions& options);

}  // namespace quadrat

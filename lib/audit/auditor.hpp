#pragma once

#include <optional>
#include <string>

#include "core/base/index.hpp"
#include "core/device/device.hpp"

namespace quadrat {

struct AuditOptions {
  Index seed = 0;
  bool full = false;
  std::optional<Index> threads;

  Fields fields() {
    return {{"seed", seed, "The seed that picks the sample to compute again"},
            {"full", full, "Compute everything again, which takes as long as the run"},
            threads_field(threads)};
  }
};

struct AuditReport {
  /// This counts our files that have passed.
  Index files = 0;
  /// This counts those of them that were computed again in full, and not by a sample.
  Index recomputed = 0;
  Index raw_files = 0;
  /// This counts the places where the chain of inputs ends early.
  Index raw_files_absent = 0;
  /// This counts the files in a results folder, but behind no row of a table. Only their digests
  /// are checked.
  Index unused_files = 0;
  Index table_rows = 0;

  /// The first that is wrong, going from the raw data to the tables, and why.
  std::string wrong_file;
  std::string cause;
};

/// Audits a file with all that it was made from, or a folder.
AuditReport audit_path(const std::string& path, const AuditOptions& options);

}  // namespace quadrat

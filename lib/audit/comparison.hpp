#pragma once

#include <string>
#include <vector>

#include "files/differences.hpp"

namespace quadrat {

struct Comparison {
  struct Time {
    /// A phase of two files, or a study of two runs.
    std::string of;
    double first;
    double second;
  };

  /// Pairs of files.
  Index compared = 0;
  /// The values that differ only by choosing among ties.
  Index ties = 0;
  std::vector<Difference> differences;
  std::vector<Time> times;
};

/// Two files, or two output folders. The rows of their tables pair up by their settings, whatever
/// their device, threads and shards.
Comparison compare_paths(const std::string& first, const std::string& second, double tolerance);

}  // namespace quadrat

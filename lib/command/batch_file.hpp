#pragma once

#include <string>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat {

/// One entry of a batch file, as the command line that it stands for.
struct BatchPoint {
  std::vector<std::string> arguments;
  Index line = 0;
  /// The value of its key `output`, if it has one.
  std::string output;
};

/// Reads a YAML list of mappings. The key `input` holds the positional arguments, and every
/// other key is a flag without its dashes.
std::vector<BatchPoint> read_batch_file(const std::string& path);

}  // namespace quadrat

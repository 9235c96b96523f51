#pragma once

#include <string>
#include <vector>

#include "files/document.hpp"

namespace quadrat {

/// One of our files on the way from the raw data to a result.
struct Ancestor {
  std::string path;
  /// It comes without its datasets.
  StoredDocument stored;
  /// Why it cannot be read, if it cannot. Then nothing more is known of it.
  std::string fault;
};

/// Returns the same for all the names of one file.
std::string identity_of(const std::string& path);

/// These files and all of ours that they were made from: each once, and after its own inputs.
std::vector<Ancestor> lineage_of(const std::vector<std::string>& paths);

}  // namespace quadrat

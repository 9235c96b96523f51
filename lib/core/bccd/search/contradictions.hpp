#pragma once

#include <string>
#include <vector>

#include "core/bccd/search/discovery.hpp"

namespace quadrat::bccd {

/// This is the knowledge, held against the graph that the data give without it.
struct CheckedKnowledge {
  /// Here a known cause has become the edges that it requires.
  Knowledge for_search;
  /// It is 0 for each given statement that no path can bear out, and on which nothing is built.
  std::vector<std::uint8_t> accepted;
  /// Each names a piece of knowledge that the data contradict, as in "a causes b".
  std::vector<std::string> contradicted;
};

CheckedKnowledge check_against(const Discovery& from_data, const Knowledge& knowledge,
                               const std::vector<std::string>& names);

}  // namespace quadrat::bccd

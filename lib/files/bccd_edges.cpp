#include "files/bccd_edges.hpp"

#include <cmath>

#include "core/base/numbers.hpp"

namespace quadrat::bccd {

std::vector<std::pair<const char*, double>> ShownEdge::numbers(bool with_stability) const {
  std::vector<std::pair<const char*, double>> all{{"reliability", reliability},
                                                  {"from_reliability", from.reliability},
                                                  {"to_reliability", to.reliability}};
  if (with_stability)
    all.insert(all.end(), {{"stability", stability},
                           {"from_stability", from.stability},
                           {"to_stability", to.stability}});
  return all;
}

std::vector<ShownEdge> edges_of(const Document& result) {
  const auto& names = result.values_of<std::string>("names");
  const auto& marks = result.values_of<Index>("adjacency");
  const auto& causes = result.values_of<double>("causes");
  const auto& no_edge = result.values_of<double>("no_edge");
  const Index size = std::ssize(names);
  const auto share = [&](const char* name, Index entry) {
    return has_stability(result) ? result.values_of<double>(name)[entry] : kMissingValue;
  };
  const auto end_at = [&](Index own, Index other) {
    const Index entry = other * size + own;
    const double reliability = std::abs(causes[own * size + other]);
    const double arrowheads = share("arrowhead_stability", entry);
    const double tails = share("tail_stability", entry);
    // The shares are multiples of one over the resamples, which the subtraction must not blur.
    const double circles =
        std::round((share("edge_stability", entry) - arrowheads - tails) * 1e12) / 1e12;
    const std::array stabilities{0.0, std::abs(circles), arrowheads, tails};
    return ShownEdge::End{names[own], marks[entry], reliability > 0 ? reliability : kMissingValue,
                          stabilities.at(marks[entry])};
  };
  std::vector<ShownEdge> edges;
  for (Index i = 0; i < size; ++i) {
    for (Index j = i + 1; j < size; ++j) {
      const Index entry = i * size + j;
      if (marks[entry] == static_cast<Index>(Mark::none)) continue;
      ShownEdge& edge = edges.emplace_back(ShownEdge{end_at(i, j), end_at(j, i), 1 - no_edge[entry],
                                                     share("edge_stability", entry)});
      if (edge.to.mark != static_cast<Index>(Mark::arrowhead) && edge.to.mark != edge.from.mark)
        std::swap(edge.from, edge.to);
    }
  }
  return edges;
}

}  // namespace quadrat::bccd

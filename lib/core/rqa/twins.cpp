#include "core/rqa/twins.hpp"

#include <algorithm>
#include <map>

#include "core/rqa/adjacency.hpp"

namespace quadrat::rqa {

Twins::Twins(const Criteria& criteria, Index vectors, const Context& context) : group_of_(vectors) {
  const Adjacency adjacency(criteria, vectors, true, context);
  // Nodes with the same neighbours have the same sums of random numbers, and others have not but
  // for a chance of 2^-100 or so.
  Random random(0);
  std::vector<std::array<std::uint64_t, 2>> marks(vectors);
  for (auto& mark : marks) mark = {random.below(~Word{0}), random.below(~Word{0})};
  std::vector<std::array<std::uint64_t, 2>> sums(vectors);
  for_each_item(vectors, context.threads(), [&](int, Index node) {
    const Adjacency::Band& band = adjacency.bands[node / Adjacency::kBlockNodes];
    std::array<std::uint64_t, 2> sum{};
    for (std::size_t k = 0; k < band.blocks.size(); ++k) {
      const auto* first = &marks[band.blocks[k] * Adjacency::kBlockNodes];
      for_each_bit(band.row(node)[k].words, [&](Index place) {
        sum = {sum[0] + first[place][0], sum[1] + first[place][1]};
      });
    }
    sums[adjacency.vector_of_node[node]] = sum;
  });

  std::map<std::array<std::uint64_t, 2>, Index> group_of_sum;
  for (Index vector = 0; vector < vectors; ++vector) {
    const auto [entry, is_new] = group_of_sum.try_emplace(sums[vector], std::ssize(groups_));
    if (is_new) groups_.emplace_back();
    group_of_[vector] = entry->second;
    groups_[entry->second].push_back(vector);
  }
}

Index Twins::count() const {
  Index twins = 0;
  for (const std::vector<Index>& group : groups_) {
    twins += std::ranges::count_if(group, [&](Index vector) {
      return std::max(vector - group.front(), group.back() - vector) >= kMinDistance;
    });
  }
  return twins;
}

std::vector<Index> Twins::walk(Random& random) const {
  const Index vectors = std::ssize(group_of_);
  std::vector<Index> path(vectors);
  Index current = vectors;
  for (Index& step : path) {
    // The last vector has no successor, so the walk begins anew there.
    if (current == vectors) current = static_cast<Index>(random.below(vectors));
    step = current;
    const std::vector<Index>& group = groups_[group_of_[current]];
    const Index twin = group[random.below(group.size())];
    current = 1 + (std::abs(twin - current) >= kMinDistance ? twin : current);
  }
  return path;
}

}  // namespace quadrat::rqa

#pragma once

#include "core/mp/problem.hpp"
#include "core/mp/profile.hpp"

namespace quadrat::mp {

/// This is what some cells of the matrix say. Those of several shards merge in any order.
struct PartialResult {
  [[nodiscard]] bool is_self_join() const { return !parameters.contains("against"); }
  /// Leaves a single piece that has all windows, so that the memory does not grow with the shards.
  void merge(const PartialResult& other);

  Record parameters;
  std::vector<PartialProfile> pieces;
  /// The first shard lists the runs of flat windows for all.
  std::vector<Range> flat;
};

struct Result {
  Record parameters;
  Record summary;
  Neighbours profile;
  /// A self-join also has the nearest neighbours on either side.
  Neighbours left;
  Neighbours right;
  /// These are windows. A motif pairs one with its neighbour in the profile.
  std::vector<Index> motifs;
  std::vector<Index> discords;
  std::vector<Range> flat;
};

/// Finds the motifs and discords in the neighbours of all shards. It takes the parameters of its
/// own stage from `given`.
Result finish(PartialResult whole, const Parameters& given, const Context& context);

}  // namespace quadrat::mp

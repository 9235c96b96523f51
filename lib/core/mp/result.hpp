#pragma once

#include "core/mp/motif_details.hpp"
#include "core/mp/problem.hpp"
#include "core/mp/profile.hpp"

namespace quadrat::mp {

/// This is what some cells of the matrix say. Those of several shards merge in any order.
struct PartialResult {
  [[nodiscard]] bool is_self_join() const { return !parameters.contains("against"); }
  /// Leaves a single piece that has all windows, so that the memory does not grow with the shards.
  void merge(const PartialResult& other);
  /// Adds what the first shard holds for all.
  void take_series_of(const Problem& problem);

  Record parameters;
  std::vector<PartialProfile> pieces;
  std::vector<Range> flat;
  /// It is there if needs_samples() says so.
  std::optional<Data> data;
};

/// Holds the best motif and discord of one level. They are windows, or -1.
struct Level {
  Index motif = -1;
  Index discord = -1;
  /// These two are for the motif, if there are several channels.
  std::vector<Index> channels;
  double bits = std::numeric_limits<double>::quiet_NaN();
};

struct Result {
  Record parameters;
  Record summary;
  Neighbours profile;
  /// A self-join with one length of window also has the nearest neighbours on either side.
  Neighbours left;
  Neighbours right;
  /// These are windows. A motif pairs one with its nearest neighbour in the profile.
  std::vector<Index> motifs;
  std::vector<Index> discords;
  std::vector<Range> flat;

  /// These are empty if the profile has one level, and the channels also if it has one channel.
  std::vector<Level> levels;
  std::vector<Index> motif_levels;
  std::vector<Index> discord_levels;
  std::vector<std::vector<Index>> motif_channels;
  std::vector<std::vector<Index>> discord_channels;

  std::vector<Occurrence> occurrences;
  std::vector<Index> chain;
  std::optional<Data> data;
};

/// Finds the motifs and discords in the neighbours of all shards. It takes the parameters of its
/// own stage from `given`.
Result finish(PartialResult whole, const Parameters& given, const Context& context);

}  // namespace quadrat::mp

#pragma once

#include <span>
#include <vector>

#include "core/rqa/adjacency.hpp"
#include "core/rqa/measurement.hpp"
#include "core/rqa/reference.hpp"

/// The recurrence network has a node for each vector, and an edge between two different vectors
/// that recur. The measures are those of Donner, Zou, Donges, Marwan and Kurths, "Recurrence
/// networks: a novel paradigm for nonlinear time series analysis".
namespace quadrat::rqa {

struct NodeCounts {
  Index degree = 0;
  EdgeSums edges;
};

/// Returns the counts of each vector. It runs on the host, whatever the device.
std::vector<NodeCounts> count_in_network(const Criteria& criteria, Index vectors,
                                         const Context& context);

/// A vector that is not whole is no node.
Measurement network_measures(std::span<const NodeCounts> nodes, const std::vector<bool>& is_whole);

/// This is the share of the pairs of its neighbours that are neighbours too, or 0 without a pair.
double local_clustering(const NodeCounts& node);

namespace reference {
/// Counts for one vector, a cell at a time.
NodeCounts count_at_node(const Cells& recurs, Index vectors, Index node);
}  // namespace reference

}  // namespace quadrat::rqa

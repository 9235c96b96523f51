#include "core/rqa/network.hpp"

#include "core/base/numbers.hpp"
#include "core/rqa/cpu/kernels.hpp"

namespace quadrat::rqa {
namespace {

/// The sums of the assortativity reach 2^108, and their differences must be exact.
__extension__ using WideIndex = __int128;

double quotient(WideIndex numerator, WideIndex denominator) {
  return denominator > 0 ? static_cast<double>(numerator) / static_cast<double>(denominator)
                         : kMissingValue;
}

std::vector<NodeCounts> count_in_blocks(const Adjacency& adjacency, const Context& context) {
  const Index bands = std::ssize(adjacency.bands);
  const int workers = static_cast<int>(std::min<Index>(context.threads(), bands));
  std::vector sums(workers, std::vector<EdgeSums>(adjacency.nodes()));
  Progress progress(context, bands);
  for_each_item(bands, workers, [&](int worker, Index first) {
    for (const Index second : adjacency.bands[first].blocks) {
      check_cancellation();
      if (second >= first) cpu::count_common_neighbours(adjacency, first, second, sums[worker]);
    }
    progress.advance(1);
  });
  std::vector<NodeCounts> counts(adjacency.nodes());
  for (Index node = 0; node < adjacency.nodes(); ++node) {
    NodeCounts& own = counts[adjacency.vector_of_node[node]];
    own.degree = adjacency.degrees[node];
    for (const std::vector<EdgeSums>& part : sums) {
      own.edges.common_neighbours += part[node].common_neighbours;
      own.edges.neighbour_degrees += part[node].neighbour_degrees;
    }
  }
  return counts;
}

}  // namespace

NodeCounts reference::count_at_node(const Cells& recurs, Index vectors, Index node) {
  NodeCounts counts;
  for (Index neighbour = 0; neighbour < vectors; ++neighbour) {
    if (neighbour == node || !recurs(node, neighbour)) continue;
    check_cancellation();
    ++counts.degree;
    for (Index third = 0; third < vectors; ++third) {
      if (third == neighbour || !recurs(neighbour, third)) continue;
      ++counts.edges.neighbour_degrees;
      if (third != node && recurs(node, third)) ++counts.edges.common_neighbours;
    }
  }
  return counts;
}

std::vector<NodeCounts> count_in_network(const Criteria& criteria, Index vectors,
                                         const Context& context) {
  if (context.device.kind != Device::Kind::reference)
    return count_in_blocks(Adjacency(criteria, vectors, false, context), context);
  std::vector<NodeCounts> counts(vectors);
  for (Index node = 0; node < vectors; ++node)
    counts[node] = reference::count_at_node(reference::cells_of(criteria), vectors, node);
  return counts;
}

double local_clustering(const NodeCounts& node) {
  return node.degree < 2
             ? 0
             : quotient(node.edges.common_neighbours, WideIndex{node.degree} * (node.degree - 1));
}

Measurement network_measures(std::span<const NodeCounts> nodes, const std::vector<bool>& is_whole) {
  std::vector<Index> degrees;
  std::vector<double> clustering;
  // An edge has two ends. These sum 1, the degree, its square, and the product with the degree at
  // the other end, over all ends.
  WideIndex ends = 0;
  WideIndex degree_sum = 0;
  WideIndex square_sum = 0;
  WideIndex product_sum = 0;
  WideIndex closed_paths = 0;
  for (const NodeCounts& node : nodes) {
    clustering.push_back(is_whole[degrees.size()] ? local_clustering(node) : kMissingValue);
    degrees.push_back(node.degree);
    const WideIndex degree = node.degree;
    ends += degree;
    degree_sum += degree * degree;
    square_sum += degree * degree * degree;
    product_sum += degree * node.edges.neighbour_degrees;
    closed_paths += node.edges.common_neighbours;
  }
  Record found = {{"mean_degree", quotient(ends, std::ranges::count(is_whole, true))},
                  {"transitivity", quotient(closed_paths, degree_sum - ends)},
                  {"clustering", mean_of_defined(clustering)},
                  {"assortativity", quotient(ends * product_sum - degree_sum * degree_sum,
                                             ends * square_sum - degree_sum * degree_sum)}};
  return {std::move(found),
          {{"degree", as_vector(std::move(degrees))},
           {"local_clustering", as_vector(std::move(clustering))}}};
}

}  // namespace quadrat::rqa

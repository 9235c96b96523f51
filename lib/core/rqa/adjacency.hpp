#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/comparison.hpp"

namespace quadrat::rqa {

/// Holds a symmetric recurrence matrix as the adjacency matrix of a network, in square blocks of
/// bits. The nodes are the vectors in the order of a k-d tree, so neighbours in phase space share
/// blocks. Most blocks are then empty, and are not stored.
struct Adjacency {
  static constexpr Index kBlockNodes = 512;
  /// This is one row of a block.
  struct alignas(64) Bits {
    std::array<Word, kBlockNodes / kWordBits> words;
  };

  /// Holds the rows of one block of nodes.
  struct Band {
    /// Returns a node's part of each of the `blocks`.
    [[nodiscard]] const Bits* row(Index node) const {
      return bits.data() + node % kBlockNodes * std::ssize(blocks);
    }

    /// These are the numbers of the blocks that are not empty, in ascending order.
    std::vector<Index> blocks;
    std::vector<Bits> bits;
  };

  /// With `keeps_loops`, a node may be its own neighbour.
  Adjacency(const Criteria& criteria, Index vectors, bool keeps_loops, const Context& context);

  [[nodiscard]] Index nodes() const { return std::ssize(vector_of_node); }
  [[nodiscard]] Range nodes_of(Index block) const {
    return overlap({0, nodes()}, {block * kBlockNodes, (block + 1) * kBlockNodes});
  }

  std::vector<std::int32_t> vector_of_node;
  std::vector<Index> degrees;
  std::vector<Band> bands;
};

/// These are sums over the edges of one node.
struct EdgeSums {
  /// This is twice the number of its triangles.
  Index common_neighbours = 0;
  Index neighbour_degrees = 0;
};

}  // namespace quadrat::rqa

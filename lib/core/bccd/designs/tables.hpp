#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/bccd/statement.hpp"

/// All that does not depend on the data. The program in enumeration/ writes it during the build.
/// Here the nodes of a graph are the positions in a set of variables.
namespace quadrat::bccd {

/// A bit for each node.
using Nodes = std::uint8_t;

/// The DAGs that imply the same independences, and so have the same score.
struct StructureClass {
  /// These are the parents in one of them.
  std::array<Nodes, kMaxSetSize> parents;
  /// Its prior probability, but for a constant factor.
  int weight;
  /// A bit for each of Tables::statements that follows from it, with or without hidden causes.
  std::array<std::uint64_t, 2> statements;
};

/// The tuned paths keep a list of entries: first the lower triangle of a set's posterior matrix,
/// row by row, and then one more for each of these, xy - xz * yz / zz. That is the entry (x, y)
/// once z is eliminated too, and the ratio of two determinants.
struct Elimination {
  std::uint8_t xy, xz, yz, zz;
};

/// Taking the edge x -> y out of a DAG multiplies its likelihood by a Bayes factor, which needs
/// only these entries with the other parents of y eliminated.
struct Removal {
  std::uint8_t xx, xy, yy;
  std::uint8_t other_parents;
  /// Numbers the pair. The removals of one pair stand together.
  std::uint8_t pair;
};

/// The classes as a tree, in preorder. The root is the complete graph, and each child is its parent
/// without one edge. So a class's likelihood takes one multiplication, and a statement that holds
/// throughout a subtree takes one addition for all of it.
struct TreeNode {
  /// The node after its subtree.
  std::uint16_t end;
  std::uint16_t weight;
  /// Up to that of the next node: the statements of all its subtree, but not of all its parent's.
  std::uint16_t first_gain;
  std::uint8_t depth;
  /// One past the last is a factor of 1, for a class that has statements which its subtree lacks.
  std::uint8_t removal;
};

inline constexpr int kMaxStatements = 90;
inline constexpr int kMaxEntries = 155;
inline constexpr int kMaxRemovals = 80;
inline constexpr int kMaxDepth = 11;

struct Tables {
  std::span<const Statement> statements;
  std::span<const StructureClass> classes;
  std::span<const Elimination> eliminations;
  std::span<const Removal> removals;
  /// It has one more node, of depth 0, at the end.
  std::span<const TreeNode> tree;
  /// These are positions in `statements`.
  std::span<const std::uint8_t> gains;
};

/// Returns the tables for sets of 2 to kMaxSetSize variables.
const Tables& tables_for(int size);

}  // namespace quadrat::bccd

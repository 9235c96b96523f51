#include "core/bccd/designs/enumeration/tree.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>
#include <utility>

#include "core/base/error.hpp"

namespace quadrat::bccd::enumeration {
namespace {

template <class Small>
Small fitting(std::size_t value, std::size_t most = std::numeric_limits<Small>::max()) {
  if (value > most) throw Error("{} is more than the tables have room for", value);
  return static_cast<Small>(value);
}

class TreeBuilder {
 public:
  TreeBuilder(int size, const Classes& classes) : size_(size), classes_(classes) {
    list_removals();
    choose_parents();
    const Signature complete_graph{};
    find_common_statements(complete_graph);
    add_subtree(complete_graph, 0, {});
    add_node(0, 0, 0, {});
  }

  Tree tree;

 private:
  /// Two nodes, in order, and a set of others.
  using Conditional = std::tuple<int, int, unsigned>;

  struct Branch {
    const Signature* parent = nullptr;
    std::uint8_t removal = 0;
    /// The statements that it loses and gains against its parent.
    std::pair<std::size_t, std::size_t> cost;
    std::vector<Signature> children;
    /// These hold throughout its subtree.
    StatementBits common;
  };

  std::uint8_t entry(int x, int y, unsigned eliminated) {
    if (x > y) std::swap(x, y);
    if (eliminated == 0) return fitting<std::uint8_t>(pair_of(x, y + 1));
    if (const auto known = entries_.find({x, y, eliminated}); known != entries_.end())
      return known->second;
    const int z = std::countr_zero(eliminated);
    const unsigned rest = eliminated & ~only(z);
    tree.eliminations.push_back(
        {entry(x, y, rest), entry(x, z, rest), entry(y, z, rest), entry(z, z, rest)});
    return entries_[{x, y, eliminated}] = fitting<std::uint8_t>(
               pair_of(0, size_ + 1) + tree.eliminations.size() - 1, kMaxEntries - 1);
  }

  void list_removals() {
    for (int y = 1; y < size_; ++y) {
      for (int x = 0; x < y; ++x) {
        for (unsigned others = 0; others < 1U << size_; ++others) {
          if (contains(others, x) || contains(others, y)) continue;
          removals_[{x, y, others}] = fitting<std::uint8_t>(tree.removals.size(), kMaxRemovals - 1);
          tree.removals.push_back({entry(x, x, others), entry(x, y, others), entry(y, y, others),
                                   fitting<std::uint8_t>(std::popcount(others)),
                                   fitting<std::uint8_t>(pair_of(x, y))});
        }
      }
    }
  }

  /// Of the classes with one more edge, each takes that whose statements are most like its own.
  void choose_parents() {
    for_each_graph(size_, Family::dags, [&](const Graph& graph, const Signature& signature) {
      for (int y = 0; y < size_; ++y) {
        for (int x = 0; x < size_; ++x) {
          if (contains(graph.parents[y], x)) consider(*classes_.find(signature), graph, x, y);
        }
      }
    });
    for (const auto& [signature, branch] : branches_) {
      if (branch.parent != nullptr) branches_[*branch.parent].children.push_back(signature);
    }
  }

  void consider(const Classes::value_type& parent, Graph graph, int x, int y) {
    graph.parents[y] ^= only(x);
    graph.children[x] ^= only(y);
    const Signature child = graph.signature();
    const StatementBits& before = parent.second.statements;
    const StatementBits& after = classes_.at(child).statements;
    const std::pair cost((before & ~after).count(), (after & ~before).count());
    Branch& branch = branches_[child];
    if (branch.parent == nullptr || cost < branch.cost)
      branch = {&parent.first, removals_.at({std::min(x, y), std::max(x, y), graph.parents[y]}),
                cost};
  }

  StatementBits find_common_statements(const Signature& signature) {
    Branch& branch = branches_.at(signature);
    branch.common = classes_.at(signature).statements;
    for (const Signature& child : branch.children) branch.common &= find_common_statements(child);
    return branch.common;
  }

  void add_node(int depth, std::size_t removal, int weight, const StatementBits& gained) {
    tree.nodes.push_back({fitting<std::uint16_t>(tree.nodes.size() + 1),
                          fitting<std::uint16_t>(weight), fitting<std::uint16_t>(tree.gains.size()),
                          fitting<std::uint8_t>(depth, kMaxDepth), fitting<std::uint8_t>(removal)});
    for (std::size_t i = 0; i < gained.size(); ++i) {
      if (gained[i]) tree.gains.push_back(fitting<std::uint8_t>(i));
    }
  }

  void add_subtree(const Signature& signature, int depth, const StatementBits& inherited) {
    const Branch& branch = branches_.at(signature);
    const EquivalenceClass& own = classes_.at(signature);
    const StatementBits alone = own.statements & ~branch.common;
    const std::size_t place = tree.nodes.size();
    add_node(depth, branch.removal, alone.any() ? 0 : own.weight, branch.common & ~inherited);
    if (alone.any()) add_node(depth + 1, tree.removals.size(), own.weight, alone);
    for (const Signature& child : branch.children) add_subtree(child, depth + 1, branch.common);
    tree.nodes[place].end = fitting<std::uint16_t>(tree.nodes.size());
  }

  int size_;
  const Classes& classes_;
  std::map<Conditional, std::uint8_t> entries_;
  std::map<Conditional, std::uint8_t> removals_;
  std::map<Signature, Branch> branches_;
};

}  // namespace

Tree tree_of(int size, const Classes& classes) {
  return TreeBuilder(size, classes).tree;
}

}  // namespace quadrat::bccd::enumeration

#include <bit>
#include <set>

#include "core/bccd/designs/enumeration/classes.hpp"
#include "support/helpers.hpp"

namespace quadrat::bccd::enumeration {
namespace {

using testing::ElementsAre;
using testing::Pair;

std::vector<std::pair<Index, Index>> graphs_and_classes(Family family) {
  std::vector<std::pair<Index, Index>> counts;
  for (int size = 1; size <= kMaxSetSize; ++size) {
    Index graphs = 0;
    std::set<Signature> classes;
    for_each_graph(size, family, [&](const Graph&, const Signature& signature) {
      ++graphs;
      classes.insert(signature);
    });
    counts.emplace_back(graphs, classes.size());
  }
  return counts;
}

/// By the number of parents of each node, sorted.
std::set<int> weights_of(int size, const std::multiset<int>& parent_counts) {
  std::set<int> weights;
  for (const StructureClass& structure : tables_for(size).classes) {
    std::multiset<int> own;
    for (int node = 0; node < size; ++node) own.insert(std::popcount(structure.parents[node]));
    if (own == parent_counts) weights.insert(structure.weight);
  }
  return weights;
}

TEST(Enumeration, CountsTheGraphsAndTheirClasses) {
  EXPECT_THAT(graphs_and_classes(Family::dags),
              ElementsAre(Pair(1, 1), Pair(3, 2), Pair(25, 11), Pair(543, 185), Pair(29281, 8782)));
  EXPECT_THAT(graphs_and_classes(Family::mags), ElementsAre(Pair(1, 1), Pair(4, 2), Pair(56, 11),
                                                            Pair(2492, 248), Pair(328924, 24259)));
  EXPECT_THAT(
      graphs_and_classes(Family::mags_with_undirected_edges),
      ElementsAre(Pair(1, 1), Pair(5, 2), Pair(72, 11), Pair(3045, 251), Pair(379052, 24566)));
}

TEST(Enumeration, StandingInForOtherMagsChangesSomeClassesOfFive) {
  const Classes mags = mag_classes(5);
  std::size_t bits_before = 0;
  Index changed = 0;
  for (const auto& [signature, dag] : dag_classes(5)) {
    bits_before += mags.at(signature).statements.count();
    changed += mags.at(signature).statements == dag.statements ? 0 : 1;
  }
  EXPECT_EQ(bits_before, 219420);
  EXPECT_EQ(changed, 1440);
}

TEST(Tables, HaveTheirChecksums) {
  std::vector<std::array<Index, 3>> found;
  for (int size = 2; size <= kMaxSetSize; ++size) {
    auto& [classes, weight, bits] = found.emplace_back();
    for (const StructureClass& structure : tables_for(size).classes) {
      ++classes;
      weight += structure.weight;
      bits += std::popcount(structure.statements[0]) + std::popcount(structure.statements[1]);
    }
  }
  EXPECT_THAT(found, ElementsAre(ElementsAre(2, 29281, 4), ElementsAre(11, 29281, 60),
                                 ElementsAre(185, 29245, 2220), ElementsAre(8782, 29281, 215520)));
}

TEST(Tables, SmallerClassesInheritTheirPrior) {
  EXPECT_THAT(weights_of(2, {0, 0}), ElementsAre(3516));
  EXPECT_THAT(weights_of(2, {0, 1}), ElementsAre(25765));
  EXPECT_THAT(weights_of(3, {0, 0, 0}), ElementsAre(309));
  EXPECT_THAT(weights_of(3, {0, 0, 1}), ElementsAre(1011));
  EXPECT_THAT(weights_of(3, {0, 0, 2}), ElementsAre(1185));
  EXPECT_THAT(weights_of(3, {0, 1, 1}), ElementsAre(1965));
  EXPECT_THAT(weights_of(3, {0, 1, 2}), ElementsAre(16489));
  EXPECT_THAT(weights_of(4, {0, 0, 0, 0}), ElementsAre(20));
  EXPECT_THAT(weights_of(4, {0, 1, 2, 3}), ElementsAre(5275));
  const StructureClass* y_structure = &*std::ranges::find(
      tables_for(4).classes, std::array<Nodes, 5>{0, 0, 0b11, 0b100}, &StructureClass::parents);
  EXPECT_EQ(y_structure->weight, 34);
}

}  // namespace
}  // namespace quadrat::bccd::enumeration

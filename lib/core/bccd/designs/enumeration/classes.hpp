#pragma once

#include <bitset>
#include <map>
#include <vector>

#include "core/bccd/designs/enumeration/graph.hpp"

namespace quadrat::bccd::enumeration {

/// A bit for each of statements_on().
using StatementBits = std::bitset<kMaxStatements>;

struct EquivalenceClass {
  Graph member;
  StatementBits statements;
  int weight = 0;
};
using Classes = std::map<Signature, EquivalenceClass>;

/// All that can be said about so many nodes.
std::vector<Statement> statements_on(int size);

/// The classes of MAGs, each with the statements that hold in all its members.
Classes mag_classes(int size);

/// The classes of DAGs, which are the ones that get scored.
///
/// Data from a MAG that no DAG matches looks like the sparsest DAGs that claim no false
/// independence. So a class keeps only the statements that also hold in the MAGs for which it
/// stands in. The prior is uniform over the DAGs of kMaxSetSize nodes, and a smaller class weighs
/// as much as those whose first nodes have its independences.
Classes dag_classes(int size);

}  // namespace quadrat::bccd::enumeration

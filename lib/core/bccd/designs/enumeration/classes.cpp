#include "core/bccd/designs/enumeration/classes.hpp"

#include <algorithm>

namespace quadrat::bccd::enumeration {
namespace {

bool holds(Statement statement, const Graph::Relation& descendants, const Signature& signature) {
  const auto [kind, a, b, c] = statement;
  switch (kind) {
    case Kind::cause:
      return contains(descendants[a], b);
    case Kind::not_cause:
      return !contains(descendants[a], b);
    case Kind::cause_or:
      return contains(descendants[a], b) || contains(descendants[a], c);
    case Kind::no_edge:
      return signature[pair_of(a, b)] != 0;
    case Kind::independent:
      return contains(signature[pair_of(a, b)], 0);
  }
  return false;
}

Signature of_first_nodes(Signature signature, int size) {
  const std::uint64_t sets_within = (std::uint64_t{1} << (1 << size)) - 1;
  for (int pair = 0; pair < kMaxPairs; ++pair)
    signature[pair] &= pair < pair_of(0, size) ? static_cast<std::uint32_t>(sets_within) : 0;
  return signature;
}

bool claims_no_more(const Signature& claimed, const Signature& truth) {
  return std::ranges::equal(claimed, truth, [](auto some, auto all) { return (some & ~all) == 0; });
}

void allow_for_hidden_causes(Classes& dags, const Classes& mags) {
  std::vector<std::vector<Classes::value_type*>> by_edges(kMaxPairs + 1);
  for (auto& entry : dags) by_edges[entry.second.member.edges()].push_back(&entry);
  for (const auto& [signature, mag] : mags) {
    if (const auto same = dags.find(signature); same != dags.end()) {
      same->second.statements &= mag.statements;
      continue;
    }
    bool is_found = false;
    for (int edges = mag.member.edges(); !is_found; ++edges) {
      for (auto* dag : by_edges[edges]) {
        if (!claims_no_more(dag->first, signature)) continue;
        dag->second.statements &= mag.statements;
        is_found = true;
      }
    }
  }
}

}  // namespace

std::vector<Statement> statements_on(int size) {
  std::vector<Statement> statements;
  const auto end = static_cast<Variable>(size);
  for (Variable a = 0; a < end; ++a) {
    for (Variable b = 0; b < end; ++b) {
      if (a == b) continue;
      statements.insert(statements.end(), {{Kind::cause, a, b}, {Kind::not_cause, a, b}});
      if (a < b)
        statements.insert(statements.end(), {{Kind::no_edge, a, b}, {Kind::independent, a, b}});
      for (Variable c = b; ++c < end;) {
        if (c != a) statements.push_back({Kind::cause_or, a, b, c});
      }
    }
  }
  std::ranges::sort(statements);
  return statements;
}

Classes mag_classes(int size) {
  const std::vector<Statement> statements = statements_on(size);
  Classes classes;
  for_each_graph(size, Family::mags, [&](const Graph& graph, const Signature& signature) {
    const Graph::Relation descendants = graph.descendants();
    StatementBits true_here;
    for (std::size_t i = 0; i < statements.size(); ++i)
      true_here[i] = holds(statements[i], descendants, signature);
    classes.insert({signature, {graph, true_here}}).first->second.statements &= true_here;
  });
  return classes;
}

Classes dag_classes(int size) {
  Classes classes;
  for_each_graph(size, Family::dags, [&](const Graph& graph, const Signature& signature) {
    classes.insert({signature, {graph, StatementBits().set()}});
  });
  for_each_graph(kMaxSetSize, Family::dags, [&](const Graph&, const Signature& signature) {
    if (const auto match = classes.find(of_first_nodes(signature, size)); match != classes.end())
      ++match->second.weight;
  });
  allow_for_hidden_causes(classes, mag_classes(size));
  return classes;
}

}  // namespace quadrat::bccd::enumeration

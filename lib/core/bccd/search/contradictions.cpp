#include "core/bccd/search/contradictions.hpp"

#include <algorithm>
#include <optional>

#include "core/bccd/inference.hpp"

namespace quadrat::bccd {
namespace {

/// The data contradict a direction if they deny it with this reliability, and an edge if it is more
/// likely absent than not.
constexpr double kContradicting = 0.9;

class KnowledgeCheck {
 public:
  KnowledgeCheck(const Discovery& from_data, const Knowledge& knowledge)
      : data_(from_data),
        ruled_out_(knowledge, all_variables(from_data.variables)),
        around_(from_data.variables),
        walk_(from_data.variables) {
    for (Variable a = 0; a < data_.variables; ++a) {
      for (Variable b = 0; b < data_.variables; ++b) {
        if (is_possible({a, b})) around_[a].push_back(b);
      }
    }
  }

  /// Returns the edges that every directed path from a to b must take, or nothing without a path.
  std::optional<std::vector<Pair>> edges_on_every_path(Pair ends) {
    if (is_possible(ends) && ruled_out_.may_be_parent(ends)) return std::vector{ends};
    Variables previous(data_.variables, kNone);
    if (!has_path(ends, {kNone, kNone}, previous)) return std::nullopt;
    std::vector<Pair> edges;
    Variables unused = previous;
    for (Variable at = ends.b; at != ends.a; at = previous[at]) {
      if (!has_path(ends, {previous[at], at}, unused)) edges.push_back({previous[at], at});
    }
    return edges;
  }

  [[nodiscard]] bool denies_edge(Pair pair) const {
    return !is_possible(pair) || denies_cause(pair);
  }

  /// Returns whether the data show a -> b, or show that a causes b or another to which the
  /// knowledge allows it no edge either.
  [[nodiscard]] bool denies_arrowhead_at_a(Pair pair) const {
    if (!is_certain(pair) || data_.mark(pair.reversed()) == Mark::arrowhead) return false;
    return data_.causes[data_.place_of(pair)] > kContradicting ||
           std::ranges::any_of(around_[pair.a], [&](Variable c) {
             return c != pair.b && is_certain({pair.a, c}) && !is_possible({pair.b, c}) &&
                    !ruled_out_.may_be_parent({pair.a, c});
           });
  }

 private:
  [[nodiscard]] bool is_possible(Pair pair) const {
    return data_.no_edge[data_.place_of(pair)] < 0.5;
  }
  [[nodiscard]] bool is_certain(Pair pair) const {
    return 1 - data_.no_edge[data_.place_of(pair)] > kContradicting;
  }
  [[nodiscard]] bool denies_cause(Pair pair) const {
    return -data_.causes[data_.place_of(pair)] > kContradicting;
  }

  bool has_path(Pair ends, Pair avoided, Variables& previous) {
    walk_.from(ends.a, [&](Variable at) {
      for (const Variable next : around_[at]) {
        const Pair step{at, next};
        if (walk_.contains(next) || step == avoided || data_.mark(step) == Mark::none ||
            denies_cause(step) || !ruled_out_.may_be_parent(step))
          continue;
        previous[next] = at;
        walk_.visit(next);
      }
    });
    return walk_.contains(ends.b);
  }

  const Discovery& data_;
  Constraints ruled_out_;
  std::vector<Variables> around_;
  Walk walk_;
};

}  // namespace

CheckedKnowledge check_against(const Discovery& from_data, const Knowledge& knowledge,
                               const std::vector<std::string>& names) {
  KnowledgeCheck check(from_data, knowledge);
  CheckedKnowledge checked{knowledge};
  const auto name_if = [&](bool is_contradicted, Pair pair, std::string_view claim) {
    if (is_contradicted)
      checked.contradicted.push_back(fmt::format("{} {} {}", names[pair.a], claim, names[pair.b]));
  };
  // The edges that a cause requires must go with the rest of the knowledge.
  Inference known(from_data.variables);
  for (const Statement& statement : knowledge.statements) known.accept(statement, 1);
  for (const auto [a, b] : knowledge.required) known.accept({Kind::cause, a, b}, 1);

  for (const Statement& statement : knowledge.statements) {
    const Pair pair{statement.a, statement.b};
    if (statement.kind == Kind::not_cause) {
      checked.accepted.push_back(1);
      name_if(check.denies_arrowhead_at_a(pair), pair, "does not cause");
      continue;
    }
    const std::optional<std::vector<Pair>> edges = check.edges_on_every_path(pair);
    const auto fits = [&](Pair edge) { return known.accept({Kind::cause, edge.a, edge.b}, 1); };
    const bool is_accepted = edges && std::ranges::all_of(*edges, fits);
    checked.accepted.push_back(is_accepted ? 1 : 0);
    name_if(!is_accepted ||
                std::ranges::any_of(*edges, [&](Pair edge) { return check.denies_edge(edge); }),
            pair, "causes");
    if (!is_accepted) continue;
    checked.for_search.required.insert(checked.for_search.required.end(), edges->begin(),
                                       edges->end());
    checked.for_search.statements.push_back({Kind::not_cause, pair.b, pair.a});
  }
  for (const Pair pair : knowledge.forbidden)
    name_if(check.denies_arrowhead_at_a(pair), pair, "has no edge into");
  for (const Pair pair : knowledge.required)
    name_if(check.denies_edge(pair), pair, "has an edge into");
  return checked;
}

}  // namespace quadrat::bccd

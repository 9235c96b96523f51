#include "core/bccd/designs/collector.hpp"

#include <algorithm>
#include <utility>

#include "core/bccd/designs/tables.hpp"

namespace quadrat::bccd {

StatementCollector::StatementCollector(Index variables, double threshold)
    : variables_(variables),
      threshold_(threshold),
      no_edge_(variables * variables),
      place_by_pair_((static_cast<Index>(Kind::no_edge) + 1) * variables * variables) {}

ScoredStatement& StatementCollector::support_of(Statement statement) {
  const auto [kind, a, b, c] = statement;
  std::uint32_t& place =
      kind == Kind::cause_or
          ? place_by_key_[statement.key()]
          : place_by_pair_[(static_cast<Index>(kind) * variables_ + a) * variables_ + b];
  if (place == 0) {
    believed_.push_back({statement});
    place = static_cast<std::uint32_t>(believed_.size());
  }
  return believed_[place - 1];
}

void StatementCollector::add(int size, std::span<const VariableSet> sets,
                             std::span<const double> probabilities) {
  const std::span statements = tables_for(size).statements;
  auto next = probabilities.begin();
  for (const VariableSet& set : sets) {
    for (const Statement& local : statements) {
      const double probability = *next++;
      if (local.kind == Kind::no_edge) {
        double& most = no_edge_[set[local.a] * variables_ + set[local.b]];
        if (probability <= most) continue;
        most = probability;
        if (size == 2) continue;
      }
      if (probability <= threshold_ || local.kind == Kind::independent) continue;
      const Statement statement = local.about(set);
      ScoredStatement& best = support_of(statement);
      if (probability > best.probability) best = {statement, probability, set};
    }
  }
}

std::vector<ScoredStatement> StatementCollector::take_ranked() {
  place_by_pair_ = decltype(place_by_pair_)();
  place_by_key_ = decltype(place_by_key_)();
  rank(believed_);
  return std::move(believed_);
}

}  // namespace quadrat::bccd

#pragma once

#include "core/bccd/collector.hpp"
#include "core/bccd/problem.hpp"

namespace quadrat::bccd {

/// Marks an end of an edge, in the coding of the R package pcalg.
enum class Mark : std::uint8_t { none, circle, arrowhead, tail };

/// This is what the adjacency search hands to the inference. It has no shards.
struct PartialResult {
  [[nodiscard]] Record summary() const;

  Record parameters;
  Correlations data;
  /// This symmetric matrix has for each pair the greatest probability that it has no edge.
  std::vector<double> no_edge;
  /// The most probable comes first.
  std::vector<ScoredStatement> statements;
  /// This counts the sets that were scored, by size.
  std::array<Index, kMaxSetSize + 1> sets{};
};

struct Result {
  Record parameters;
  Record summary;
  /// Its statements begin with what the user knows.
  PartialResult scores;
  std::vector<std::uint8_t> accepted;
  /// This is Inference::matrix().
  std::vector<double> causes;
  /// Entry (i, j) is the Mark at j of the edge between i and j.
  std::vector<Index> adjacency;
};

/// Infers the graph. It takes the parameters of its own stage from `given`.
Result finish(PartialResult scores, const Parameters& given, Context& context);
/// Does the same with the knowledge as statements.
Result infer(PartialResult scores, const std::vector<Statement>& knowledge);

}  // namespace quadrat::bccd

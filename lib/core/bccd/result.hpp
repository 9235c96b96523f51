#pragma once

#include "core/bccd/collector.hpp"
#include "core/bccd/problem.hpp"

namespace quadrat::bccd {

/// This is what the data say before any knowledge. It has no shards.
struct PartialResult {
  [[nodiscard]] Record summary() const;
  [[nodiscard]] bool is_published() const;

  Record parameters;
  Correlations data;
  /// This symmetric matrix has for each pair the probability that it has no edge.
  std::vector<double> no_edge;
  /// The most probable comes first.
  std::vector<ScoredStatement> statements;
  /// This counts the sets that the published method has scored, by size.
  std::array<Index, kMaxSetSize + 1> sets{};
  /// The default method has these two: its marks, and the correlations of the bootstrap.
  std::vector<Index> adjacency;
  std::vector<double> resamples;
};

struct Result {
  Record parameters;
  Record summary;
  /// Its statements begin with what the user knows.
  PartialResult scores;
  std::vector<std::uint8_t> accepted;
  /// Entry (a, b) is the reliability of "a causes b", or minus that of its denial, or 0.
  std::vector<double> causes;
  /// Entry (i, j) is the Mark at j of the edge between i and j.
  std::vector<Index> adjacency;
  /// These name the knowledge that the data contradict.
  std::vector<std::string> contradicted;
  Stability stability;
};

/// Returns the marks and the missing edges of a graph as statements.
std::vector<ScoredStatement> statements_of(const Discovery& found, double threshold);

/// Adds the knowledge, and the bootstrap. It takes the parameters of its own stage from `given`.
Result finish(PartialResult scores, const Parameters& given, Context& context);

/// Begins a result, for either method.
Result with_knowledge_first(PartialResult scores, const std::vector<Statement>& knowledge);

}  // namespace quadrat::bccd

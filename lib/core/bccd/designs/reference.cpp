#include "core/bccd/designs/reference.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace quadrat::bccd::reference {
namespace {

class Reference final : public Engine {
 public:
  explicit Reference(const Bge& bge) : bge_(bge) {}

  std::span<const double> score(int size, std::span<const VariableSet> sets) override {
    probabilities_.clear();
    for (const VariableSet& set : sets)
      add_probabilities(tables_for(size), class_scores(size, set), probabilities_);
    return probabilities_;
  }

 private:
  [[nodiscard]] std::vector<double> class_scores(int size, const VariableSet& set) const {
    std::vector<double> marginals;
    for (int nodes = 0; nodes < 1 << size; ++nodes) {
      std::vector<Variable> subset;
      for (int node = 0; node < size; ++node) {
        if ((nodes >> node & 1) != 0) subset.push_back(set[node]);
      }
      marginals.push_back(bge_.log_marginal(subset));
    }
    std::vector<double> scores;
    for (const StructureClass& structure : tables_for(size).classes) {
      double score = 0;
      for (int node = 0; node < size; ++node)
        score +=
            marginals[structure.parents[node] | 1 << node] - marginals[structure.parents[node]];
      scores.push_back(score);
    }
    return scores;
  }

  const Bge& bge_;
  std::vector<double> probabilities_;
};

}  // namespace

void add_probabilities(const Tables& tables, std::span<const double> scores,
                       std::vector<double>& probabilities) {
  const double best = std::ranges::max(scores);
  std::vector<double> sums(tables.statements.size());
  double total = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const double mass = tables.classes[i].weight * std::exp(scores[i] - best);
    total += mass;
    for (int word = 0; word < 2; ++word) {
      for (std::uint64_t bits = tables.classes[i].statements[word]; bits != 0; bits &= bits - 1)
        sums[64 * word + std::countr_zero(bits)] += mass;
    }
  }
  for (const double sum : sums) probabilities.push_back(sum / total);
}

std::unique_ptr<Engine> make_engine(const Bge& bge) {
  return std::make_unique<Reference>(bge);
}

}  // namespace quadrat::bccd::reference

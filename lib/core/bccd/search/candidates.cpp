#include "core/bccd/search/candidates.hpp"

#include <algorithm>

#include "core/base/threads.hpp"
#include "core/bccd/regression.hpp"

namespace quadrat::bccd {
namespace {

struct Predictor {
  /// The better one comes first.
  [[nodiscard]] auto rank() const { return std::pair(-share, variable); }

  double share;
  Variable variable;
};

std::vector<Predictor> predictors_of(Variable target, const Score& score, const Variables& all,
                                     ForwardRegression& regression) {
  // A parent can hide behind a few others that stand in for it.
  constexpr std::size_t kKeptPerStep = 4;
  const double least = score.share_that_gains(0.7 * score.usual_penalty());
  std::vector<Predictor> found;
  std::vector<Predictor> step;
  regression.start(score.data.matrix, score.data.size(), target, all);
  for (Index taken = 0; taken < score.max_parents(); ++taken) {
    step.clear();
    for (const Variable x : all) {
      const double share = regression.share_explained_by(x);
      if (x != target && share > least) step.push_back({share, x});
    }
    if (step.empty()) break;
    const auto kept = step.begin() + static_cast<Index>(std::min(step.size(), kKeptPerStep));
    std::ranges::partial_sort(step, kept, {}, &Predictor::rank);
    found.insert(found.end(), step.begin(), kept);
    regression.add(step[0].variable);
  }
  return found;
}

}  // namespace

std::vector<Variables> candidate_parents(const Score& score, const Constraints& constraints,
                                         int threads) {
  const Variables all = all_variables(score.data.size());
  std::vector<std::vector<Predictor>> selected(all.size());
  std::vector<ForwardRegression> regressions(threads);
  for_each_item(std::ssize(all), threads, [&](int worker, Index x) {
    selected[x] = predictors_of(all[x], score, all, regressions[worker]);
  });

  std::vector<std::vector<Predictor>> related = selected;
  for (const Variable x : all) {
    for (const auto [share, other] : selected[x]) related[other].push_back({share, x});
  }
  std::vector<Variables> candidates(all.size());
  for (const Variable x : all) {
    std::ranges::sort(related[x], {}, &Predictor::rank);
    Variables& own = candidates[x];
    for (const auto [share, other] : related[x]) {
      if (std::ssize(own) < kMaxCandidates && constraints.may_be_parent({other, x}) &&
          std::ranges::find(own, other) == own.end())
        own.push_back(other);
    }
  }
  return candidates;
}

}  // namespace quadrat::bccd

#include "core/dtw/result.hpp"

#include <algorithm>

namespace quadrat::dtw {
namespace {

void note_surprises(const Result& result, Design design, const Context& context) {
  const Index windows = result.summary.at("windows");
  const Index skipped = result.summary.at("skipped");
  if (skipped > 0)
    context.note("{} of the {} windows touch a missing value or a jump in time, and are skipped",
                 skipped, windows);
  if (result.matches.empty())
    context.note("no match{}",
                 skipped == windows ? ": no window is left" : " within the threshold");
  if (result.best_window == result.query)
    context.note("the best match is the query itself, sample for sample");
  if (design == Design::paper)
    context.note(
        "the paper's design is approximate: it may miss matches, and its distances are not exact");
  if (design == Design::baseline)
    context.note(
        "the baseline normalises by running sums, which a large offset or a spike makes wrong");
}

}  // namespace

void PartialResult::merge(PartialResult other) {
  if (!other.candidates.empty() && (candidates.empty() || other.candidates[0] < candidates[0]))
    best_window = std::move(other.best_window);
  const auto middle =
      candidates.insert(candidates.end(), other.candidates.begin(), other.candidates.end());
  std::ranges::inplace_merge(candidates, middle);
  skipped += other.skipped;
}

Result finish(PartialResult whole, const Context& context) {
  const Parameters parameters = to_parameters(whole.parameters);
  Result result{.parameters = std::move(whole.parameters),
                .matches = pick(whole.candidates, selection_of(parameters)),
                .query = std::move(whole.query),
                .best_window = std::move(whole.best_window)};
  Match best{kMissingValue, -1};
  if (!result.matches.empty()) {
    if (std::isinf(result.matches.back().distance)) {
      throw InputError(
          "the raw distance of the window at {} is too large for float64; mark its extreme values "
          "as missing, or give --threshold",
          result.matches.back().start);
    }
    best = result.matches[0];
    const Query query = query_of(result.query, parameters);
    result.path = warping_path(query, query.values_of(result.best_window));
  }
  result.summary = {{"windows", result.parameters.at("windows")},
                    {"skipped", whole.skipped},
                    {"found", std::ssize(result.matches)},
                    {"best_start", best.start},
                    {"best_distance", best.distance},
                    {"approximate", parameters.design == Design::paper ? 1 : 0}};
  note_surprises(result, parameters.design, context);
  return result;
}

}  // namespace quadrat::dtw

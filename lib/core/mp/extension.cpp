#include "core/mp/extension.hpp"

#include <atomic>

#include "core/mp/analysis.hpp"
#include "core/mp/pair_distances.hpp"

namespace quadrat::mp {
namespace {

/// A change to any sample that matters changes the distances of the windows that hold it.
bool still_holds(const Problem& problem, const PartialProfile& earlier, int threads) {
  Neighbours profile = earlier.of_rows;
  profile.merge(earlier.of_columns, threads);
  const PairDistances measure(problem, threads);
  const std::vector<Index> lengths = lengths_of(problem.parameters);
  std::atomic<bool> holds = true;
  for_each_range(profile.windows.size(), threads, [&](Range part) {
    for (Index i = part.begin; i < part.end; ++i) {
      for (Index level = 0; level < profile.depth.levels; ++level) {
        const Index more = problem.parameters.max_window ? lengths[level] - lengths[0] : 0;
        if (i + more >= profile.windows.size()) break;
        const Index place = profile.place_of(i, level);
        const Index j = profile.indices[place];
        // A window that had no neighbour must still be missing.
        const bool is_as_before =
            j < 0 ? measure.is_missing(i, level)
                  : measure.is_pair(i, j, level) &&
                        measure.agree(measure(i, j, level), profile.distances[place]);
        if (!is_as_before) holds = false;
      }
    }
  });
  return holds;
}

}  // namespace

Parameters with_earlier(const Record& earlier, const Parameters& given) {
  Record kept = earlier;
  for (const char* derived : {"flat_tolerance", "against_flat_tolerance", "separation"})
    kept.erase(derived);
  if (earlier.contains("against")) kept.erase("exclusion");
  const Record defaults = to_record(Parameters());
  const Record of_profile = to_record(given, kCompute);
  const Record all = to_record(given);
  for (const auto& [key, value] : all.items()) {
    if (value == defaults.value(key, Record())) continue;
    const bool changes_profile = of_profile.contains(key) && key != "occurrences";
    if (changes_profile && value != kept.value(key, Record()))
      throw InputError("the result to extend has another {}; leave that flag out", key);
    kept[key] = value;
  }
  const Parameters parameters = from_record(kept, given);
  if (parameters.fraction < 1 || parameters.design != Design::tuned)
    throw InputError("only a whole and exact profile can be extended; compute it again");
  return parameters;
}

PartialResult extend(const Problem& problem, const PartialResult& earlier, Context& context) {
  const Record& before = earlier.parameters;
  const Index known = before.at("windows");
  if (before.at("columns") != problem.channel_count() || known > problem.row_count()) {
    throw InputError(
        "{}: is not the series of the result to extend, which has {} columns and {} rows; give "
        "that "
        "series with its new rows",
        problem.rows.name, to_json(before.at("columns")), known + problem.parameters.window - 1);
  }
  if (before.value("against", "") != (problem.is_self_join ? "" : problem.columns.digest))
    throw InputError("give the same --against as for the result to extend");
  if (!still_holds(problem, earlier.pieces[0], context.threads())) {
    context.note(
        "{}: its first rows do not give the earlier profile, so all of it is computed again",
        problem.rows.name);
    return compute(problem, {}, context);
  }

  const Region whole = whole_region(problem);
  const Index first_new =
      std::max<Index>(0, known + problem.parameters.window - lengths_of(problem.parameters).back());
  Strip added{whole.rows, whole.columns, {-kMaxWindows, kMaxWindows}};
  (problem.is_self_join ? added.columns : added.rows).begin = first_new;
  const Region region = whole.within(added);
  const double share =
      static_cast<double>(region.cells()) / static_cast<double>(std::max<Index>(whole.cells(), 1));
  PartialResult grown{problem.describe(), {earlier.pieces[0]}};
  grown.pieces.push_back(context.on_device(
      share * estimate(problem).seconds, [&] { return compute_region(problem, region, context); }));
  grown.pieces[0].cells = whole.cells() - grown.pieces[1].cells;
  context.count_cells(0, grown.pieces[0].cells);
  grown.take_series_of(problem);
  return grown;
}

}  // namespace quadrat::mp

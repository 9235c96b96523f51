#include "core/mp/result.hpp"

#include <algorithm>
#include <cmath>

#include "core/mp/motifs.hpp"

namespace quadrat::mp {
namespace {

Record summarise(const Neighbours& profile, Index cells, bool is_partial) {
  double sum = 0;
  double least = std::numeric_limits<double>::quiet_NaN();
  double most = least;
  for (const double distance : profile.distances) {
    if (std::isinf(distance)) continue;
    sum += distance;
    if (!(distance >= least)) least = distance;
    if (!(distance <= most)) most = distance;
  }
  return {{"windows", profile.windows.size()},
          {"no_match", std::ranges::count(profile.indices, -1)},
          {"motif_distance", least},
          {"discord_distance", most},
          {"profile_sum", sum},
          {"cells", cells},
          {"partial", is_partial ? 1 : 0}};
}

/// Returns the length of the longest run of windows that are copies of a run of neighbours.
Index longest_copy(const Result& result) {
  Index longest = 0;
  for (Index i = 0, run = 0; i < result.profile.windows.size(); ++i) {
    run = result.profile.distances[i] < 1e-9 && !is_among(result.flat, i) ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

void note_surprises(const Result& result, const Parameters& parameters, bool is_self_join,
                    const Context& context) {
  const Index windows = result.profile.windows.size();
  const Index window = parameters.window;
  if (result.summary.at("no_match") == windows) {
    context.note(
        "no pair fits: {}",
        is_self_join && windows - 1 <= parameters.exclusion
            ? "no two windows are further apart than the exclusion; lower --window or --exclusion"
            : "too few windows are free of missing values and jumps in time; lower --window");
  } else if (result.motifs.empty() && parameters.top > 0) {
    context.note("no motif: every window overlaps its nearest neighbour; {}",
                 windows > window
                     ? fmt::format("--exclusion {} seeks neighbours that do not", window - 1)
                     : "lower --window");
  } else if (!result.motifs.empty() && is_among(result.flat, result.motifs[0])) {
    context.note("the motifs are flat windows, since no other pair is left");
  }
  if (const Index copied = is_self_join ? 0 : longest_copy(result);
      copied >= std::min(window, windows)) {
    context.note(
        "{} windows in a row are at a distance of 0, so the series is joined with its own samples; "
        "for its repeats, leave out --against",
        copied);
  }
}

}  // namespace

void PartialResult::merge(const PartialResult& other) {
  const Index windows = parameters.at("windows");
  if (pieces.size() != 1 || pieces[0].of_rows.windows.size() != windows ||
      pieces[0].of_columns.windows.size() != (is_self_join() ? windows : 0)) {
    PartialProfile whole = empty_profile(windows, is_self_join());
    for (const PartialProfile& piece : pieces) whole.merge(piece);
    pieces.clear();
    pieces.push_back(std::move(whole));
  }
  for (const PartialProfile& piece : other.pieces) pieces[0].merge(piece);
  flat.insert(flat.end(), other.flat.begin(), other.flat.end());
}

Result finish(PartialResult whole, const Parameters& given, const Context& context) {
  whole.merge({});
  const bool is_self_join = whole.is_self_join();
  Parameters parameters =
      from_record(whole.parameters, from_record<Parameters>(to_record(given, kFinish)));
  const Index separation =
      given.separation.value_or(std::max(parameters.exclusion.value_or(0), parameters.window - 1));
  parameters.separation = separation;

  PartialProfile& found = whole.pieces[0];
  Result result{.parameters = std::move(whole.parameters),
                .profile = std::move(found.of_rows),
                .flat = std::move(whole.flat)};
  result.parameters.update(to_record(parameters, kFinish));
  // Starting threads would cost a short series more than they save.
  const int threads = result.profile.windows.size() < 1 << 16 ? 1 : context.threads();
  if (is_self_join) {
    result.right = std::exchange(result.profile, Neighbours(result.profile.windows, threads));
    result.left = std::move(found.of_columns);
    result.profile.merge(result.right, threads);
    result.profile.merge(result.left, threads);
  }
  for_each_item(3, threads, [&](int, Index task) {
    if (task == 0) result.summary = summarise(result.profile, found.cells, parameters.fraction < 1);
    if (task == 1)
      result.motifs =
          find_motifs(result.profile, parameters.top, separation, is_self_join, result.flat);
    if (task == 2) result.discords = find_discords(result.profile, parameters.top, separation);
  });
  note_surprises(result, parameters, is_self_join, context);
  return result;
}

}  // namespace quadrat::mp

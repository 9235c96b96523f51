#include "core/mp/result.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/numbers.hpp"
#include "core/mp/motifs.hpp"

namespace quadrat::mp {
namespace {

/// Refers to the neighbours of one rank at some levels, and copies them only if there are others.
class Selected : Noncopyable {
 public:
  Selected(const Neighbours& all, Range levels, Index rank) : all_(&all) {
    if (levels.size() < all.depth.size()) copy_ = all.select(levels, rank);
  }

  const Neighbours& operator*() const { return copy_ ? *copy_ : *all_; }

 private:
  const Neighbours* all_;
  std::optional<Neighbours> copy_;
};

/// It is NaN if no distance from that place on is finite.
double extreme_of(const Neighbours& profile, Index first, double sign) {
  double extreme = kMissingValue;
  for (const double distance : std::span(profile.distances).subspan(profile.place_of(first))) {
    if (std::isfinite(distance) && !(sign * distance >= sign * extreme)) extreme = distance;
  }
  return extreme;
}

/// Returns the length of the longest run of windows that are copies of a run of neighbours.
Index longest_copy(const Result& result, bool is_raw) {
  const Neighbours& profile = result.profile;
  Index longest = 0;
  for (Index i = 0, run = 0; i < profile.windows.size(); ++i) {
    const double distance = profile.distances[profile.place_of(i, profile.depth.levels - 1)];
    run = distance <= (is_raw ? 0 : 1e-9) && !is_among(result.flat, i) ? run + 1 : 0;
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
        is_self_join && windows - 1 <= exclusion_for(window, parameters)
            ? "no two windows are further apart than the exclusion; lower --window or --exclusion"
            : "too few windows are free of missing values and jumps in time; lower --window");
  } else if (result.motifs.empty() && parameters.top > 0) {
    context.note("no motif: every window overlaps its nearest neighbour; {}",
                 windows > window
                     ? fmt::format("--exclusion {} seeks neighbours that do not", window - 1)
                     : "lower --window");
  } else if (!result.motifs.empty() && is_among(result.flat, result.motifs[0]) &&
             !parameters.max_window) {
    context.note("the motifs are flat windows, since no other pair is left");
  }
  if (const Index copied = is_self_join ? 0 : longest_copy(result, parameters.raw);
      copied >= std::min(window, windows) && windows > 1) {
    context.note(
        "{} windows in a row are at a distance of 0, so the series is joined with its own samples; "
        "for its repeats, leave out --against",
        copied);
  }
}

/// Fills in all that a result derives from its profile.
class Finder {
 public:
  Finder(Result& result, const Parameters& parameters, bool is_self_join, int threads)
      : result_(result),
        parameters_(parameters),
        is_self_join_(is_self_join),
        depth_(result.profile.depth),
        has_channels_(result.parameters.at("columns") > 1),
        scores_(parameters.training ? result.left : result.profile),
        separation_{parameters.separation.value_or(0)} {
    if (parameters.max_window) separation_.lengths = lengths_of(parameters);
    if (!result.data) return;
    Parameters given = parameters;
    if (!is_self_join) given.exclusion.reset();
    details_.emplace(Problem(*result.data, given), threads);
  }

  void compare_levels() {
    for (Index level = 0; depth_.levels > 1 && level < depth_.levels; ++level) {
      const Neighbours nearest = result_.profile.select({level, level + 1}, 0);
      const Separation apart{separation_.at(level)};
      std::vector<Range> flat = result_.flat;
      for (Range& run : flat) run.end -= apart.least - separation_.least;
      std::erase_if(flat, std::mem_fn(&Range::empty));
      Level& best = result_.levels.emplace_back();
      for (const Index window : find_motifs(nearest, 1, apart, is_self_join_, flat))
        best.motif = window;
      for (const Index window : find_discords(scores_.select({level, level + 1}, depth_.ranks - 1),
                                              1, apart, parameters_.training.value_or(0)))
        best.discord = window;
      if (!has_channels_ || !details_ || best.motif < 0) continue;
      const Index neighbour = nearest.indices[best.motif];
      best.channels = details_->channels_of_motif(best.motif, neighbour, level);
      if (!best.channels.empty())
        best.bits = details_->description_length(best.motif, neighbour, best.channels);
    }
  }

  /// Returns the least distance of the profile that they come from.
  double list_motifs() {
    const auto bits = [](const Level& level) {
      return std::isnan(level.bits) ? std::numeric_limits<double>::infinity() : level.bits;
    };
    const Range levels =
        levels_or(std::ranges::min_element(result_.levels, {}, bits) - result_.levels.begin());
    const Selected selected(result_.profile, levels, 0);
    const Neighbours& nearest = *selected;
    const auto on_motif = [&](Index place) {
      std::vector<Index> starts;
      if (!parameters_.occurrences || !details_) return starts;
      for (const Occurrence& one : details_->occurrences(nearest, place, levels.begin)) {
        result_.occurrences.push_back(one);
        starts.push_back(one.start);
      }
      return starts;
    };
    for (const Index place : find_motifs(nearest, parameters_.top, separation_, is_self_join_,
                                         result_.flat, on_motif)) {
      const auto [window, level] = std::div(place, levels.size());
      result_.motifs.push_back(window);
      if (depth_.levels > 1) result_.motif_levels.push_back(levels.begin + level);
      if (has_channels_ && details_) {
        result_.motif_channels.push_back(
            details_->channels_of_motif(window, nearest.indices[place], levels.begin));
      }
    }
    return extreme_of(nearest, 0, 1);
  }

  /// Returns the greatest distance of the profile that they come from.
  double list_discords() {
    const Range levels = levels_or(depth_.levels - 1);
    const Selected selected(scores_, levels, depth_.ranks - 1);
    const Index first = parameters_.training.value_or(0);
    for (const Index place : find_discords(*selected, parameters_.top, separation_, first)) {
      const auto [window, level] = std::div(place, levels.size());
      result_.discords.push_back(window);
      if (depth_.levels > 1) result_.discord_levels.push_back(levels.begin + level);
      if (has_channels_ && details_) {
        result_.discord_channels.push_back(
            details_->channels_of_discord(window, (*selected).indices[place]));
      }
    }
    return extreme_of(*selected, first, -1);
  }

  void list_chain() {
    if (!parameters_.chain) return;
    const Range levels = levels_or(depth_.levels - 1);
    result_.chain = find_chain(*Selected(result_.left, levels, 0),
                               *Selected(result_.right, levels, 0), result_.flat);
  }

 private:
  /// All lengths of a range compete. Of several channels, --channels names the level.
  [[nodiscard]] Range levels_or(Index level) const {
    if (!has_channels_) return {0, depth_.levels};
    level = parameters_.channels.value_or(level + 1) - 1;
    return {level, level + 1};
  }

  Result& result_;
  const Parameters& parameters_;
  bool is_self_join_;
  Depth depth_;
  bool has_channels_;
  const Neighbours& scores_;
  Separation separation_;
  std::optional<MotifDetails> details_;
};

Parameters parameters_to_finish(const PartialResult& whole, const Parameters& given) {
  Parameters parameters =
      from_record(whole.parameters, from_record<Parameters>(to_record(given, kFinish)));
  parameters.separation =
      given.separation.value_or(std::max(parameters.exclusion.value_or(0), parameters.window - 1));
  check_finishing(parameters, whole.parameters.at("columns"), whole.is_self_join());
  if (parameters.radius && !parameters.occurrences)
    throw InputError("--radius needs shards that were computed with --occurrences");
  if (needs_samples(whole.parameters) && !whole.data)
    throw InputError("the file lacks the samples of its series");
  return parameters;
}

}  // namespace

void PartialResult::merge(const PartialResult& other) {
  const Index windows = parameters.at("windows");
  if (pieces.size() != 1 || pieces[0].of_rows.windows.size() != windows ||
      pieces[0].of_columns.windows.size() != (is_self_join() ? windows : 0)) {
    PartialProfile whole = empty_profile(windows, is_self_join(), depth_of(parameters));
    for (const PartialProfile& piece : pieces) whole.merge(piece);
    pieces.clear();
    pieces.push_back(std::move(whole));
  }
  for (const PartialProfile& piece : other.pieces) pieces[0].merge(piece);
  flat.insert(flat.end(), other.flat.begin(), other.flat.end());
  if (other.data) data = other.data;
}

void PartialResult::take_series_of(const Problem& problem) {
  flat = problem.rows.flat_windows();
  if (needs_samples(parameters)) data = problem.data;
}

Result finish(PartialResult whole, const Parameters& given, const Context& context) {
  whole.merge({});
  const bool is_self_join = whole.is_self_join();
  const Parameters parameters = parameters_to_finish(whole, given);

  PartialProfile& found = whole.pieces[0];
  Result result{.parameters = std::move(whole.parameters),
                .profile = std::move(found.of_rows),
                .flat = std::move(whole.flat),
                .data = std::move(whole.data)};
  result.parameters.update(to_record(parameters, kFinish));
  // Starting threads would cost a short series more than they save.
  const int threads = result.profile.windows.size() < 1 << 16 ? 1 : context.threads();
  if (is_self_join && !parameters.max_window) {
    result.right = std::exchange(result.profile,
                                 Neighbours(result.profile.windows, result.profile.depth, threads));
    result.left = std::move(found.of_columns);
    result.profile.merge(result.right, threads);
  }
  result.profile.merge(parameters.max_window ? found.of_columns : result.left, threads);

  Finder finder(result, parameters, is_self_join, threads);
  finder.compare_levels();
  double least = 0;
  double most = 0;
  double sum = 0;
  Index no_match = 0;
  for_each_item(3, result.data ? 1 : threads, [&](int, Index task) {
    if (task == 0) least = finder.list_motifs();
    if (task == 1) most = finder.list_discords();
    if (task != 2) return;
    for (const double distance : result.profile.distances)
      sum += std::isinf(distance) ? 0 : distance;
    for (Index i = 0; i < result.profile.windows.size(); ++i)
      no_match += result.profile.indices[result.profile.place_of(i)] < 0 ? 1 : 0;
  });
  finder.list_chain();
  result.summary = {{"windows", result.profile.windows.size()},
                    {"no_match", no_match},
                    {"motif_distance", least},
                    {"discord_distance", most},
                    {"profile_sum", sum},
                    {"cells", found.cells},
                    {"partial", parameters.fraction < 1 ? 1 : 0}};
  note_surprises(result, parameters, is_self_join, context);
  return result;
}

}  // namespace quadrat::mp

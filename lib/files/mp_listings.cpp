// These are the tables that a person, JSON and a CSV file get of a matrix profile.
#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "files/mp.hpp"

namespace quadrat::mp {
namespace {

using RowToIndex = std::function<Index(Index row)>;

/// Looks up the windows of a result, and their neighbours. Copies of it go into the listings.
class ProfileListings {
 public:
  ProfileListings(const Document& result, const Timelines& times)
      : result_(&result),
        times_(&times),
        depth_(depth_of(parameters_of(result))),
        is_self_join_(!result.parameters.contains("against")) {}

  [[nodiscard]] bool has(const std::string& dataset) const {
    return result_->arrays.contains(dataset);
  }

  /// Lists pairs. Without a dataset of their levels, each row is a level, if there are several.
  [[nodiscard]] Listing pairs(const std::string& name, const std::string& windows,
                              const std::string& levels, const std::string& channels) const {
    const RowToIndex own = column(windows);
    const RowToIndex level = level_in(levels);
    const RowToIndex other = [*this, own, level](Index row) {
      return own(row) < 0 ? -1 : result_->values_of<Index>("index")[place(own(row), level(row), 0)];
    };
    const RowToIndex a = [*this, own, other](Index row) {
      return is_self_join_ ? std::min(own(row), other(row)) : own(row);
    };
    const RowToIndex b = [own, other, a](Index row) { return own(row) + other(row) - a(row); };
    Listing listing{name, rows_of(windows), {{"a", a}, {"b", b}, distance("", own, level, 0)}};
    add_level(listing, level, channels);
    listing.add_time("a_time", times_->first, a);
    listing.add_time("b_time", time_of_neighbours(), b);
    return listing;
  }

  [[nodiscard]] Listing discords() const {
    const RowToIndex start = column("discords");
    const RowToIndex level = level_in("discord_level");
    Listing listing{"discords", rows_of("discords"), {{"start", start}, score(start, level)}};
    add_level(listing, level, "discord_channels");
    listing.add_time("time", times_->first, start);
    return listing;
  }

  [[nodiscard]] Listing levels() const {
    Listing listing =
        pairs(has("lengths") ? "by_window" : "by_channels", "level_motif", "", "level_channels");
    if (has("level_bits")) {
      const auto& bits = result_->values_of<double>("level_bits");
      listing.columns.insert(listing.columns.begin(), {"count", [](Index row) { return row + 1; }});
      listing.columns.push_back({"bits", [&bits](Index row) { return bits[row]; }});
    }
    listing.columns.push_back({"discord", column("level_discord")});
    listing.columns.push_back(
        {"discord_distance", score(column("level_discord"), std::identity()).cell});
    return listing;
  }

  [[nodiscard]] Listing occurrences() const {
    const auto& distances = result_->values_of<double>("occurrence_distance");
    Listing listing{"occurrences",
                    std::ssize(distances),
                    {{"motif", column("occurrence_motif")},
                     {"start", column("occurrence_start")},
                     {"distance", [&distances](Index row) { return distances[row]; }}}};
    listing.add_time("time", times_->first, column("occurrence_start"));
    return listing;
  }

  [[nodiscard]] Listing chain() const {
    Listing listing{"chain", rows_of("chain"), {{"start", column("chain")}}};
    listing.add_time("time", times_->first, column("chain"));
    return listing;
  }

  [[nodiscard]] Listing profile() const {
    Listing listing{.rows = rows_of("distance")};
    const auto& indices = result_->values_of<Index>("index");
    for (Index k = 0; k < depth_.size(); ++k) {
      const auto [level, rank] = std::div(k, depth_.ranks);
      const auto& distances = result_->values_of<double>("distance");
      const Index stride = depth_.size();
      std::string suffix;
      if (depth_.levels > 1)
        suffix += fmt::format("_{}", has("lengths") ? column("lengths")(level) : level + 1);
      if (depth_.ranks > 1) suffix += fmt::format("_{}", rank + 1);
      listing.columns.push_back({"distance" + suffix, [&distances, stride, k](Index row) {
                                   return distances[row * stride + k];
                                 }});
      listing.columns.push_back({"index" + suffix, [&indices, stride, k](Index row) {
                                   return indices[row * stride + k];
                                 }});
    }
    if (result_->parameters.contains("training")) {
      const Index level = result_->parameters.value("channels", depth_.levels) - 1;
      listing.columns.push_back(
          {"score", score(std::identity(), [level](Index) { return level; }).cell});
    }
    listing.add_time("time", times_->first, std::identity());
    if (depth_.size() == 1) listing.add_time("index_time", time_of_neighbours(), column("index"));
    return listing;
  }

 private:
  [[nodiscard]] Index rows_of(const std::string& dataset) const {
    return result_->arrays.at(dataset).shape[0];
  }
  [[nodiscard]] const Timeline& time_of_neighbours() const {
    return is_self_join_ ? times_->first : times_->second;
  }
  [[nodiscard]] Index place(Index window, Index level, Index rank) const {
    return (window * depth_.levels + level) * depth_.ranks + rank;
  }
  [[nodiscard]] RowToIndex column(const std::string& dataset) const {
    return [&values = result_->values_of<Index>(dataset)](Index row) { return values[row]; };
  }
  [[nodiscard]] RowToIndex level_in(const std::string& dataset) const {
    if (depth_.levels == 1) return [](Index) { return Index{0}; };
    return dataset.empty() ? std::identity() : column(dataset);
  }

  [[nodiscard]] Listing::Column distance(const std::string& side, const RowToIndex& window,
                                         const RowToIndex& level, Index rank) const {
    const auto& distances = result_->values_of<double>(side + "distance");
    return {"distance", [*this, &distances, window, level, rank](Index row) {
              return window(row) < 0 ? kMissingValue
                                     : distances[place(window(row), level(row), rank)];
            }};
  }

  /// This is what ranks the discords.
  [[nodiscard]] Listing::Column score(const RowToIndex& window, const RowToIndex& level) const {
    return distance(result_->parameters.contains("training") ? "left_" : "", window, level,
                    depth_.ranks - 1);
  }

  void add_level(Listing& listing, const RowToIndex& level, const std::string& channels) const {
    if (has("lengths")) {
      listing.columns.insert(listing.columns.begin(),
                             {"window", [lengths = column("lengths"), level](Index row) {
                                return lengths(level(row));
                              }});
    }
    if (!has(channels)) return;
    const auto& names = result_->values_of<std::string>("names");
    listing.columns.push_back({"channels", [&names, table = column(channels)](Index row) {
                                 std::vector<std::string_view> own;
                                 const Index width = std::ssize(names);
                                 for (Index k = row * width; k < (row + 1) * width && table(k) >= 0;
                                      ++k)
                                   own.push_back(names[table(k)]);
                                 return fmt::to_string(fmt::join(own, ","));
                               }});
  }

  const Document* result_;
  const Timelines* times_;
  Depth depth_;
  bool is_self_join_;
};

}  // namespace

bool is_profile_table(std::string_view top) {
  const std::vector<std::string_view> names = split(top.substr(0, top.find('\n')), ',');
  if (names.size() < 2 || !names[0].starts_with("distance") || !names[1].starts_with("index"))
    return false;
  // A long header may be cut short.
  const bool is_whole = top.find('\n') != kNotFound;
  return std::all_of(names.begin(), names.end() - (is_whole ? 0 : 1), [](std::string_view name) {
    name = name.substr(0, name.find_last_not_of("_0123456789") + 1);
    return std::ranges::count(
               std::array<std::string_view, 5>{"distance", "index", "score", "time", "index_time"},
               name) > 0;
  });
}

Presentation present(const Document& result, const Timelines& times) {
  const ProfileListings listings(result, times);
  Presentation presentation{
      {{"partial", result.summary.at("partial") == 1}, {"window", result.parameters.at("window")}},
      {listings.pairs("motifs", "motifs", "motif_level", "motif_channels"), listings.discords()},
      listings.profile()};
  if (listings.has("level_motif")) presentation.lists.push_back(listings.levels());
  if (listings.has("occurrence_start")) presentation.lists.push_back(listings.occurrences());
  if (listings.has("chain")) presentation.lists.push_back(listings.chain());
  return presentation;
}

}  // namespace quadrat::mp

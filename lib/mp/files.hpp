#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/shard.hpp"
#include "io/document.hpp"
#include "io/render.hpp"
#include "mp/parameters.hpp"
#include "mp/profile.hpp"

/// The matrix profile's two kinds of file, as docs/files.md lays them out.
namespace quadrat::mp {

inline constexpr std::string_view kShardKind = "mp-shard";
inline constexpr std::string_view kResultKind = "mp-result";

Document shard_document(const Problem& problem, Shard shard,
                        const std::vector<PartialProfile>& pieces);

/// A profile of all windows, and the parameters of its problem.
struct WholeProfile {
  /// With no neighbours yet.
  explicit WholeProfile(Record problem);
  WholeProfile(Record problem, PartialProfile found)
      : parameters(std::move(problem)), profile(std::move(found)) {}

  /// `path` is for messages.
  void merge(Document shard, const std::string& path);

  Record parameters;
  PartialProfile profile;
};

/// What a result was made from. `path` is for messages.
WholeProfile to_whole_profile(Document result, const std::string& path);

/// Adds the `top` motifs and discords.
Document result_document(WholeProfile whole, std::optional<Index> top);

/// The motifs and discords for a person and for JSON, and the profile as CSV.
Presentation present(const Document& result);

}  // namespace quadrat::mp

#include "audit/kinds.hpp"

#include <algorithm>
#include <array>

#include "audit/examine.hpp"
#include "files/bccd.hpp"
#include "files/consensus.hpp"
#include "files/dtw.hpp"
#include "files/mp.hpp"
#include "files/regimes.hpp"
#include "files/rqa.hpp"

namespace quadrat {
namespace {

template <class... Texts>
constexpr std::array<std::string_view, sizeof...(Texts)> names(Texts... texts) {
  return {texts...};
}

constexpr auto kImage = names("image", "image_cell");
constexpr auto kProfileExtras = names("samples", "against_samples", "names", "series", "against");
constexpr auto kNeighbours =
    names("index", "left_index", "right_index", "row_index", "column_index", "motifs", "discords",
          "level_motif", "level_discord");
constexpr auto kStatements = names("statement", "statement_set", "statement_accepted");

constexpr std::array kKinds{
    Kind{kSeriesKind, audit::examine_series},
    Kind{rqa::kEmbeddingKind, rqa::examine_embedding},
    Kind{rqa::kSubmatrixKind, rqa::examine_submatrix},
    Kind{rqa::kShardKind, rqa::examine_shard, kImage},
    Kind{rqa::kResultKind, rqa::examine_result, kImage},
    Kind{rqa::kWindowShardKind, rqa::examine_windows},
    Kind{rqa::kWindowsKind, rqa::examine_windows},
    Kind{rqa::kApproximationKind, rqa::examine_approximation},
    Kind{rqa::kSuggestionKind, rqa::examine_suggestion},
    Kind{mp::kShardKind, mp::examine_shard, kProfileExtras, kNeighbours},
    Kind{mp::kResultKind, mp::examine_result, kProfileExtras, kNeighbours},
    Kind{mp::regimes::kResultKind, mp::regimes::examine_result, kProfileExtras},
    Kind{mp::consensus::kResultKind, mp::consensus::examine_result},
    Kind{dtw::kShardKind, dtw::examine_shard, dtw::kExtras},
    Kind{dtw::kResultKind, dtw::examine_result, dtw::kExtras},
    Kind{bccd::kScoresKind, bccd::examine_scores, {}, kStatements},
    Kind{bccd::kResultKind, bccd::examine_result, {}, kStatements}};

}  // namespace

const Kind& kind_named(const std::string& name, const std::string& path) {
  const auto* found = std::ranges::find(kKinds, name, &Kind::name);
  if (found != kKinds.end()) return *found;
  throw InputError("{}: is of kind '{}', which this Quadrat does not know; upgrade it", path, name);
}

}  // namespace quadrat

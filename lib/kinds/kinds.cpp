#include "kinds/kinds.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "audit/series.hpp"
#include "bccd/audit.hpp"
#include "bccd/files.hpp"
#include "dtw/audit.hpp"
#include "dtw/files.hpp"
#include "mp/audit.hpp"
#include "mp/files.hpp"
#include "rqa/audit.hpp"
#include "rqa/files.hpp"
#include "rqa/suggestions.hpp"
#include "rqa/windows.hpp"

namespace quadrat {
namespace {

void merge_profiles(Run& run, const std::vector<std::string>& paths, const MergeOptions& options) {
  const Record parameters = read_heading(paths[0]).content.parameters;
  mp::WholeProfile whole = decoding(paths[0], [&] { return mp::WholeProfile(parameters); });
  for (const std::string& path : paths) whole.merge(run.read(path), path);
  run.phases().enter("compute");
  run.finish(mp::result_document(std::move(whole), options.top), mp::present);
}

void merge_searches(Run& run, const std::vector<std::string>& paths, const MergeOptions& options) {
  if (options.top)
    throw InputError("--top decides what a search may prune; give it to dtw-search, not to merge");
  dtw::Search whole;
  for (const std::string& path : paths) whole.merge(run.read(path), path);
  run.phases().enter("compute");
  run.finish(dtw::result_document(std::move(whole)), dtw::present);
}

template <class... Texts>
constexpr std::array<std::string_view, sizeof...(Texts)> names(Texts... texts) {
  return {texts...};
}

constexpr auto kImage = names("image", "image_cell");
constexpr auto kProfileExtras = names("samples", "series", "against");
constexpr auto kNeighbours =
    names("index", "left_index", "right_index", "row_index", "column_index", "motifs", "discords");
constexpr auto kStatements = names("statement", "statement_set", "statement_accepted");

constexpr std::array kKinds{
    Kind{kSeriesKind, "ingest", audit::examine_series},
    Kind{rqa::kEmbeddingKind, "embed", rqa::examine_embedding},
    Kind{rqa::kSubmatrixKind, "build-submatrix", rqa::examine_submatrix},
    Kind{rqa::kShardKind, "detect-lines", rqa::examine_shard, nullptr, kImage},
    Kind{rqa::kResultKind, "recombine", rqa::examine_result, nullptr, kImage},
    Kind{rqa::kWindowShardKind, "detect-lines", rqa::examine_windows},
    Kind{rqa::kWindowsKind, "recombine", rqa::examine_windows},
    Kind{rqa::kApproximationKind, "rqa", rqa::examine_approximation},
    Kind{rqa::kSuggestionKind, "suggest-embedding", rqa::examine_suggestion},
    Kind{mp::kShardKind, "mp-tile", mp::examine_shard, merge_profiles, kProfileExtras, kNeighbours,
         mp::kResultFormat},
    Kind{mp::kResultKind, "merge", mp::examine_result, nullptr, kProfileExtras, kNeighbours},
    Kind{dtw::kShardKind,
         "dtw-search",
         dtw::examine_shard,
         merge_searches,
         {},
         {},
         dtw::kResultFormat},
    Kind{dtw::kResultKind, "merge", dtw::examine_result, nullptr, dtw::kExtras},
    Kind{bccd::kScoresKind, "bccd-score", bccd::examine_scores, nullptr, {}, kStatements},
    Kind{bccd::kResultKind, "bccd-infer", bccd::examine_result, nullptr, {}, kStatements}};

}  // namespace

void declare(Options& options, MergeOptions& merge) {
  mp::declare_top(options, merge.top);
}

const Kind& kind_named(const std::string& name, const std::string& path) {
  const auto* found = std::ranges::find(kKinds, name, &Kind::name);
  if (found != kKinds.end()) return *found;
  throw InputError("{}: is of kind '{}', which this Quadrat does not know; upgrade it", path, name);
}

const Kind& shard_kind_of(const std::string& path) {
  const Kind& kind = kind_named(read_heading(path).content.kind, path);
  if (kind.merge != nullptr) return kind;
  throw InputError("{}: is of kind '{}'; give files from 'quadrat mp-tile' or 'quadrat dtw-search'",
                   path, kind.name);
}

}  // namespace quadrat

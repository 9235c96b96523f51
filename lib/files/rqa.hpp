#pragma once

#include <string>
#include <string_view>

#include "core/base/shard.hpp"
#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/result.hpp"
#include "core/rqa/suggestions.hpp"
#include "files/document.hpp"
#include "files/outputs.hpp"
#include "files/render.hpp"

/// These are the files of RQA, as docs/files.md lays them out. Paths are for messages.
namespace quadrat::rqa {

inline constexpr std::string_view kEmbeddingKind = "rqa-embedding";
inline constexpr std::string_view kSubmatrixKind = "rqa-submatrix";
inline constexpr std::string_view kShardKind = "rqa-shard";
inline constexpr std::string_view kResultKind = "rqa-result";
inline constexpr std::string_view kApproximationKind = "rqa-approximation";

inline constexpr std::string_view kWindowShardKind = "rqa-window-shard";
inline constexpr std::string_view kWindowsKind = "rqa-windows";

inline constexpr OutputFormat kResultFormat{
    kResultKind,
    [](std::string_view top) {
      if (top.starts_with("start,")) top.remove_prefix(top.find(',') + 1);
      return top.starts_with("RR,DET,L,Lmax,DIV,ENTR,LAM,TT,Vmax,VENTR,W,Wmax,WDIV,Wmode,") ||
             top.starts_with("RR,DET,vectors,approximate\n");
    },
    {kWindowsKind, kApproximationKind}};

inline constexpr std::string_view kSuggestionKind = "rqa-suggestion";
inline constexpr OutputFormat kSuggestionFormat{
    kSuggestionKind,
    [](std::string_view top) { return top.starts_with("delay,dimension,false_neighbours\n"); }};

struct Submatrix {
  Matrix matrix;
  Shard shard;
  BitMatrix bits;
};

std::string digest_of(std::span<const double> samples);
/// Gives the vectors the digests by which later files name them.
Trajectories with_digests(Trajectories vectors);

Document embedding_document(Trajectories vectors);
Trajectories to_trajectories(Document document, const std::string& path);

Document submatrix_document(const Submatrix& submatrix);
Submatrix to_submatrix(Document document, const std::string& path);

Document shard_document(PartialResult part, Shard shard);
/// Reads a shard of either kind, or the windows of a result.
PartialResult to_partial_result(Document document, const std::string& path);

Document result_document(Result result);
/// Returns what the measures of a result were taken from.
Lines to_lines(Document result, const std::string& path);
/// Lists the sliding windows, if there are any.
Presentation present(const Document& result, const Timelines& times);

Document suggestion_document(Suggestion suggestion);

}  // namespace quadrat::rqa

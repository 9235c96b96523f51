#pragma once

#include <string>
#include <string_view>

#include "base/shard.hpp"
#include "command/outputs.hpp"
#include "io/document.hpp"
#include "io/render.hpp"
#include "rqa/bit_matrix.hpp"
#include "rqa/partial_lines.hpp"
#include "rqa/trajectories.hpp"

/// The files of a whole matrix, as docs/files.md lays them out. Paths are for messages.
namespace quadrat::rqa {

inline constexpr std::string_view kEmbeddingKind = "rqa-embedding";
inline constexpr std::string_view kSubmatrixKind = "rqa-submatrix";
inline constexpr std::string_view kShardKind = "rqa-shard";
inline constexpr std::string_view kResultKind = "rqa-result";
inline constexpr std::string_view kApproximationKind = "rqa-approximation";

inline constexpr std::string_view kWindowsKind = "rqa-windows";

inline constexpr OutputFormat kResultFormat{
    kResultKind,
    [](std::string_view top) {
      if (top.starts_with("start,")) top.remove_prefix(top.find(',') + 1);
      return top.starts_with("RR,DET,L,Lmax,DIV,ENTR,LAM,TT,Vmax,VENTR,W,Wmax,WDIV,Wmode,") ||
             top.starts_with("RR,DET,vectors,approximate\n");
    },
    {kWindowsKind, kApproximationKind}};

struct Submatrix {
  MatrixParameters matrix;
  Shard shard;
  BitMatrix bits;
};

struct ShardLines {
  MatrixParameters matrix;
  LineParameters parameters;
  Shard shard;
  PartialLines lines;
  /// The denominator of RR.
  Index cells = 0;
};

Document embedding_document(Trajectories vectors);
Trajectories to_trajectories(Document document, const std::string& path);

Document submatrix_document(const Submatrix& submatrix);
Submatrix to_submatrix(Document document, const std::string& path);

Document shard_document(ShardLines shard);
ShardLines to_shard_lines(Document document, const std::string& path);

/// Closes the lines, which must be those of all shards, and adds the measures.
Document result_document(ShardLines whole);
/// Says why a result is empty or trivial, if it is.
Presentation present_result(const Document& result, const Timelines& times);
void note_trivial_matrix(const MatrixParameters& matrix, double points, double rate, Index vectors);

/// What its measures were taken from.
Lines to_lines(Document result, const std::string& path);

}  // namespace quadrat::rqa

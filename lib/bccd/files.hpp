#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bccd/analysis.hpp"
#include "io/document.hpp"

/// The HDF5 layouts, which docs/files.md describes.
namespace quadrat::bccd {

inline constexpr std::string_view kScoresKind = "bccd-scores";
inline constexpr std::string_view kResultKind = "bccd-result";

/// An end of an edge, in the coding of the R package pcalg.
enum class Mark : std::uint8_t { none, circle, arrowhead, tail };

Document scores_document(Problem problem, Scores scores);

/// Refuses a file that lacks what the inference needs.
void check_scores(const Document& scores, const std::string& path);

/// Of either kind of file.
std::vector<Supported> statements_in(const Document& document);

/// Infers the graph. The result holds all that the scores do, with the knowledge as its first
/// statements.
Document result_document(Document scores, const std::vector<Statement>& knowledge);

}  // namespace quadrat::bccd

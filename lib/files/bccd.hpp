#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/bccd/result.hpp"
#include "files/document.hpp"

/// The HDF5 layouts, which docs/files.md describes.
namespace quadrat::bccd {

inline constexpr std::string_view kScoresKind = "bccd-scores";
inline constexpr std::string_view kResultKind = "bccd-result";

Document scores_document(PartialResult scores);
/// A result holds all that the scores do, with the knowledge as its first statements.
Document result_document(Result result);
/// Reads either kind of file, and refuses one that lacks what the inference needs.
PartialResult to_partial_result(Document document, const std::string& path);
std::vector<ScoredStatement> statements_in(const Document& document);

}  // namespace quadrat::bccd

#pragma once

#include <optional>
#include <string>

#include "command/outputs.hpp"
#include "io/document.hpp"
#include "io/table.hpp"
#include "rqa/parameters.hpp"

namespace quadrat::rqa {

inline constexpr std::string_view kSuggestionKind = "rqa-suggestion";
inline constexpr OutputFormat kSuggestionFormat{
    kSuggestionKind,
    [](std::string_view top) { return top.starts_with("delay,dimension,false_neighbours\n"); }};

struct SuggestionOptions {
  Index max_delay = 100;
  Index max_dimension = 10;
  /// For the dimension, in place of the suggested one.
  std::optional<Index> delay;
  Missing missing = Missing::refuse;
};

void declare(Options& options, SuggestionOptions& suggestion);

/// A delay by the mutual information of Fraser and Swinney, and a dimension by the false nearest
/// neighbours of Kennel, Brown and Abarbanel, with the curves that they come from. docs/rqa.md has
/// the rules. `name` is for messages.
Document suggest_embedding(const Table& series, const SuggestionOptions& options,
                           const std::string& name, int threads);

/// Holds the dimension and the delay as the user gives them.
struct DelayOptions {
  static constexpr Index kSuggested = 0;

  [[nodiscard]] Delays resolved(const Table& series, Delays defaults, Missing missing,
                                const std::string& name, int threads) const;

  std::optional<Index> dimension;
  std::optional<Index> delay;
};

void declare(Options& options, DelayOptions& delays);

}  // namespace quadrat::rqa

#pragma once

#include <optional>
#include <string>

#include "core/device/context.hpp"
#include "core/rqa/parameters.hpp"
#include "core/series/table.hpp"

namespace quadrat::rqa {

struct SuggestionOptions {
  Index max_delay = 100;
  Index max_dimension = 10;
  std::optional<Index> delay;
  Missing missing = Missing::refuse;

  Fields fields() {
    return {Field("max_delay", max_delay, "The longest delay to try", {.min = 2, .max = 100'000}),
            Field("max_dimension", max_dimension, "The highest dimension to try",
                  {.min = 1, .max = 100}),
            Field("delay", delay, "Seek the dimension for this delay (default: the suggested one)",
                  {.min = 1, .max = kMaxVectors}),
            Field("missing", missing, kMissing,
                  "Whether to refuse missing values, leave out the vectors that have one, or fill "
                  "the gaps with straight lines")};
  }
};

struct Suggestion {
  Record parameters;
  Record summary;
  Arrays curves;
};

/// A delay by the mutual information of Fraser and Swinney, and a dimension by the false nearest
/// neighbours of Kennel, Brown and Abarbanel, with the curves that they come from. docs/rqa.md has
/// the rules. `name` is for messages.
Suggestion suggest_embedding(const Table& series, const SuggestionOptions& options,
                             const std::string& name, const Context& context);

}  // namespace quadrat::rqa

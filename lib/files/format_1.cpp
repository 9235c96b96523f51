#include "files/document.hpp"

namespace quadrat {
namespace {

Record left_out_of(const Document& document) {
  const std::string& kind = document.kind;
  const Record& stored = document.parameters;
  if (kind.starts_with("dtw-"))
    return {{"flat_tolerance", 0.0}, {"query_flat_tolerance", 0.0},
            {"corner", 3},           {"trace", 0},
            {"columns", 1},          {"queries", 1},
            {"query_per_row", 0}};
  if (kind.starts_with("mp-")) {
    Record values = {
        {"flat_tolerance", 0.0}, {"columns", 1},      {"raw", 0},        {"power", 2},
        {"standardise", 0},      {"missing", "skip"}, {"neighbours", 1}, {"largest_first", 0},
        {"occurrences", 0}};
    if (stored.contains("against")) values["against_flat_tolerance"] = 0.0;
    if (kind == "mp-result")
      values.update({{"separation", stored.value("exclusion", Index{0})}, {"chain", 0}});
    return values;
  }
  if (kind == "rqa-embedding" && stored.contains("metric")) return {{"ties", "exact"}};
  if (!kind.starts_with("rqa-") || !stored.contains("vectors")) return Record::object();
  return {{"compare", "less"},
          {"inner_radius", 0.0},
          {"columns", 1},
          {"skipped", 0},
          {"transposed", 0},
          {"ties", "exact"},
          {"excludes_inner_radius", 0},
          {"theiler_lines", "diagonal"},
          {"rr", "all"},
          {"border", "keep"},
          {"recurrence_times", 0},
          {"trend", 0},
          {"min_diagonal", 2},
          {"min_vertical", 2},
          {"min_white", 2}};
}

}  // namespace

Record parameters_of(const Document& document) {
  Record parameters = document.parameters;
  const Record defaults = left_out_of(document);
  for (const auto& [key, value] : defaults.items()) {
    if (!parameters.contains(key)) parameters[key] = value;
  }
  return parameters;
}

}  // namespace quadrat

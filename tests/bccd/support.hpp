#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "core/bccd/designs/published.hpp"
#include "core/series/generators.hpp"
#include "support/helpers.hpp"

namespace quadrat::bccd {

inline constexpr const char* kNoData = "QUADRAT_DATA is not set";

/// Empty without the further data sets.
inline std::filesystem::path data_folder() {
  const char* folder = std::getenv("QUADRAT_DATA");  // NOLINT(concurrency-mt-unsafe): one thread
  return folder == nullptr || *folder == '\0' ? std::filesystem::path()
                                              : std::filesystem::canonical(folder);
}

inline Record expected(const std::string& name) {
  return Record::parse(std::ifstream(data_folder().parent_path() / "expected" / name));
}

inline TableView table_of(const std::vector<double>& values, Index columns) {
  return table_in_memory({values, columns}, "table");
}

inline Problem read_problem(const TableView& table, const Parameters& parameters) {
  Context context;
  return {{table}, parameters, context};
}

inline std::vector<double> simulate(Index variables, Index rows, Index seed, double degree = 3) {
  return generate({.generator = Generator::linear_gaussian,
                   .length = rows,
                   .seed = seed,
                   .variables = variables,
                   .degree = degree,
                   .hidden = 0.15});
}

inline Bge bge_of(const Problem& problem) {
  std::vector<double> scatter = problem.data.matrix;
  for (double& entry : scatter) entry *= static_cast<double>(problem.data.samples);
  return {problem.data.samples, std::vector<double>(problem.data.size()), scatter,
          prior_of(problem)};
}

inline Statement statement_of(const Record& stored) {
  const std::vector<Variable> variables = stored.at("args");
  const auto* kind = std::ranges::find(kKinds, stored.at("kind").get<std::string>(),
                                       &std::pair<std::string_view, Kind>::first);
  return {kind->second, variables[0], variables[1], variables.size() > 2 ? variables[2] : kNone};
}

}  // namespace quadrat::bccd

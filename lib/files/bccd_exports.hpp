#pragma once

#include <string>
#include <vector>

#include "files/bccd.hpp"
#include "files/outputs.hpp"
#include "files/render.hpp"

/// A result in the forms that people and other tools read.
namespace quadrat::bccd {

/// The edges, for the JSON, the table and the CSV.
Presentation present(const Document& result, const Timelines& times);

inline constexpr OutputFormat kResultFormat{
    kResultKind, [](std::string_view top) {
      constexpr std::string_view kColumns =
          "from,to,marks,reliability,from_reliability,to_reliability";
      if (!top.starts_with(kColumns)) return false;
      // A table to which the user has added columns is theirs.
      top.remove_prefix(kColumns.size());
      return top.starts_with('\n') || top.starts_with(",stability,from_stability,to_stability\n");
    }};

/// Further files that the command line asks for.
class Exports {
 public:
  Fields fields();

  [[nodiscard]] std::vector<OutputFile> files() const;
  void write(const Document& result) const;

 private:
  std::string dot_;
  std::string graphml_;
  std::string tetrad_;
  std::string adjacency_;
  std::string statements_;
};

}  // namespace quadrat::bccd

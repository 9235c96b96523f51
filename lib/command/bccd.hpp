#pragma once

#include "command/invocation.hpp"
#include "command/options.hpp"
#include "core/bccd/problem.hpp"
#include "input/tetrad_knowledge.hpp"

namespace quadrat::bccd {

/// This is the table that `bccd` and `bccd-score` read.
class InputFiles {
 public:
  void declare_options(Options& options) {
    options.argument("FILE", file_, help_for_input("A table with a column for each variable"));
    options.add(table_, kSelectionFlags | kFormatFlags | kDropFlag);
  }

  [[nodiscard]] Data open(Invocation& invocation) const {
    // The rows need no even steps here, so their times are only kept from being a variable.
    TableOptions options = table_;
    if (!options.time_column.empty() && !options.has_no_time() && options.columns.empty())
      options.dropped.push_back(options.time_column);
    options.time_column = "none";
    return {invocation.open_table(file_, options)};
  }

 private:
  std::string file_;
  TableOptions table_{.all_columns = true, .reads_categories = true};
};

/// This is the file of knowledge that `bccd` and `bccd-infer` may read.
class KnowledgeFile {
 public:
  void declare_options(Options& options) {
    options.input("--knowledge", "FILE", path_,
                  "A knowledge file of Tetrad, with tiers and forbidden or required edges");
  }

  [[nodiscard]] Parameters added_to(const Parameters& given,
                                    const std::vector<std::string>& names) const {
    return with_tetrad_knowledge(given, path_, names);
  }

 private:
  std::string path_;
};

}  // namespace quadrat::bccd

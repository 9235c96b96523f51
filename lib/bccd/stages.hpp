#pragma once

#include <string>
#include <vector>

#include "bccd/exports.hpp"
#include "bccd/files.hpp"
#include "bccd/knowledge.hpp"
#include "command/run.hpp"

/// The two stages as tools run them. `quadrat bccd` is one after the other.
namespace quadrat::bccd {

class ScoringStage {
 public:
  void declare_options(Options& options);
  [[nodiscard]] TableSource open(Run& run) const;
  Document execute(Run& run, const TableSource& table);

 private:
  std::string file_;
  TableOptions table_{.all_columns = true};
  Parameters parameters_;
  DeviceOptions device_;
  Execution execution_;
};

class InferenceStage {
 public:
  void declare_options(Options& options);
  [[nodiscard]] std::vector<OutputFile> further_outputs() const { return exports_.files(); }
  /// Refuses what it can before any work.
  void resolve_knowledge(const std::vector<std::string>& names) {
    known_ = statements_of(knowledge_, names);
  }
  void finish(Run& run, Document scores) const;

 private:
  Knowledge knowledge_;
  std::vector<Statement> known_;
  Exports exports_;
};

}  // namespace quadrat::bccd

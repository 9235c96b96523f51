#pragma once

#include "command/invocation.hpp"
#include "command/options.hpp"
#include "core/rqa/trajectories.hpp"

namespace quadrat::rqa {

/// These are the series that `rqa` and `embed` read.
class InputFiles {
 public:
  void declare_options(Options& options);
  [[nodiscard]] Data open(Invocation& invocation, const Parameters& parameters) const;

 private:
  std::string file_;
  std::string cross_;
  std::string joint_;
  TableOptions table_;
  TableOptions cross_table_{.prefix = "cross-"};
  TableOptions joint_table_{.prefix = "joint-"};
};

}  // namespace quadrat::rqa

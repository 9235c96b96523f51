#pragma once

#include <string>
#include <vector>

namespace quadrat {

struct ProgramOutput {
  /// It is -1 if a signal has ended the program.
  int status;
  /// Standard output and standard error count alike.
  std::string last_line;
};

/// Runs a program to its end, without a shell. A cancellation kills it.
ProgramOutput run_program(std::vector<std::string> words);

}  // namespace quadrat

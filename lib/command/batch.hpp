#pragma once

#include <string>
#include <vector>

#include "command/command.hpp"

namespace quadrat {

bool asks_for_batch(const std::vector<std::string>& arguments);

/// Runs the points of the file that the arguments name, in this process.
void run_batch(const About& about, const CommandFactory& make, const ProcessGroup& group,
               const std::vector<std::string>& arguments);

}  // namespace quadrat

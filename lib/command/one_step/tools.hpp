#pragma once

#include "command/command.hpp"

/// These go from a table to a result in one step, as an executable and as a function in Python.
namespace quadrat {

Tool rqa_tool();
Tool mp_tool();
Tool regimes_tool();
Tool consensus_tool();
Tool dtw_tool();
Tool bccd_tool();
Tool suggest_embedding_tool();

}  // namespace quadrat

#pragma once

#include <string>

#include "command/command.hpp"

namespace quadrat::python {

/// Returns one of the tools of one step, or one of those that only Python has.
const Tool& tool_named(const std::string& name);

/// Says how a kind of result is shown, and which files it may replace.
struct ResultKind {
  OutputFormat format;
  Presentation (*present)(const Document&, const Timelines&) = nullptr;
};

ResultKind result_kind(const std::string& kind);

/// Quantifies a whole stored matrix, which Python may have combined from several.
Document quantify_matrix(Document matrix, const Record& parameters);

}  // namespace quadrat::python

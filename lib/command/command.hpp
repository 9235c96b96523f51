#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "command/invocation.hpp"
#include "command/options.hpp"
#include "command/process_group.hpp"
#include "core/base/noncopyable.hpp"

namespace quadrat {

/// A tool: it declares its options and does its work. Parsing, --json, -o, --batch, messages and
/// the exit status are the same for all, and are not its concern.
class Command : Noncopyable {
 public:
  virtual ~Command() = default;

  virtual void declare_options(Options& options) = 0;
  virtual void execute(Invocation& invocation) = 0;

  /// A tool with an output says what kind of result it writes, once its options are read.
  [[nodiscard]] virtual OutputFormat result_format() const { return {}; }
  /// Lists the files that it writes beside its result.
  [[nodiscard]] virtual std::vector<OutputFile> further_outputs() const { return {}; }
};

enum class Output : std::uint8_t { none, hdf5, optional_hdf5_or_csv };

struct About {
  const char* name;
  const char* purpose;
  const char* example;
  Output output;
};

using CommandFactory = std::function<std::unique_ptr<Command>()>;

struct Tool {
  About about;
  CommandFactory make;
};

template <class OwnCommand>
Tool tool_of(const About& about) {
  return {about, [] { return std::make_unique<OwnCommand>(); }};
}

/// Returns the exit status.
int run_command(const Tool& tool, int argc, char** argv,
                const ProcessGroup& group = ProcessGroup());

template <class OwnCommand>
int run_command(const About& about, int argc, char** argv,
                const ProcessGroup& group = ProcessGroup()) {
  return run_command(tool_of<OwnCommand>(about), argc, argv, group);
}

}  // namespace quadrat

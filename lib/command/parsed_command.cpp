#include "command/parsed_command.hpp"

#include <filesystem>

#include "core/base/text.hpp"
#include "input/input.hpp"

namespace quadrat {
namespace {

void declare_output(Options& options, Output output, std::string& path) {
  const bool takes_csv = output == Output::optional_hdf5_or_csv;
  const auto parser = [&path, takes_csv](const std::string& text) {
    const std::string name = lower_case(text);
    if (!name.ends_with(".h5") && !name.ends_with(".hdf5") &&
        !(takes_csv && name.ends_with(".csv"))) {
      throw InputError("give a name that ends in .h5{}", takes_csv ? " or .csv" : "");
    }
    path = text;
  };
  options.custom("-o,--output", takes_csv ? "FILE.h5|FILE.csv" : "FILE.h5", parser,
                 "Where to write the result",
                 takes_csv ? Options::Need::optional : Options::Need::required);
}

}  // namespace

void declare_json(Options& options, bool& json) {
  options.add({{"json", json, "Print one JSON object"}});
}

void declare_force(Options& options, bool& force) {
  options.add({{"force", force, "Replace a file even if it is no earlier result of this kind"}});
}

void ParsedCommand::check_outputs() const {
  if (!line.is_leader) return;
  std::vector<OutputFile> outputs = line.further_outputs;
  if (const std::string& path = line.output; !path.empty()) {
    // Telling the format may take a look at the inputs, which an earlier point may have yet to
    // make.
    std::error_code absent;
    const bool is_at_risk = !line.force && std::filesystem::exists(path, absent);
    outputs.insert(outputs.begin(), {path, is_at_risk ? command->result_format() : OutputFormat()});
  }
  quadrat::check_outputs(outputs, line.inputs, line.force);
}

std::optional<ParsedCommand> parse(const About& about, const CommandFactory& make,
                                   const std::vector<std::string>& arguments) {
  ParsedCommand point{make(), {.tool = about.name, .arguments = arguments, .output = {}}};
  Options options(about.name, about.purpose, about.example);
  point.command->declare_options(options);
  if (about.output != Output::none) {
    declare_output(options, about.output, point.line.output);
    declare_force(options, point.line.force);
    options.add({{"verbose", point.line.verbose,
                  "Also print the counts of cells, lines and pruned windows"}});
    options.custom(
        "--batch", "POINTS.yaml",
        [](const std::string&) { throw InputError("a batch cannot hold a batch"); }, kBatchHelp);
  }
  declare_json(options, point.line.json);
  if (!options.parse(arguments)) return std::nullopt;
  for (const std::string& name : options.inputs()) point.line.inputs.push_back(file_of_input(name));
  point.line.further_outputs = point.command->further_outputs();
  return point;
}

}  // namespace quadrat

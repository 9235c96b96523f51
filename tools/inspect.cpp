#include <filesystem>
#include <set>

#include "command/command.hpp"
#include "core/base/text.hpp"
#include "files/lineage.hpp"
#include "files/messages.hpp"
#include "files/render.hpp"

namespace quadrat {
namespace {

/// Lists the files from the raw data to the file itself.
Record describe_lineage(const std::string& path) {
  Record lineage = Record::array();
  std::set<std::string> raw_files;
  for (const auto& [file, stored, fault] : lineage_of({path})) {
    for (const Input& input : stored.provenance.inputs) {
      if (input.is_raw() && raw_files.insert(input.path).second)
        lineage.push_back({{"path", input.path}, {"kind", "raw"}, {"digest", input.digest}});
    }
    if (!fault.empty()) {
      lineage.push_back({{"path", file}, {"kind", "unreadable"}, {"digest", nullptr}});
      continue;
    }
    lineage.push_back({{"path", file},
                       {"kind", stored.content.kind},
                       {"digest", stored.digest},
                       {"directory", working_folder(file, stored.provenance)},
                       {"command", stored.provenance.facts.value("command", "")}});
  }
  return lineage;
}

std::string render_lineage(const Record& lineage) {
  std::string files = "lineage\n";
  std::string commands = "commands that make it again\n";
  std::string directory = ".";
  for (const Record& file : lineage) {
    files += fmt::format("  {:12.12}  {:17} {}\n",
                         file["digest"].is_string() ? file["digest"].get<std::string>() : "",
                         one_line(file["kind"].get<std::string>()),
                         one_line(file["path"].get<std::string>()));
    if (!file.contains("command")) continue;
    const std::string step =
        std::filesystem::proximate(file["directory"].get<std::string>(), directory);
    if (step != ".") commands += fmt::format("  cd -- {}\n", one_line(shell_word(step)));
    directory = file["directory"];
    commands += fmt::format("  {}\n", one_line(file["command"].get<std::string>()));
  }
  return files + commands;
}

class Inspect final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, "Any HDF5 file that Quadrat wrote");
  }

  void execute(Invocation& invocation) override {
    const StoredDocument stored = verify_document(file_);
    Record datasets = Record::object();
    for (const auto& [name, array] : stored.content.arrays) datasets[name] = array.shape;
    Record report = {{"kind", stored.content.kind},
                     {"digest", stored.digest},
                     {"parameters", stored.content.parameters},
                     {"summary", stored.content.summary},
                     {"datasets", datasets},
                     {"provenance", stored.provenance.facts},
                     {"seconds", stored.provenance.seconds}};
    const Record lineage = describe_lineage(file_);
    const std::string text = render_text(report) + render_lineage(lineage);

    report["inputs"] = Record::array();
    for (const Input& input : stored.provenance.inputs)
      report["inputs"].push_back({{"path", input.path}, {"digest", input.digest}});
    report["lineage"] = lineage;
    invocation.print(report, text);
  }

 private:
  std::string file_;
};

constexpr About kAbout{
    "inspect", "Check a file against its digest, and show what it holds and how it was made",
    "quadrat inspect result.h5", Output::none};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Inspect>(quadrat::kAbout, argc, argv);
}

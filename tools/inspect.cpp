#include "command/command.hpp"
#include "io/render.hpp"

namespace quadrat {
namespace {

class Inspect final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, "Any HDF5 file that Quadrat wrote");
  }

  void execute(Run& run) override {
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
    std::string text = render_text(report);

    report["inputs"] = Record::array();
    if (!stored.provenance.inputs.empty()) text += "inputs\n";
    for (const Input& input : stored.provenance.inputs) {
      report["inputs"].push_back({{"path", input.path}, {"digest", input.digest}});
      text += fmt::format("  {}  {}\n", input.digest, one_line(input.path));
    }
    run.print(report, text);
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

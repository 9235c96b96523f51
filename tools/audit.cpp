#include "audit/auditor.hpp"
#include "command/command.hpp"

namespace quadrat {
namespace {

class Audit final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("PATH", path_,
                     "A file that Quadrat wrote, a folder of results, or an exported .zip");
    options.add(audit_.fields());
  }

  void execute(Invocation& invocation) override {
    const AuditReport found = audit_path(path_, audit_);
    const bool passed = found.wrong_file.empty();
    Record report = {{"passed", passed},
                     {"files", found.files},
                     {"recomputed", found.recomputed},
                     {"raw_files", found.raw_files},
                     {"raw_files_absent", found.raw_files_absent},
                     {"unused_files", found.unused_files},
                     {"table_rows", found.table_rows}};
    const std::string text = passed ? render_text(report) : "";
    report.update({{"wrong_file", passed ? Record() : Record(found.wrong_file)},
                   {"cause", passed ? Record() : Record(found.cause)},
                   {"seconds", {{"total", invocation.context().phases.seconds()["total"]}}}});
    invocation.print(report, text);
    if (!passed) throw Error("{}: {}", found.wrong_file, found.cause);
  }

 private:
  std::string path_;
  AuditOptions audit_;
};

constexpr About kAbout{"audit",
                       "Check results against their digests, their inputs and the reference",
                       "quadrat audit results", Output::none};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Audit>(quadrat::kAbout, argc, argv);
}

#include "command/bccd.hpp"
#include "command/command.hpp"
#include "files/bccd_exports.hpp"

namespace quadrat {
namespace {

class BccdInfer final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("SCORES", file_, "A file from bccd-score");
    options.add(parameters_.fields(), kFinish);
    knowledge_.declare_options(options);
    options.add(exports_.fields());
    options.add({threads_field(device_.threads)});
  }

  [[nodiscard]] OutputFormat result_format() const override { return bccd::kResultFormat; }

  [[nodiscard]] std::vector<OutputFile> further_outputs() const override {
    return exports_.files();
  }

  void execute(Invocation& invocation) override {
    Document scores = invocation.read(file_);
    require_kind(file_, scores, bccd::kScoresKind, "bccd-score");
    bccd::PartialResult partial = bccd::to_partial_result(std::move(scores), file_);
    const bccd::Parameters parameters = knowledge_.added_to(parameters_, partial.data.names);
    Document result = bccd::result_document(
        bccd::finish(std::move(partial), parameters, invocation.context(device_)));
    invocation.context().phases.enter("write");
    exports_.write(result);
    invocation.finish(std::move(result), bccd::present);
  }

 private:
  std::string file_;
  bccd::Parameters parameters_;
  bccd::KnowledgeFile knowledge_;
  bccd::Exports exports_;
  DeviceOptions device_;
};

constexpr About kAbout{
    "bccd-infer", "Add knowledge and the bootstrap to the scores, and give the graph",
    "quadrat bccd-infer scores.h5 --not-cause '*:age' -o graph.h5", Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::BccdInfer>(quadrat::kAbout, argc, argv);
}

#include "command/command.hpp"
#include "files/bccd_exports.hpp"

namespace quadrat {
namespace {

class BccdInfer final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("SCORES", file_, "A file from bccd-score");
    options.add(parameters_.fields(), kFinish);
    options.add(exports_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return bccd::kResultFormat; }

  [[nodiscard]] std::vector<OutputFile> further_outputs() const override {
    return exports_.files();
  }

  void execute(Invocation& invocation) override {
    Document scores = invocation.read(file_);
    require_kind(file_, scores, bccd::kScoresKind, "bccd-score");
    Document result = bccd::result_document(bccd::finish(
        bccd::to_partial_result(std::move(scores), file_), parameters_, invocation.context()));
    invocation.context().phases.enter("write");
    exports_.write(result);
    invocation.finish(std::move(result), bccd::present);
  }

 private:
  std::string file_;
  bccd::Parameters parameters_;
  bccd::Exports exports_;
};

constexpr About kAbout{"bccd-infer", "Turn ranked causal statements into a graph",
                       "quadrat bccd-infer scores.h5 --not-cause '*:age' -o graph.h5",
                       Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::BccdInfer>(quadrat::kAbout, argc, argv);
}

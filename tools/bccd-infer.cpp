#include "bccd/stages.hpp"
#include "command/command.hpp"

namespace quadrat {
namespace {

class BccdInfer final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("SCORES", file_, "A file from bccd-score");
    inference_.declare_options(options);
  }

  [[nodiscard]] OutputFormat result_format() const override { return bccd::kResultFormat; }
  [[nodiscard]] std::vector<OutputFile> further_outputs() const override {
    return inference_.further_outputs();
  }

  void execute(Run& run) override {
    Document scores = run.read(file_);
    bccd::check_scores(scores, file_);
    inference_.resolve_knowledge(scores.values_of<std::string>("names"));
    inference_.finish(run, std::move(scores));
  }

 private:
  std::string file_;
  bccd::InferenceStage inference_;
};

constexpr About kAbout{"bccd-infer", "Turn ranked causal statements into a graph",
                       "quadrat bccd-infer scores.h5 --not-cause '*:age' -o graph.h5",
                       Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::BccdInfer>(quadrat::kAbout, argc, argv);
}

#include "bccd/stages.hpp"
#include "command/command.hpp"

namespace quadrat {
namespace {

class Bccd final : public Command {
 public:
  void declare_options(Options& options) override {
    scoring_.declare_options(options);
    inference_.declare_options(options);
  }

  [[nodiscard]] OutputFormat result_format() const override { return bccd::kResultFormat; }
  [[nodiscard]] std::vector<OutputFile> further_outputs() const override {
    return inference_.further_outputs();
  }

  void execute(Run& run) override {
    const TableSource table = scoring_.open(run);
    inference_.resolve_knowledge(table.names);
    inference_.finish(run, scoring_.execute(run, table));
  }

 private:
  bccd::ScoringStage scoring_;
  bccd::InferenceStage inference_;
};

constexpr About kAbout{"bccd", "Find a causal graph for a table of data, in one step",
                       "quadrat bccd proteins.csv --dot graph.dot -o graph.h5",
                       Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Bccd>(quadrat::kAbout, argc, argv);
}

#include "bccd/stages.hpp"
#include "command/command.hpp"

namespace quadrat {
namespace {

class BccdScore final : public Command {
 public:
  void declare_options(Options& options) override { scoring_.declare_options(options); }

  [[nodiscard]] OutputFormat result_format() const override { return {bccd::kScoresKind}; }

  void execute(Run& run) override { run.finish(scoring_.execute(run, scoring_.open(run))); }

 private:
  bccd::ScoringStage scoring_;
};

constexpr About kAbout{"bccd-score",
                       "Find the edges among the columns of a table, and rank causal statements",
                       "quadrat bccd-score proteins.csv -o scores.h5", Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::BccdScore>(quadrat::kAbout, argc, argv);
}

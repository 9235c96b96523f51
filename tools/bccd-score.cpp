#include "command/bccd.hpp"
#include "command/command.hpp"
#include "core/bccd/analysis.hpp"
#include "files/bccd.hpp"

namespace quadrat {
namespace {

class BccdScore final : public Command {
 public:
  void declare_options(Options& options) override {
    options.add(parameters_.fields(), kCompute);
    input_.declare_options(options);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return {bccd::kScoresKind}; }

  void execute(Invocation& invocation) override {
    Context& context = invocation.context(device_);
    invocation.finish(bccd::scores_document(
        bccd::compute(bccd::Problem(input_.open(invocation), parameters_, context), context)));
  }

 private:
  bccd::InputFiles input_;
  bccd::Parameters parameters_;
  DeviceOptions device_;
};

constexpr About kAbout{"bccd-score",
                       "Find the edges among the columns of a table, and rank causal statements",
                       "quadrat bccd-score proteins.csv -o scores.h5", Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::BccdScore>(quadrat::kAbout, argc, argv);
}

#include "command/rqa.hpp"
#include "command/one_step/tools.hpp"
#include "core/rqa/analysis.hpp"
#include "files/rqa.hpp"

namespace quadrat {
namespace {

class Rqa final : public Command {
 public:
  void declare_options(Options& options) override {
    options.add(parameters_.fields());
    input_.declare_options(options);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return rqa::kResultFormat; }

  void execute(Invocation& invocation) override {
    Context& context = invocation.context(device_);
    if (!invocation.writes_hdf5()) parameters_.image = 0;
    rqa::Trajectories vectors =
        rqa::embed(input_.open(invocation, parameters_), parameters_, context);
    const rqa::Problem problem(rqa::with_digests(std::move(vectors)), parameters_, context);
    invocation.finish(rqa::result_document(rqa::analyse(problem, invocation.times(), context)),
                      rqa::present);
  }

 private:
  rqa::InputFiles input_;
  rqa::Parameters parameters_;
  DeviceOptions device_;
};

}  // namespace

Tool rqa_tool() {
  return tool_of<Rqa>(
      {"rqa", "Recurrence quantification of a series, in one step",
       "quadrat rqa sunspots.csv --column count --dimension 3 --delay 9 --radius 25",
       Output::optional_hdf5_or_csv});
}

}  // namespace quadrat

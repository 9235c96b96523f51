#include "command/command.hpp"
#include "command/mp.hpp"
#include "core/mp/analysis.hpp"
#include "files/mp.hpp"

namespace quadrat {
namespace {

class MpTile final : public Command {
 public:
  void declare_options(Options& options) override {
    input_.declare_options(options);
    options.add(parameters_.fields(), kCompute);
    options.add(shard_);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return {mp::kShardKind}; }

  void execute(Invocation& invocation) override {
    Context& context = invocation.context(device_);
    const mp::PartialResult part =
        mp::compute(mp::Problem(input_.open(invocation), parameters_, context), shard_, context);
    context.phases.enter("write");
    invocation.finish(mp::shard_document(part, shard_));
  }

 private:
  mp::InputFiles input_;
  mp::Parameters parameters_;
  Shard shard_;
  DeviceOptions device_;
};

constexpr About kAbout{"mp-tile", "Find the neighbours in a shard of the distance matrix",
                       "quadrat mp-tile series.h5 --window 100 --shard 0/4 -o part-0.h5",
                       Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::MpTile>(quadrat::kAbout, argc, argv);
}

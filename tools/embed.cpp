#include "command/command.hpp"
#include "command/rqa.hpp"
#include "files/rqa.hpp"

namespace quadrat {
namespace {

class Embed final : public Command {
 public:
  void declare_options(Options& options) override {
    options.add(parameters_.fields(), kEmbed);
    input_.declare_options(options);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return {rqa::kEmbeddingKind}; }

  void execute(Invocation& invocation) override {
    if (!parameters_.needs_fitting() &&
        (parameters_.metric.is_given() || parameters_.compare.is_given() ||
         parameters_.precision.is_given())) {
      throw InputError(
          "embed takes a metric, comparison or precision only with --rate or --neighbours; give "
          "them to detect-lines");
    }
    invocation.finish(rqa::embedding_document(rqa::embed(
        input_.open(invocation, parameters_), parameters_, invocation.context(device_))));
  }

 private:
  rqa::InputFiles input_;
  rqa::Parameters parameters_;
  DeviceOptions device_;
};

constexpr About kAbout{"embed", "Turn a series into time-delay vectors",
                       "quadrat embed series.h5 --dimension 3 --delay 6 -o vectors.h5",
                       Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Embed>(quadrat::kAbout, argc, argv);
}

#include "command/command.hpp"
#include "rqa/stages.hpp"

namespace quadrat {
namespace {

class Embed final : public Command {
 public:
  void declare_options(Options& options) override {
    embedding_.declare_options(options, common_);
    common_.declare_options(options);
  }

  [[nodiscard]] OutputFormat result_format() const override { return {rqa::kEmbeddingKind}; }

  void execute(Run& run) override {
    const rqa::Neighbourhood& given = common_.neighbourhood;
    if (!given.is_share() && given != rqa::Neighbourhood()) {
      throw InputError(
          "embed takes a metric, comparison or precision only with --rate or --neighbours; give "
          "them to detect-lines");
    }
    run.finish(rqa::embedding_document(embedding_.execute(run, common_, true)));
  }

 private:
  rqa::CommonOptions common_;
  rqa::EmbeddingStage embedding_;
};

constexpr About kAbout{"embed", "Turn a series into time-delay vectors",
                       "quadrat embed series.h5 --dimension 3 --delay 6 -o vectors.h5",
                       Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Embed>(quadrat::kAbout, argc, argv);
}

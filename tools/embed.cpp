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

  void execute(Run& run) override {
    const rqa::Neighbourhood& given = common_.neighbourhood;
    if (!given.rate && !given.neighbours && (given != rqa::Neighbourhood() || common_.convention)) {
      throw InputError(
          "embed takes a metric, comparison, precision or convention only with --rate or "
          "--neighbours; give them to detect-lines");
    }
    run.finish(rqa::embedding_document(embedding_.execute(run, common_)));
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

#include "command/command.hpp"
#include "rqa/stages.hpp"
#include "rqa/windows.hpp"

namespace quadrat {
namespace {

class DetectLines final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, "A file from embed, or one from build-submatrix");
    lines_.declare_options(options, common_);
    declare_shares(options, common_.neighbourhood);
    common_.declare_options(options);
    declare(options, shard_);
  }

  void work_ahead_for(Command& later) override {
    auto& other = dynamic_cast<DetectLines&>(later);
    lines_.work_ahead_for(other.lines_, other.common_);
  }

  [[nodiscard]] OutputFormat result_format() const override {
    return {lines_.has_windows() ? rqa::kWindowShardKind : rqa::kShardKind};
  }

  void execute(Run& run) override {
    if (common_.neighbourhood.is_share() && !lines_.has_windows())
      throw InputError(
          "--rate and --neighbours go here only with --window; else give them to embed");
    Document input = run.read(file_);
    if (input.kind == rqa::kSubmatrixKind) {
      const rqa::Submatrix stored = rqa::to_submatrix(std::move(input), file_);
      if (shard_ != Shard() && shard_ != stored.shard)
        throw InputError("{}: a stored matrix has its shard; leave that flag out", file_);
      run.finish(rqa::shard_document(lines_.detect(run, common_, stored, file_)));
      return;
    }
    const rqa::Trajectories vectors =
        common_.oriented(rqa::to_trajectories(std::move(input), file_));
    run.finish(lines_.has_windows()
                   ? lines_.detect_in_windows(run, common_, vectors, shard_)
                   : rqa::shard_document(lines_.detect(run, common_, vectors, shard_)));
  }

 private:
  std::string file_;
  rqa::CommonOptions common_;
  rqa::LinesStage lines_;
  Shard shard_;
};

constexpr About kAbout{"detect-lines", "Find the lines in a shard of the recurrence matrix",
                       "quadrat detect-lines vectors.h5 --radius 1.2 --shard 0/2 -o lines-0.h5",
                       Output::hdf5, rqa::kRadiusFlags};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::DetectLines>(quadrat::kAbout, argc, argv);
}

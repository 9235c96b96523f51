#include "command/command.hpp"
#include "rqa/stages.hpp"
#include "rqa/windows.hpp"

namespace quadrat {
namespace {

class Rqa final : public Command {
 public:
  void declare_options(Options& options) override {
    embedding_.declare_options(options, common_);
    lines_.declare_options(options, common_);
    common_.declare_options(options);
    declare(options, design_);
  }

  void work_ahead_for(Command& later) override {
    auto& other = dynamic_cast<Rqa&>(later);
    lines_.work_ahead_for(other.lines_, other.common_);
  }

  [[nodiscard]] OutputFormat result_format() const override { return rqa::kResultFormat; }

  void execute(Run& run) override {
    const rqa::Trajectories vectors = embedding_.execute(run, common_, !lines_.has_windows());
    if (!run.writes_hdf5()) lines_.drop_image();
    if (!design_.flavours().empty() || design_.design != rqa::designs::Design::tuned) {
      run.finish(lines_.analyse_by_design(run, common_, vectors, design_));
    } else if (lines_.has_windows()) {
      run.finish(
          rqa::windows_document(lines_.detect_in_windows(run, common_, vectors, {}), run.times()),
          rqa::present_windows);
    } else {
      run.finish(rqa::result_document(lines_.detect(run, common_, vectors, {})),
                 rqa::present_result);
    }
  }

 private:
  rqa::CommonOptions common_;
  rqa::EmbeddingStage embedding_;
  rqa::LinesStage lines_;
  rqa::designs::DesignOptions design_;
};

constexpr About kAbout{
    "rqa", "Recurrence quantification of a series, in one step",
    "quadrat rqa sunspots.csv --column count --dimension 3 --delay 9 --radius 25",
    Output::optional_hdf5_or_csv, rqa::kRadiusFlags};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Rqa>(quadrat::kAbout, argc, argv);
}

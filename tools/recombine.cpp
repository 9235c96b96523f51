#include "command/command.hpp"
#include "files/rqa.hpp"

namespace quadrat {
namespace {

class Recombine final : public Command {
 public:
  void declare_options(Options& options) override {
    options.arguments("SHARDS", files_, "The files from detect-lines, in any order");
    options.add(given_.fields(), kFinish);
  }

  [[nodiscard]] OutputFormat result_format() const override { return rqa::kResultFormat; }

  void execute(Invocation& invocation) override {
    const bool has_windows = read_heading(files_[0]).content.kind == rqa::kWindowShardKind;
    if (has_windows && (given_.min_diagonal.is_given() || given_.min_vertical.is_given() ||
                        given_.min_white.is_given()))
      throw InputError(
          "{}: the measures of sliding windows are already computed; give the minimum lengths to "
          "detect-lines",
          files_[0]);
    rqa::PartialResult whole =
        invocation.read_shards(files_, has_windows ? rqa::kWindowShardKind : rqa::kShardKind,
                               "detect-lines", rqa::to_partial_result);
    for (const auto length : {&rqa::Parameters::min_diagonal, &rqa::Parameters::min_vertical,
                              &rqa::Parameters::min_white}) {
      if ((given_.*length).is_given()) whole.matrix.parameters.*length = given_.*length;
    }
    invocation.finish(rqa::result_document(
                          rqa::finish(std::move(whole), invocation.times(), invocation.context())),
                      rqa::present);
  }

 private:
  std::vector<std::string> files_;
  rqa::Parameters given_;
};

constexpr About kAbout{"recombine", "Join the shards of detect-lines into histograms and measures",
                       "quadrat recombine lines-0.h5 lines-1.h5 -o result.h5",
                       Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Recombine>(quadrat::kAbout, argc, argv);
}

#include "command/command.hpp"
#include "io/shards.hpp"
#include "rqa/files.hpp"
#include "rqa/windows.hpp"

namespace quadrat {
namespace {

class Recombine final : public Command {
 public:
  void declare_options(Options& options) override {
    options.arguments("SHARDS", files_, "The files from detect-lines, in any order");
    declare(options, minimum_);
  }

  [[nodiscard]] OutputFormat result_format() const override { return rqa::kResultFormat; }

  void execute(Run& run) override { joins_windows() ? join_windows(run) : join_bands(run); }

 private:
  [[nodiscard]] bool joins_windows() const {
    return read_heading(files_[0]).content.kind == rqa::kWindowShardKind;
  }

  void join_windows(Run& run) const {
    if (minimum_ != rqa::MinimumOptions())
      throw InputError("{}: windows hold their measures; give the minimum lengths to detect-lines",
                       files_[0]);
    Document whole;
    for (const std::string& path :
         complete_set_in_order(files_, rqa::kWindowShardKind, "detect-lines"))
      rqa::join_windows(whole, run.read(path), path);
    run.finish(rqa::windows_document(std::move(whole), run.times()), rqa::present_windows);
  }

  void join_bands(Run& run) const {
    const std::vector<std::string> paths =
        complete_set_in_order(files_, rqa::kShardKind, "detect-lines");
    const auto read = [&](const std::string& path) {
      run.phases().enter("read");
      rqa::ShardLines shard = rqa::to_shard_lines(run.read(path), path);
      run.phases().enter("compute");
      return shard;
    };
    // One at a time, so that memory does not grow with their number.
    rqa::ShardLines whole = read(paths[0]);
    for (const std::string& path : std::span(paths).subspan(1)) whole.lines.join(read(path).lines);
    whole.parameters.minimum = minimum_.over(whole.parameters.minimum);
    run.finish(rqa::result_document(std::move(whole)), rqa::present_result);
  }

  std::vector<std::string> files_;
  rqa::MinimumOptions minimum_;
};

constexpr About kAbout{"recombine", "Join the shards of detect-lines into histograms and measures",
                       "quadrat recombine lines-0.h5 lines-1.h5 -o result.h5",
                       Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Recombine>(quadrat::kAbout, argc, argv);
}

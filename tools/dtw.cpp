#include "command/command.hpp"
#include "dtw/files.hpp"
#include "dtw/trace.hpp"

namespace quadrat {
namespace {

class Dtw final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, help_for_input("The series"));
    options.input("--query", "FILE", query_, "The pattern to search for", Options::Need::required);
    declare(options, parameters_);
    options.toggle("--trace", trace_, "Also store every window's lower bounds and distance");
    declare_selection(options, query_table_, "query-");
    declare(options, table_);
    declare_time(options, table_);
    declare(options, device_);
    declare(options, execution_);
  }

  [[nodiscard]] OutputFormat result_format() const override { return dtw::kResultFormat; }

  void execute(Run& run) override {
    SampleSource series = only_column(run.open_table(file_, table_));
    const dtw::Problem problem(
        std::move(series),
        only_column(run.open_table(query_, table_.with_selection_of(query_table_)),
                    query_table_.prefix),
        parameters_);
    if (trace_) dtw::require_traceable(problem);
    dtw::Findings findings =
        run.on_device(device_, dtw::one_core_seconds(problem, 1), execution_,
                      [&] { return dtw::search(problem, {}, execution_, run.phases()); });
    run.add_facts(findings.effort);
    Document result = dtw::result_document({problem, std::move(findings)});
    if (trace_) dtw::add_trace(result, problem, execution_.device.threads);
    // There may be no series file for the plot to find.
    constexpr Index kMostStoredSamples = Index{1} << 22;
    if (run.writes_hdf5() && problem.series.length <= kMostStoredSamples)
      result.arrays["samples"] = as_vector(problem.series.read({0, problem.series.length}));
    run.finish(std::move(result), dtw::present);
  }

 private:
  std::string file_;
  std::string query_;
  TableOptions table_;
  TableOptions query_table_;
  dtw::Parameters parameters_;
  bool trace_ = false;
  DeviceOptions device_;
  dtw::Execution execution_;
};

constexpr About kAbout{"dtw", "Search a series for a query under dynamic time warping, in one step",
                       "quadrat dtw ecg.txt --query beat.txt --band 0.05 --top 5",
                       Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Dtw>(quadrat::kAbout, argc, argv);
}

#include "command/command.hpp"
#include "mp/analysis.hpp"
#include "mp/files.hpp"

namespace quadrat {
namespace {

class Mp final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, help_for_input("The series"));
    declare(options, parameters_);
    mp::declare_top(options, top_);
    options.input("--against", "FILE", against_,
                  "Find the neighbours in this series, not in FILE itself");
    declare_selection(options, against_table_, "against-");
    declare(options, table_);
    declare_time(options, table_);
    declare(options, device_);
    declare(options, execution_);
  }

  [[nodiscard]] OutputFormat result_format() const override { return mp::kResultFormat; }

  void execute(Run& run) override {
    SeriesSource series = run.read_series(file_, table_);
    if (against_.empty() && against_table_.selects())
      throw InputError("--against-column and --against-rows need --against");
    const mp::Problem problem(
        std::move(series),
        against_.empty()
            ? std::nullopt
            : std::optional(run.read_series(against_, table_.with_selection_of(against_table_))),
        parameters_);
    mp::PartialProfile found =
        run.on_device(device_, mp::one_core_seconds(problem, 1), execution_, [&] {
          return mp::widened(
              mp::compute(problem, mp::whole_region(problem), execution_, run.phases()),
              problem.row_count(), problem.is_self_join);
        });
    Document result = mp::result_document({problem, std::move(found)}, top_);
    // There may be no series file for the plot to find.
    if (run.writes_hdf5())
      result.arrays["samples"] = as_vector(problem.rows.read({0, problem.rows.length}));
    run.finish(std::move(result), mp::present);
  }

 private:
  std::string file_;
  std::string against_;
  TableOptions table_;
  TableOptions against_table_;
  mp::Parameters parameters_;
  std::optional<Index> top_;
  DeviceOptions device_;
  mp::Execution execution_;
};

constexpr About kAbout{
    "mp", "The matrix profile of a series, with its motifs and discords, in one step",
    "quadrat mp taxi.csv --column value --window 48 -o profile.h5", Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Mp>(quadrat::kAbout, argc, argv);
}

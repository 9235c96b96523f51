#include "core/series/anomalies.hpp"

#include <algorithm>
#include <utility>

#include "command/command.hpp"

namespace quadrat {
namespace {

class Anomalies final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_,
                     "Hourly temperatures, with a value or a missing one for every hour");
    options.custom(
        "--start", "YYYY-MM-DD",
        [this](const std::string& text) {
          parse_day(text);
          start_ = text;
        },
        "The day at whose midnight the first of them was taken", Options::Need::required);
    options.add(table_, kSeriesFlags);
  }

  [[nodiscard]] OutputFormat result_format() const override { return {kSeriesKind}; }

  void execute(Invocation& invocation) override {
    std::vector<double> values = hourly_values(invocation.open_table(file_, table_));
    check(values);
    invocation.context().phases.enter("compute");
    invocation.finish(anomalies_document(std::move(values), start_));
  }

 private:
  void check(const std::vector<double>& values) const {
    constexpr Index kTwoYears = 2 * 365 * 24;
    constexpr double kAbsoluteZeroInFahrenheit = -459.67;
    if (std::ssize(values) < kTwoYears)
      throw InputError("{}: has {} hours, and a mean over the years needs {}; give more", file_,
                       values.size(), kTwoYears);
    const auto marker =
        std::ranges::find_if(values, [](double x) { return x < kAbsoluteZeroInFahrenheit; });
    if (marker != values.end()) {
      throw InputError("{0}: row {1} is {2}, which is no temperature; give --missing-marker {2}",
                       file_, table_.first_row + (marker - values.begin()), *marker);
    }
  }

  std::string file_;
  TableOptions table_;
  std::string start_;
};

constexpr About kAbout{
    "anomalies", "Subtract from each hourly temperature the mean for its hour of the year",
    "quadrat anomalies potsdam.txt --start 1893-01-01 -o series.h5", Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Anomalies>(quadrat::kAbout, argc, argv);
}

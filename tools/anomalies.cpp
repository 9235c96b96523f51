#include "series/anomalies.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "command/command.hpp"

namespace quadrat {
namespace {

class Anomalies final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_,
                     "Hourly temperatures, with a value or a missing one for every hour");
    options.custom(
        "--start", "YYYY-MM-DD", [this](const std::string& text) { parse_start(text); },
        "The day at whose midnight the first of them was taken", Options::Need::required);
    declare(options, table_);
  }

  void execute(Run& run) override {
    const SampleSource source = only_column(run.open_table(file_, table_));
    std::vector<double> values = source.read({0, source.length});
    check(values);
    run.phases().enter("compute");
    subtract_hourly_means(values, start_);
    const Index missing = std::ranges::count_if(values, [](double x) { return std::isnan(x); });
    Document series =
        series_document({source.length, 1, [&](const ValueSink& sink) { sink(values); }}, missing);
    series.parameters["start"] = start_text_;
    run.finish(std::move(series));
  }

 private:
  void parse_start(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, '-');
    const auto part = [&](std::size_t i, Index most) {
      const Index value = parts.size() == 3 ? parse_integer(parts[i]).value_or(0) : 0;
      return static_cast<int>(value >= 1 && value <= most ? value : 0);
    };
    start_ = std::chrono::year(part(0, 9999)) / part(1, 12) / part(2, 31);
    if (!start_.ok() || part(0, 9999) == 0) throw InputError("give a date such as 1893-01-01");
    start_text_ = text;
  }

  void check(const std::vector<double>& values) const {
    constexpr Index kTwoYears = 2 * 365 * 24;
    constexpr double kAbsoluteZeroInFahrenheit = -459.67;
    if (std::ssize(values) < kTwoYears)
      throw InputError("{}: has {} hours, and a mean over the years needs {}; give more", file_,
                       values.size(), kTwoYears);
    const auto marker =
        std::ranges::find_if(values, [](double x) { return x < kAbsoluteZeroInFahrenheit; });
    if (marker != values.end()) {
      throw InputError("{}: row {} is {}, which is no temperature; write NA for a missing value",
                       file_, table_.first_row + (marker - values.begin()), *marker);
    }
  }

  std::string file_;
  TableOptions table_;
  std::chrono::year_month_day start_{};
  std::string start_text_;
};

constexpr About kAbout{
    "anomalies", "Take from hourly temperatures their mean for that hour of the year",
    "quadrat anomalies potsdam.txt --start 1893-01-01 -o series.h5", Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Anomalies>(quadrat::kAbout, argc, argv);
}

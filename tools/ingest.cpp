#include "command/command.hpp"
#include "io/series_source.hpp"

namespace quadrat {
namespace {

class Ingest final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, help_for_input("The values"));
    declare(options, table_);
    declare_time(options, table_);
    options.toggle("--all-columns", table_.all_columns,
                   "Read all columns but those that label the rows");
    declare_dropping(options, table_);
  }

  [[nodiscard]] OutputFormat result_format() const override { return {kSeriesKind}; }

  void execute(Run& run) override { run.finish(series_document(run.open_table(file_, table_))); }

 private:
  std::string file_;
  TableOptions table_;
};

constexpr About kAbout{"ingest", "Read columns of numbers into a series file",
                       "quadrat ingest sunspots.csv --column count -o series.h5", Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Ingest>(quadrat::kAbout, argc, argv);
}

#include "command/command.hpp"
#include "files/series.hpp"

namespace quadrat {
namespace {

class Ingest final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, help_for_input("The values"));
    options.add(table_, kAllStages | kCategoriesFlag);
  }

  [[nodiscard]] OutputFormat result_format() const override { return {kSeriesKind}; }

  void execute(Invocation& invocation) override {
    invocation.finish(series_document(invocation.open_table(file_, table_)));
  }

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

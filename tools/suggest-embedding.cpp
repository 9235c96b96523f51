#include "base/threads.hpp"
#include "command/command.hpp"
#include "rqa/suggestions.hpp"

namespace quadrat {
namespace {

class SuggestEmbedding final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, help_for_input("The series"));
    declare(options, suggestion_);
    declare(options, table_);
    declare_time(options, table_);
  }

  [[nodiscard]] OutputFormat result_format() const override { return rqa::kSuggestionFormat; }

  void execute(Run& run) override {
    const Table series = run.read_table(file_, table_);
    run.phases().enter("compute");
    run.finish(rqa::suggest_embedding(series, suggestion_, file_, default_threads()));
  }

 private:
  std::string file_;
  rqa::SuggestionOptions suggestion_;
  TableOptions table_;
};

constexpr About kAbout{"suggest-embedding", "Suggest a delay and a dimension for a series",
                       "quadrat suggest-embedding sunspots.csv --column count -o curves.h5",
                       Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::SuggestEmbedding>(quadrat::kAbout, argc, argv);
}

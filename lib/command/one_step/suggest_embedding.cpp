#include "command/one_step/tools.hpp"
#include "files/rqa.hpp"

namespace quadrat {
namespace {

class SuggestEmbedding final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, help_for_input("The series"));
    options.add(suggestion_.fields());
    options.add(table_, kSeriesFlags);
  }

  [[nodiscard]] OutputFormat result_format() const override { return rqa::kSuggestionFormat; }

  void execute(Invocation& invocation) override {
    const Table series = invocation.read_table(file_, table_).load();
    invocation.context().phases.enter("compute");
    invocation.finish(rqa::suggestion_document(
        rqa::suggest_embedding(series, suggestion_, file_, invocation.context())));
  }

 private:
  std::string file_;
  rqa::SuggestionOptions suggestion_;
  TableOptions table_;
};

}  // namespace

Tool suggest_embedding_tool() {
  return tool_of<SuggestEmbedding>(
      {"suggest-embedding", "Suggest a delay and a dimension for a series",
       "quadrat suggest-embedding sunspots.csv --column count -o curves.h5",
       Output::optional_hdf5_or_csv});
}

}  // namespace quadrat

#include "files/mp.hpp"
#include "command/one_step/tools.hpp"
#include "core/mp/analysis.hpp"
#include "core/mp/extension.hpp"
#include "files/series.hpp"

namespace quadrat {
namespace {

class Mp final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, help_for_input("The series"));
    options.add(parameters_.fields());
    options.input("--against", "FILE", against_,
                  "Find the neighbours in this series, not in FILE itself");
    // It is no input, since the new result stands without it and may replace it.
    options.add({{"extend",
                  extend_,
                  "Extend this result for the first rows of FILE, and compute only the new windows",
                  {.placeholder = "RESULT.h5"}}});
    options.add(against_table_, kSelectionFlags);
    options.add(table_, kChannelFlags);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return mp::kResultFormat; }

  void execute(Invocation& invocation) override {
    if (against_.empty() && against_table_.selects())
      throw InputError("--against-column and --against-rows need --against");
    mp::Data data{invocation.read_series(file_, table_)};
    if (!against_.empty()) {
      data.against = invocation.read_series(
          against_, table_.with_selection_of(against_table_, data.series.columns));
    }
    Context& context = invocation.context(device_);
    Document result = mp::result_document(extend_.empty() ? mp::analyse(data, parameters_, context)
                                                          : extended(data, context));
    // There may be no series file for the plot to find.
    if (invocation.writes_hdf5()) result.arrays["samples"] = as_samples(data.series);
    invocation.finish(std::move(result), mp::present);
  }

 private:
  mp::Result extended(const mp::Data& data, Context& context) const {
    require_readable(extend_);
    StoredDocument stored = read_document(extend_);
    require_kind(extend_, stored.content, mp::kResultKind, "mp");
    const mp::PartialResult earlier = mp::to_partial_result(std::move(stored.content), extend_);
    const mp::Parameters parameters = mp::with_earlier(earlier.parameters, parameters_);
    return mp::finish(mp::extend(mp::Problem(data, parameters, context), earlier, context),
                      parameters, context);
  }

  std::string file_;
  std::string against_;
  std::string extend_;
  TableOptions table_;
  TableOptions against_table_{.prefix = "against-"};
  mp::Parameters parameters_;
  DeviceOptions device_;
};

}  // namespace

Tool mp_tool() {
  return tool_of<Mp>({"mp",
                      "The matrix profile of a series, with its motifs and discords, in one step",
                      "quadrat mp taxi.csv --column value --window 48 -o profile.h5",
                      Output::optional_hdf5_or_csv});
}

}  // namespace quadrat

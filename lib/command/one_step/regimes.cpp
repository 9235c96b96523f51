#include "files/regimes.hpp"
#include "command/one_step/tools.hpp"

namespace quadrat {
namespace {

class Regimes final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, help_for_input("The series"));
    options.add(parameters_.fields());
    options.add(table_, kChannelFlags);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return mp::regimes::kResultFormat; }

  void execute(Invocation& invocation) override {
    const TableView series = invocation.read_series(file_, table_);
    invocation.finish(
        mp::regimes::result_document(
            mp::regimes::analyse(series, parameters_, invocation.context(device_)), series),
        mp::regimes::present);
  }

 private:
  std::string file_;
  TableOptions table_;
  mp::regimes::Parameters parameters_;
  DeviceOptions device_;
};

}  // namespace

Tool regimes_tool() {
  return tool_of<Regimes>({"regimes", "Find the rows at which the behaviour of a series changes",
                           "quadrat regimes walk.csv --column acceleration -o regimes.h5",
                           Output::optional_hdf5_or_csv});
}

}  // namespace quadrat

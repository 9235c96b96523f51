#include "command/bccd.hpp"
#include "command/one_step/tools.hpp"
#include "core/bccd/analysis.hpp"
#include "files/bccd_exports.hpp"

namespace quadrat {
namespace {

class Bccd final : public Command {
 public:
  void declare_options(Options& options) override {
    options.add(parameters_.fields());
    knowledge_.declare_options(options);
    input_.declare_options(options);
    options.add(exports_.fields());
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override { return bccd::kResultFormat; }

  [[nodiscard]] std::vector<OutputFile> further_outputs() const override {
    return exports_.files();
  }

  void execute(Invocation& invocation) override {
    const bccd::Data data = input_.open(invocation);
    Document result = bccd::result_document(bccd::analyse(
        data, knowledge_.added_to(parameters_, data.table.names), invocation.context(device_)));
    invocation.context().phases.enter("write");
    exports_.write(result);
    invocation.finish(std::move(result), bccd::present);
  }

 private:
  bccd::InputFiles input_;
  bccd::Parameters parameters_;
  bccd::KnowledgeFile knowledge_;
  bccd::Exports exports_;
  DeviceOptions device_;
};

}  // namespace

Tool bccd_tool() {
  return tool_of<Bccd>({"bccd", "Find a causal graph for a table of data, in one step",
                        "quadrat bccd proteins.csv --dot graph.dot -o graph.h5",
                        Output::optional_hdf5_or_csv});
}

}  // namespace quadrat

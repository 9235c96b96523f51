#include "tools.hpp"

#include <algorithm>
#include <array>

#include "command/one_step/tools.hpp"
#include "command/rqa.hpp"
#include "core/rqa/analysis.hpp"
#include "core/rqa/lines.hpp"
#include "files/bccd_exports.hpp"
#include "files/consensus.hpp"
#include "files/dtw.hpp"
#include "files/mp.hpp"
#include "files/regimes.hpp"
#include "files/rqa.hpp"

namespace quadrat::python {
namespace {

class Read final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, "The file");
    options.add(table_, kSeriesFlags | kDropFlag);
  }

  void execute(Invocation& invocation) override {
    invocation.finish({.kind = std::string(kSeriesKind),
                       .arrays = arrays_of_table(invocation.read_table(file_, table_))});
  }

 private:
  std::string file_;
  TableOptions table_{.all_columns = true, .leaves_out_text = true};
};

class RecurrenceMatrix final : public Command {
 public:
  void declare_options(Options& options) override {
    options.add(parameters_.fields(), kEmbed | kBuildMatrix);
    input_.declare_options(options);
    options.add(device_.fields());
  }

  void execute(Invocation& invocation) override {
    Context& context = invocation.context(device_);
    const rqa::Problem problem(
        rqa::embed(input_.open(invocation, parameters_), parameters_, context), parameters_,
        context);
    rqa::BitMatrix bits = context.on_device(rqa::estimate(problem.matrix).seconds, [&] {
      return rqa::build_submatrix(problem, {}, context);
    });
    invocation.finish(rqa::submatrix_document({problem.matrix, {}, std::move(bits)}));
  }

 private:
  rqa::InputFiles input_;
  rqa::Parameters parameters_;
  DeviceOptions device_;
};

}  // namespace

const Tool& tool_named(const std::string& name) {
  static const std::array tools{
      rqa_tool(),
      mp_tool(),
      regimes_tool(),
      consensus_tool(),
      dtw_tool(),
      bccd_tool(),
      suggest_embedding_tool(),
      tool_of<Read>({"read", "Read the numbers of a file in any format", "", Output::none}),
      tool_of<RecurrenceMatrix>(
          {"recurrence-matrix", "Every cell of the recurrence matrix", "", Output::none})};
  const auto* tool =
      std::ranges::find_if(tools, [&](const Tool& each) { return each.about.name == name; });
  if (tool == tools.end()) throw Error("there is no tool {}", name);
  return *tool;
}

ResultKind result_kind(const std::string& kind) {
  for (const ResultKind& known :
       {ResultKind{rqa::kResultFormat, rqa::present}, ResultKind{rqa::kSuggestionFormat},
        ResultKind{mp::kResultFormat, mp::present}, ResultKind{dtw::kResultFormat, dtw::present},
        ResultKind{mp::regimes::kResultFormat, mp::regimes::present},
        ResultKind{mp::consensus::kResultFormat, mp::consensus::present},
        ResultKind{bccd::kResultFormat, bccd::present}}) {
    if (known.format.kind == kind || std::ranges::count(known.format.other_kinds, kind) > 0)
      return known;
  }
  return {};
}

Document quantify_matrix(Document matrix, const Record& parameters) {
  const rqa::Submatrix stored = rqa::to_submatrix(std::move(matrix), "the matrix");
  const rqa::Matrix lined =
      rqa::with_lines(stored.matrix, from_record<rqa::Parameters>(parameters));
  Context context;
  context.choose_device(0);
  return rqa::result_document(
      rqa::finish({lined, rqa::detect_lines(stored.bits, lined, context),
                   rqa::counted_cells(lined.shape(), lined.parameters, nullptr)},
                  {}, context));
}

}  // namespace quadrat::python

#include "audit/comparison.hpp"
#include "command/command.hpp"
#include "core/base/numbers.hpp"

namespace quadrat {
namespace {

Record describe(const Comparison& comparison, std::size_t most_listed) {
  Record times = Record::array();
  for (const auto& [of, first, second] : comparison.times)
    times.push_back({{"of", of}, {"a", first}, {"b", second}, {"ratio", second / first}});
  Record differences = Record::array();
  for (const auto& [place, first, second, values] : comparison.differences) {
    if (differences.size() == most_listed) break;
    differences.push_back({{"place", place}, {"a", first}, {"b", second}, {"values", values}});
  }
  return {{"same", comparison.differences.empty()},
          {"compared", comparison.compared},
          {"ties", comparison.ties},
          {"times", times},
          {"differences", differences}};
}

class Diff final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("A", first_, "A file that Quadrat wrote, or the output folder of a run");
    options.argument("B", second_, "The file or folder to compare it with");
    options.add({{"tolerance", tolerance_, "How far two real numbers may be apart"}});
  }

  void execute(Invocation& invocation) override {
    constexpr std::size_t kMaxShown = 20;
    const Comparison comparison = compare_paths(first_, second_, tolerance_);
    const std::vector<Difference>& found = comparison.differences;
    invocation.print(describe(comparison, found.size()),
                     render_text(describe(comparison, kMaxShown)));
    if (found.empty()) return;
    throw Error("{} and {} differ in {} {}, first at {}", first_, second_, found.size(),
                found.size() == 1 ? "place" : "places", found[0].place);
  }

 private:
  std::string first_;
  std::string second_;
  double tolerance_ = kDistanceTolerance;
};

constexpr About kAbout{"diff", "Compare two results or two runs: their values, and their times",
                       "quadrat diff results cluster-results", Output::none};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Diff>(quadrat::kAbout, argc, argv);
}

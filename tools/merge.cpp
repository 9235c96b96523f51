#include "command/command.hpp"
#include "io/shards.hpp"
#include "kinds/kinds.hpp"

namespace quadrat {
namespace {

class Merge final : public Command {
 public:
  void declare_options(Options& options) override {
    options.arguments("SHARDS", files_, "The files from mp-tile or dtw-search, in any order");
    declare(options, merge_);
  }

  [[nodiscard]] OutputFormat result_format() const override {
    return shard_kind_of(files_[0]).merged;
  }

  void execute(Run& run) override {
    const Kind& kind = shard_kind_of(files_[0]);
    kind.merge(run, complete_set_in_order(files_, kind.name, kind.made_by), merge_);
  }

 private:
  std::vector<std::string> files_;
  MergeOptions merge_;
};

constexpr About kAbout{"merge", "Join shards into a matrix profile, or into a search's matches",
                       "quadrat merge part-0.h5 part-1.h5 part-2.h5 part-3.h5 -o profile.h5",
                       Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Merge>(quadrat::kAbout, argc, argv);
}

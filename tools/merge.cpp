#include "command/command.hpp"
#include "files/dtw.hpp"
#include "files/mp.hpp"

namespace quadrat {
namespace {

class Merge final : public Command {
 public:
  void declare_options(Options& options) override {
    options.arguments("SHARDS", files_, "The files from mp-tile or dtw-search, in any order");
    options.add(profile_.fields(), kFinish);
  }

  [[nodiscard]] OutputFormat result_format() const override {
    return is_profile() ? mp::kResultFormat : dtw::kResultFormat;
  }

  void execute(Invocation& invocation) override {
    if (is_profile()) {
      mp::PartialResult whole =
          invocation.read_shards(files_, mp::kShardKind, "mp-tile", mp::to_partial_result);
      invocation.finish(
          mp::result_document(mp::finish(std::move(whole), profile_, invocation.context())),
          mp::present);
      return;
    }
    if (profile_.top.is_given())
      throw InputError(
          "--top decides what a search may skip, so give it to dtw-search, not to merge");
    dtw::PartialResult whole =
        invocation.read_shards(files_, dtw::kShardKind, "dtw-search", dtw::to_partial_result);
    invocation.finish(dtw::result_document(dtw::finish(std::move(whole), invocation.context())),
                      dtw::present);
  }

 private:
  [[nodiscard]] bool is_profile() const {
    const std::string kind = read_heading(files_[0]).content.kind;
    if (kind == mp::kShardKind || kind == dtw::kShardKind) return kind == mp::kShardKind;
    throw InputError(
        "{}: is of kind '{}'; give files from 'quadrat mp-tile' or 'quadrat dtw-search'", files_[0],
        kind);
  }

  std::vector<std::string> files_;
  mp::Parameters profile_;
};

constexpr About kAbout{"merge", "Join shards into a matrix profile, or into a search's matches",
                       "quadrat merge part-0.h5 part-1.h5 part-2.h5 part-3.h5 -o profile.h5",
                       Output::optional_hdf5_or_csv};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Merge>(quadrat::kAbout, argc, argv);
}

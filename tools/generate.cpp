#include "command/command.hpp"
#include "core/series/generators.hpp"
#include "files/series.hpp"

namespace quadrat {
namespace {

class Generate final : public Command {
 public:
  void declare_options(Options& options) override {
    options.add(generator_.fields());
    options.input("--loop", "FILE", recording_,
                  "In place of a generator, repeat this recording, each pass stretched by up to 5% "
                  "and with fresh noise of 5% of its deviation");
    options.input(
        "--network", "FILE", network_,
        "In place of a random graph, take this matrix of the weights from rows to columns, "
        "with the variances of the noise on its diagonal; all but --variables are hidden");
  }

  [[nodiscard]] OutputFormat result_format() const override { return {kSeriesKind}; }

  void execute(Invocation& invocation) override {
    if (!recording_.empty()) {
      const TableView recording = only_column(
          invocation.open_table(recording_, {.missing_markers = {"none"}, .time_column = "none"}));
      generator_.loop = recording.read({0, recording.rows});
    }
    if (!network_.empty()) {
      generator_.network =
          invocation
              .open_table(network_,
                          {.missing_markers = {"none"}, .all_columns = true, .time_column = "none"})
              .load();
    }
    invocation.finish(generated_document(generator_));
  }

 private:
  GeneratorOptions generator_;
  std::string recording_;
  std::string network_;
};

constexpr About kAbout{"generate", "Make a seeded series, the same on every platform",
                       "quadrat generate --generator rossler --length 20000 -o series.h5",
                       Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Generate>(quadrat::kAbout, argc, argv);
}

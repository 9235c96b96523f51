#include "command/command.hpp"
#include "core/rqa/analysis.hpp"
#include "core/rqa/lines.hpp"
#include "files/rqa.hpp"

namespace quadrat {
namespace {

class DetectLines final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, "A file from embed, or one from build-submatrix");
    options.add(parameters_.fields(), kCompute);
    options.add(shard_);
    options.add(device_.fields());
  }

  [[nodiscard]] OutputFormat result_format() const override {
    return {parameters_.window ? rqa::kWindowShardKind : rqa::kShardKind};
  }

  void execute(Invocation& invocation) override {
    if (parameters_.needs_fitting() && !parameters_.window)
      throw InputError(
          "this command takes --rate and --neighbours only with --window; without windows, give "
          "them to 'quadrat embed'");
    Context& context = invocation.context(device_);
    Document input = invocation.read(file_);
    if (input.kind == rqa::kSubmatrixKind) {
      invocation.finish(detect_in(rqa::to_submatrix(std::move(input), file_), context));
      return;
    }
    const rqa::Problem problem(rqa::to_trajectories(std::move(input), file_), parameters_, context);
    invocation.finish(rqa::shard_document(rqa::compute(problem, shard_, context), shard_));
  }

 private:
  Document detect_in(const rqa::Submatrix& stored, Context& context) const {
    if (shard_ != Shard() && shard_ != stored.shard)
      throw InputError("{}: a stored matrix is already one shard; leave out --shard", file_);
    const rqa::Matrix matrix =
        with_error_context(file_, [&] { return rqa::with_lines(stored.matrix, parameters_); });
    // Sending the matrix to a GPU would take longer than scanning it here.
    context.choose_device(0);
    return rqa::shard_document({matrix, rqa::detect_lines(stored.bits, matrix, context)},
                               stored.shard);
  }

  std::string file_;
  rqa::Parameters parameters_;
  Shard shard_;
  DeviceOptions device_;
};

constexpr About kAbout{"detect-lines", "Find the lines in a shard of the recurrence matrix",
                       "quadrat detect-lines vectors.h5 --radius 1.2 --shard 0/2 -o lines-0.h5",
                       Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::DetectLines>(quadrat::kAbout, argc, argv);
}

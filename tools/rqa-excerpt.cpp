// Gives figures what an RQA result does not store: its samples, and the recurrence plot of a
// stretch at that stretch's own resolution. It is no command for users.
#include "audit/rqa_problem.hpp"
#include "command/command.hpp"
#include "core/rqa/analysis.hpp"
#include "core/rqa/fitting.hpp"
#include "files/rqa.hpp"

namespace quadrat {
namespace {

constexpr std::string_view kKind = "rqa-excerpt";

/// Returns the file, of this one and those that it was made from, that has read the vectors.
audit::AuditedFile reader_of_vectors(std::string path) {
  // The longest chain is a result, a shard and a stored matrix.
  for (int step = 0; step < 3; ++step) {
    StoredDocument stored = read_document(path);
    stored.provenance = read_description(path).provenance;
    audit::AuditedFile file(path, std::move(stored), {.threads = default_threads()});
    const Input& input = file.input(0);
    if (!file.has_inputs()) throw InputError("it was made from {}, which is gone", input.path);
    if (file.is_made_by("rqa") || read_heading(input.path).content.kind == rqa::kEmbeddingKind)
      return file;
    path = input.path;
  }
  throw InputError("{}: was not made from vectors", path);
}

class Excerpt final : public Command {
 public:
  void declare_options(Options& options) override {
    options.argument("FILE", file_, "A result of rqa or recombine");
    options.add({{"first", kept_.begin, "The first vector"},
                 {"end", kept_.end, "The vector after the last, or 0 for all"},
                 {"image", pixels_, "The most pixels along a side of the plot, or 0 for none"}});
  }

  [[nodiscard]] OutputFormat result_format() const override { return {kKind}; }

  void execute(Invocation& invocation) override {
    audit::AuditedFile file = reader_of_vectors(file_);
    const rqa::Matrix matrix = rqa::Matrix::from(file.parameters());
    Document excerpt;
    rqa::Trajectories vectors;
    if (pixels_ == 0) {
      vectors = stretch_of(rqa::vectors_of(file, matrix), matrix);
    } else {
      constexpr double kMaxSecondsToFitAgain = 10;
      const bool trusts_radii =
          matrix.parameters.rate && rqa::estimate(matrix).seconds > kMaxSecondsToFitAgain;
      rqa::Problem problem = rqa::problem_of(file, matrix, trusts_radii);
      excerpt = plot_of(problem, file.cpu());
      vectors = std::move(problem.vectors);
    }
    excerpt.kind = kKind;
    excerpt.arrays["samples"] = as_vector(std::move(vectors.first.samples));
    excerpt.arrays["second_samples"] = as_vector(std::move(vectors.second.samples));
    invocation.finish(std::move(excerpt));
  }

 private:
  [[nodiscard]] rqa::Trajectories stretch_of(rqa::Trajectories vectors,
                                             const rqa::Matrix& matrix) const {
    if (kept_.end == 0) return vectors;
    if (kept_.empty() || kept_.end > std::min(matrix.shape().rows, matrix.shape().columns))
      throw InputError("the stretch has no vectors in one of the series");
    return vectors.slice(kept_);
  }

  Document plot_of(rqa::Problem& problem, Context& context) const {
    rqa::Trajectories& vectors = problem.vectors;
    rqa::Matrix& matrix = problem.matrix;
    vectors = stretch_of(std::move(vectors), matrix);
    matrix.vectors = vectors.first.vectors();
    if (matrix.pairing != rqa::Pairing::none) matrix.second_vectors = vectors.second.vectors();
    rqa::Parameters& parameters = matrix.parameters;
    parameters.window = parameters.step = std::nullopt;
    parameters.image = pixels_;
    // Each window had a radius of its own, and so has the stretch.
    if (!parameters.radius) rqa::fit_thresholds(vectors, parameters, context);
    return rqa::result_document(rqa::finish(rqa::compute(problem, {}, context), {}, context));
  }

  std::string file_;
  Range kept_;
  Index pixels_ = 0;
};

constexpr About kAbout{"rqa-excerpt", "Write the samples and the recurrence plot of a stretch",
                       "rqa-excerpt result.h5 --first 100 --end 600 --image 1024 -o excerpt.h5",
                       Output::hdf5};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Excerpt>(quadrat::kAbout, argc, argv);
}

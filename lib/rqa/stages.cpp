#include "rqa/stages.hpp"

#include <utility>

#include "base/options.hpp"
#include "base/threads.hpp"
#include "rqa/analysis.hpp"
#include "rqa/comparison.hpp"
#include "rqa/designs/designs.hpp"
#include "rqa/fitting.hpp"
#include "rqa/windows.hpp"

namespace quadrat::rqa {

void CommonOptions::declare_options(Options& options) {
  declare_distance(options, neighbourhood);
  declare(options, convention);
  declare(options, device);
}

Neighbourhood CommonOptions::chosen_neighbourhood() const {
  Neighbourhood chosen = neighbourhood;
  if (convention && !chosen.compare) chosen.compare = convention->compare;
  return chosen;
}

void EmbeddingStage::declare_options(Options& options, CommonOptions& common) {
  options.argument("FILE", file_, help_for_input("The series"));
  declare(options, delays_);
  declare_shares(options, common.neighbourhood);
  declare(options, preparation_);
  options.text("--cross", "FILE", cross_.name,
               "Compare with the vectors of this series, which make the columns");
  declare_selection(options, cross_.table, "cross-");
  options.text("--joint", "FILE", joint_.name, "Keep the cells in which this series recurs too");
  declare_selection(options, joint_.table, "joint-");
  declare(options, table_);
  options.toggle("--all-columns", table_.all_columns, "Make the vectors from all columns");
}

Trajectories EmbeddingStage::execute(Run& run, const CommonOptions& common) const {
  if (!cross_.name.empty() && !joint_.name.empty())
    throw InputError("give either --cross or --joint");
  for (const SecondFile* second : {&cross_, &joint_}) {
    if (second->name.empty() && second->table.selects())
      throw InputError(
          "the columns or rows of a second file need --cross or --joint; give the file");
  }
  const auto threads = static_cast<int>(common.device.threads.value_or(default_threads()));
  Table series = run.read_table(file_, table_);
  const Delays delays = delays_.resolved(series, file_, threads);
  Trajectories vectors{embed(std::move(series), delays, file_, preparation_)};
  if (const SecondFile& second = cross_.name.empty() ? joint_ : cross_; !second.name.empty()) {
    vectors =
        paired(std::move(vectors.first), cross_.name.empty() ? Pairing::joint : Pairing::cross,
               embed(run.read_table(second.name, table_.with_selection_of(second.table)), delays,
                     second.name, preparation_),
               second.name);
  }
  run.phases().enter("compute");
  fit_thresholds(vectors, common.chosen_neighbourhood(), threads);
  return vectors;
}

void LinesStage::declare_options(Options& options, CommonOptions& common) {
  declare_radii(options, common.neighbourhood);
  declare(options, lines_);
  declare(options, windows_);
  declare(options, execution_);
}

LineParameters LinesStage::resolve(const CommonOptions& common,
                                   const MatrixParameters& matrix) const {
  const LineParameters lines =
      lines_.resolved(common.convention.value_or(Convention()), matrix.pairing);
  if (matrix.skipped == 0) return lines;
  if (lines.trend || lines.recurrence_times)
    throw InputError(
        "gaps would distort --trend and --recurrence-times; give --missing interpolate");
  note(
      fmt::format("{} vectors have a missing value; RR leaves out their cells, and white lines run "
                  "through them",
                  matrix.skipped));
  return lines;
}

ShardLines LinesStage::detect(Run& run, const CommonOptions& common, const Trajectories& vectors,
                              Shard shard) {
  const MatrixParameters matrix = matrix_parameters(vectors, common.chosen_neighbourhood());
  const LineParameters lines = resolve(common, matrix);
  note_rounding(vectors, matrix);
  if (found_) {
    run.choose_device(common.device, found_->one_core_seconds);
    run.phases().enter("compute");
  }
  Found found =
      found_ ? std::move(*found_) : pass_over_distances(run, common, vectors, matrix, lines, shard);
  if (found.radii > 1) {
    run.phases().replace("compute", found.seconds / static_cast<double>(found.radii));
    run.add_facts({{"radii_in_pass", found.radii}});
  }
  return {matrix, lines, shard, std::move(found.lines),
          counted_cells(matrix.shape(), lines, &vectors)};
}

LinesStage::Found LinesStage::pass_over_distances(Run& run, const CommonOptions& common,
                                                  const Trajectories& vectors,
                                                  const MatrixParameters& matrix,
                                                  const LineParameters& lines, Shard shard) {
  std::vector<MatrixParameters> matrices{matrix};
  std::vector<LinesStage*> stages{this};
  for (const auto [stage, options] : later_) {
    if (stage->found_ || std::ssize(matrices) == most_layers(matrix.shape())) continue;
    try {
      MatrixParameters other = matrix_parameters(vectors, options->chosen_neighbourhood());
      scale_exponent(vectors.factors()[0], other.radius, other.precision);
      if (!can_be_layers(matrix, other)) continue;
      matrices.push_back(std::move(other));
      stages.push_back(stage);
    } catch (const InputError&) {
      continue;  // it will be refused in its own turn
    }
  }
  const Index radii = std::ssize(matrices);
  const double estimate = static_cast<double>(radii) * one_core_seconds(matrix, shard);
  execution_.device = run.choose_device(common.device, estimate);
  std::vector<PartialLines> found =
      detect_lines(vectors, matrices, shard, lines, execution_, run.phases());
  const double seconds = run.phases().seconds()["compute"];
  for (Index i = 1; i < radii; ++i)
    stages[i]->found_ = {std::move(found[i]), radii, estimate, seconds};
  return {std::move(found[0]), radii, estimate, seconds};
}

ShardLines LinesStage::detect(Run& run, const CommonOptions& common, const Submatrix& stored,
                              const std::string& path) {
  const MatrixParameters& matrix = stored.matrix;
  Neighbourhood others = common.chosen_neighbourhood();
  if (others.compare == matrix.compare) others.compare.reset();
  if (others != Neighbourhood()) {
    throw InputError(
        "{}: a stored matrix has its radius, metric, comparison and precision; leave those flags "
        "out",
        path);
  }
  if (has_windows() || matrix.skipped > 0)
    throw InputError("{}: windows and missing values need the vectors; give the file from embed",
                     path);
  const LineParameters lines = resolve(common, matrix);
  // Sending the matrix to a GPU would take longer than scanning it here.
  execution_.device = run.choose_device(common.device, 0);
  return {matrix, lines, stored.shard,
          detect_lines(stored.bits, matrix.shape(), lines, execution_, run.phases())};
}

Document LinesStage::detect_in_windows(Run& run, const CommonOptions& common,
                                       const Trajectories& vectors, Shard shard) {
  if (!windows_.size) throw InputError("--step needs --window; give it");
  const MatrixParameters matrix = matrix_parameters(vectors, common.chosen_neighbourhood());
  const LineParameters lines = resolve(common, matrix);
  // A device is set up for each window, so each must repay that.
  MatrixParameters one = matrix;
  one.vectors = one.second_vectors = windows_.size.value_or(0);
  execution_.device = run.choose_device(common.device, one_core_seconds(one, {}));
  note_rounding(vectors, matrix);
  return analyse_windows(vectors, matrix, lines, windows_, shard, execution_, run.phases());
}

Document LinesStage::analyse_by_design(Run& run, const CommonOptions& common,
                                       const Trajectories& vectors,
                                       const designs::DesignOptions& design) {
  if (has_windows()) throw InputError("the published designs have no windows; leave out --design");
  const MatrixParameters matrix = matrix_parameters(vectors, common.chosen_neighbourhood());
  execution_.device = run.choose_device(common.device, 0);
  Record effort = Record::object();
  Document result = designs::analyse(vectors, matrix, resolve(common, matrix), design, execution_,
                                     run.phases(), effort);
  run.add_facts(effort);
  return result;
}

}  // namespace quadrat::rqa

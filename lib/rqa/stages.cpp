#include "rqa/stages.hpp"

#include <algorithm>
#include <utility>

#include "base/options.hpp"
#include "base/threads.hpp"
#include "rqa/analysis.hpp"
#include "rqa/comparison.hpp"
#include "rqa/designs/designs.hpp"
#include "rqa/fitting.hpp"
#include "rqa/windows.hpp"
#include "series/rounding.hpp"

namespace quadrat::rqa {

namespace {

/// Whether one series begins within the other, and goes on like it as far as both reach.
bool shares_samples(std::span<const double> one, std::span<const double> other) {
  constexpr std::size_t kTelling = 32;
  const std::span start = other.first(std::min(kTelling, other.size()));
  const auto found = std::ranges::search(one, start).begin();
  const auto [end, other_end] = std::mismatch(found, one.end(), other.begin(), other.end());
  return found != one.end() && !is_flat(start, 0) && (end == one.end() || other_end == other.end());
}

void note_shared_samples(const Trajectories& vectors) {
  const std::vector<double>& first = vectors.first.samples;
  const std::vector<double>& second = vectors.second.samples;
  if (vectors.pairing == Pairing::joint && first == second)
    note("the two series are the same, so their joint recurrence is that of either alone");
  if (vectors.pairing == Pairing::cross &&
      (shares_samples(first, second) || shares_samples(second, first)))
    note("the series is crossed with its own samples, so one long diagonal line is trivial");
}

}  // namespace

void CommonOptions::declare_options(Options& options) {
  declare_distance(options, neighbourhood);
  declare(options, convention);
  declare(options, device);
}

Neighbourhood CommonOptions::chosen_neighbourhood() const {
  Neighbourhood chosen = neighbourhood;
  if (convention && !chosen.compare) chosen.compare = convention->compare;
  chosen.ties = convention ? Ties::exact : Ties::rounded;
  chosen.excludes_inner_radius = convention && convention->excludes_inner_radius;
  return chosen;
}

Trajectories CommonOptions::oriented(Trajectories vectors) const {
  if (convention && convention->transposes_cross) return transposed(std::move(vectors));
  return vectors;
}

void EmbeddingStage::declare_options(Options& options, CommonOptions& common) {
  options.argument("FILE", file_, help_for_input("The series"));
  declare(options, delays_);
  declare_shares(options, common.neighbourhood);
  declare(options, preparation_);
  options.input("--cross", "FILE", cross_.name,
                "Compare with the vectors of this series, which make the columns");
  declare_selection(options, cross_.table, "cross-");
  options.input("--joint", "FILE", joint_.name, "Keep the cells in which this series recurs too");
  declare_selection(options, joint_.table, "joint-");
  declare(options, table_);
  declare_time(options, table_);
  options.toggle("--all-columns", table_.all_columns, "Make the vectors from all columns");
}

Trajectories EmbeddingStage::execute(Run& run, const CommonOptions& common, bool fits_radii) const {
  if (!cross_.name.empty() && !joint_.name.empty())
    throw InputError("give either --cross or --joint");
  for (const SecondFile* second : {&cross_, &joint_}) {
    if (second->name.empty() && second->table.selects())
      throw InputError(
          "the columns or rows of a second file need --cross or --joint; give the file");
  }
  const auto threads = static_cast<int>(common.device.threads.value_or(default_threads()));
  Table series = run.read_table(file_, table_);
  const SecondFile& second = cross_.name.empty() ? joint_ : cross_;
  Table other = second.name.empty()
                    ? Table()
                    : run.read_table(second.name, table_.with_selection_of(second.table));
  if (!joint_.name.empty()) share_jumps(series, other);
  // A tool's own embedding is for a single column.
  const Delays usual =
      common.convention && series.columns == 1 ? common.convention->delays : Delays();
  const Delays delays = delays_.resolved(series, usual, preparation_.missing, file_, threads);
  Trajectories vectors{embed(std::move(series), delays, file_, preparation_)};
  if (!second.name.empty()) {
    try {
      vectors.second = embed(std::move(other), delays, second.name, preparation_);
    } catch (const InputError& error) {
      throw InputError("{}", second.table.with_own_flags(error.what()));
    }
    vectors = common.oriented(paired(std::move(vectors.first),
                                     cross_.name.empty() ? Pairing::joint : Pairing::cross,
                                     std::move(vectors.second), second.name));
    note_shared_samples(vectors);
  }
  run.phases().enter("compute");
  if (fits_radii) fit_thresholds(vectors, common.chosen_neighbourhood(), threads);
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
    run.choose_device(found_->device, 0);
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
  std::vector<PartialLines> found = run.on_device(common.device, estimate, execution_, [&] {
    return detect_lines(vectors, matrices, shard, lines, execution_, run.phases());
  });
  const DeviceOptions used{execution_.device.name, common.device.threads};
  const double seconds = run.phases().seconds()["compute"];
  for (Index i = 1; i < radii; ++i) stages[i]->found_ = {std::move(found[i]), radii, used, seconds};
  return {std::move(found[0]), radii, used, seconds};
}

ShardLines LinesStage::detect(Run& run, const CommonOptions& common, const Submatrix& stored,
                              const std::string& path) {
  const MatrixParameters& matrix = stored.matrix;
  Neighbourhood others = common.chosen_neighbourhood();
  if (others.compare == matrix.compare) others.compare.reset();
  others.ties = Ties::exact;
  others.excludes_inner_radius = false;
  if (common.convention && common.convention->transposes_cross &&
      matrix.pairing == Pairing::cross && !matrix.is_transposed)
    throw InputError(
        "{}: is the other way round than this --convention has it; give that to build-submatrix "
        "too",
        path);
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

Document LinesStage::detect_in_windows(Run& run, const CommonOptions& common, Trajectories vectors,
                                       Shard shard) {
  if (!windows_.size) throw InputError("--step needs --window; give it");
  choose_share(vectors, common.chosen_neighbourhood());
  const MatrixParameters matrix = matrix_parameters(vectors, common.chosen_neighbourhood());
  const LineParameters lines = resolve(common, matrix);
  // A device is set up for each window, so each must repay that.
  MatrixParameters one = matrix;
  one.vectors = one.second_vectors = windows_.size.value_or(0);
  note_rounding(vectors, matrix);
  return run.on_device(common.device, one_core_seconds(one, {}), execution_, [&] {
    return analyse_windows(vectors, matrix, lines, windows_, shard, execution_, run.phases());
  });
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

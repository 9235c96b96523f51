#include "rqa/designs/designs.hpp"

#include <utility>

#include "rqa/analysis.hpp"
#include "rqa/designs/approximation.hpp"
#include "rqa/designs/kd_tree.hpp"
#include "rqa/designs/scalar.hpp"
#include "rqa/designs/wavefront.hpp"
#include "rqa/files.hpp"
#include "rqa/stored_parameters.hpp"

namespace quadrat::rqa::designs {
namespace {

void check(const MatrixParameters& matrix, const LineParameters& parameters,
           const DesignOptions& options, const Device& device) {
  if (matrix.pairing != Pairing::none || matrix.columns > 1 || matrix.skipped > 0 ||
      matrix.neighbours > 0 || matrix.inner_radius > 0 || matrix.excludes_inner_radius ||
      parameters.needs_column_scan() || parameters.border != Border::keep) {
    throw InputError(
        "the published designs take one column without gaps, one radius and the plain lines; leave "
        "out --design");
  }
  const bool has_operators = !options.flavours().empty();
  if (has_operators && device.kind != Device::Kind::opencl)
    throw InputError("this design needs OpenCL; give --device opencl or --device gpu");
  if (!has_operators && device.kind != Device::Kind::cpu)
    throw InputError("this design runs on the CPU alone; give --device cpu");
  if (options.design == Design::kd_tree && matrix.vectors * matrix.vectors > kMostStoredCells)
    throw InputError(
        "--design kd-tree stores the matrix, and takes at most {} cells; choose fewer with --rows",
        kMostStoredCells);
}

}  // namespace

Document analyse(const Trajectories& vectors, const MatrixParameters& matrix,
                 LineParameters parameters, const DesignOptions& options,
                 const Execution& execution, Phases& phases, Record& effort) {
  check(matrix, parameters, options, execution.device);
  parameters.image = 0;
  if (execution.device.kind == Device::Kind::cpu) phases.enter("compute");
  if (options.design == Design::approximate) {
    note("RR and DET are approximate, and may be off by more than half");
    Document document;
    document.kind = kApproximationKind;
    document.parameters = describe(matrix);
    document.parameters["min_diagonal"] = parameters.minimum.diagonal;
    document.summary = approximate(vectors.first, matrix.radius, parameters.minimum.diagonal);
    return document;
  }

  const AnyComparison comparison = std::move(make_criteria(vectors, matrix)[0].comparison);
  const auto find_lines = [&] {
    if (options.design == Design::scalar)
      return scan_cell_by_cell(comparison, matrix.vectors, parameters.theiler,
                               execution.device.threads);
    if (options.design != Design::kd_tree)
      return run_wavefront(comparison, matrix.vectors, parameters.theiler, options, execution,
                           phases, effort);
    const Stopwatch watch;
    const BitMatrix bits = create_by_kd_tree(comparison, matrix.vectors);
    effort["seconds_in_create"] = watch.seconds();
    return detect_lines(bits, matrix.shape(), parameters, execution, phases);
  };
  return result_document(
      {matrix, parameters, {}, find_lines(), counted_cells(matrix.shape(), parameters, nullptr)});
}

}  // namespace quadrat::rqa::designs

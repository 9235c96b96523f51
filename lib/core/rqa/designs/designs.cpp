#include "core/rqa/designs/designs.hpp"

#include <utility>

#include "core/rqa/lines.hpp"

namespace quadrat::rqa::designs {
namespace {

void check(const Matrix& matrix, const Device& device) {
  const Parameters& parameters = matrix.parameters;
  if (parameters.window)
    throw InputError("the published designs have no windows; leave out --design");
  if (matrix.pairing != Pairing::none || matrix.columns > 1 || matrix.skipped > 0 ||
      parameters.neighbours || parameters.inner_radius > 0 || parameters.excludes_inner_radius ||
      parameters.needs_column_scan() || parameters.border != Border::keep ||
      parameters.needs_one_step()) {
    throw InputError(
        "the published designs take one column without gaps, one radius and the plain lines; leave "
        "out --design");
  }
  const bool has_operators = !flavours_of(parameters).empty();
  if (has_operators && device.kind != Device::Kind::opencl)
    throw InputError("this design needs OpenCL; give --device opencl or --device gpu");
  if (!has_operators && device.kind != Device::Kind::cpu)
    throw InputError("this design runs on the CPU alone; give --device cpu");
  if (parameters.design == Design::kd_tree && matrix.vectors * matrix.vectors > kMaxStoredCells)
    throw InputError(
        "--design kd-tree stores the matrix, and takes at most {} cells; choose fewer with --rows",
        kMaxStoredCells);
}

}  // namespace

Result analyse(const Problem& problem, Context& context) {
  Matrix matrix = problem.matrix;
  Parameters& parameters = matrix.parameters;
  check(matrix, context.device);
  parameters.image = 0;
  if (context.device.kind == Device::Kind::cpu) context.phases.enter("compute");
  if (parameters.design == Design::approximate) {
    context.note("RR and DET are approximate, and may be off by more than half");
    return {matrix.describe(),
            approximate(problem.vectors.first, matrix.radius_of(0), parameters.min_diagonal)};
  }

  const AnyComparison comparison = std::move(make_criteria(problem.vectors, matrix)[0].comparison);
  const auto find_lines = [&] {
    if (parameters.design == Design::scalar)
      return scan_cell_by_cell(comparison, matrix.vectors, parameters.theiler, context);
    if (parameters.design != Design::kd_tree)
      return run_wavefront(comparison, matrix.vectors, parameters, context);
    const Stopwatch watch;
    const BitMatrix bits = create_by_kd_tree(comparison, matrix.vectors);
    context.statistics["seconds_in_create"] = watch.seconds();
    return detect_lines(bits, matrix, context);
  };
  return finish({matrix, find_lines(), counted_cells(matrix.shape(), parameters, nullptr)}, {},
                context);
}

}  // namespace quadrat::rqa::designs

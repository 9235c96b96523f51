#include "core/rqa/designs/grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "core/base/timing.hpp"

namespace quadrat::rqa::designs {
namespace {

template <class Real>
struct Grid {
  /// Refuses one whose cells would take too many words of memory.
  Grid(const Comparison<Real>& comparison, Index vectors, Index words_per_cell)
      : width(2 * (comparison.metric == Metric::euclidean ? std::sqrt(comparison.threshold)
                                                          : comparison.threshold)) {
    constexpr Index kMaxWords = 1 << 28;
    // Beyond it, float32 could misplace a vector by a cell.
    constexpr Real kMaxSide = 1 << 20;
    for (const Index offset : comparison.offsets) {
      const auto [least, most] =
          std::ranges::minmax(std::span(comparison.samples).subspan(offset, vectors));
      const Real side = std::fmin(std::floor((most - least) / width) + 1, kMaxSide);
      origins.push_back(least);
      sides.push_back(static_cast<cl_int>(side));
      cells *= sides.back();
      cells_in_a_block *= 3;
      if (!std::in_range<cl_int>(cells_in_a_block))
        throw InputError("a grid directory takes up to 19 dimensions; choose another design");
      if (side == kMaxSide || cells > kMaxWords / words_per_cell)
        throw InputError(
            "a grid for this radius and dimension is too large; raise the radius, or lower "
            "--dimension or --tile");
    }
  }

  Real width;
  std::vector<Real> origins;
  std::vector<cl_int> sides;
  Index cells = 1;
  Index cells_in_a_block = 1;
};

}  // namespace

template <class Real>
cl::Buffer create_by_grid(Launcher& launcher, const Comparison<Real>& comparison,
                          const cl::Buffer& samples, KernelTile tile, bool by_atomics) {
  const Grid<Real> grid(comparison, tile.vectors, by_atomics ? tile.rows : 4);
  const Index cells = grid.cells;
  OpenClDevice& device = launcher.device;
  const cl::Buffer origins = device.upload(grid.origins);
  const cl::Buffer sides = device.upload(grid.sides);
  cl::Buffer sizes = launcher.cleared(cells);
  cl::Buffer members =
      device.new_buffer((by_atomics ? cells : 1) * tile.rows * Index{sizeof(cl_int)});
  launcher.run("locate", tile.rows, samples, tile, origins, grid.width, sides,
               cl_int{by_atomics ? 1 : 0}, sizes, members);
  std::vector<cl_int> begins(cells);
  if (by_atomics) {
    for (Index cell = 0; cell < cells; ++cell) begins[cell] = narrow(cell * tile.rows);
  } else {
    std::vector<cl_int> cell_of(tile.rows);
    download(launcher.queue, members, cell_of);
    const Stopwatch watch;
    std::vector<cl_int> order(tile.rows);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](cl_int row) { return cell_of[row]; });
    std::vector<cl_int> counts(cells);
    for (const cl_int cell : cell_of) ++counts[cell];
    std::exclusive_scan(counts.begin(), counts.end(), begins.begin(), 0);
    launcher.add_seconds(watch.seconds());
    members = device.upload(order);
    sizes = device.upload(counts);
  }

  cl::Buffer matrix = launcher.cleared(ceil_div(Index{tile.rows} * tile.columns, sizeof(cl_uint)));
  const cl::Buffer firsts = device.upload(begins);
  // A GPU numbers the work-items of one launch in 32 bits, and its rows of groups in 16.
  const Index step = std::min(Index{1} << 30, Index{tile.columns} << 15) / tile.columns;
  for (Index first = 0; first < grid.cells_in_a_block; first += step) {
    const Index end = std::min(first + step, grid.cells_in_a_block);
    launcher.run_on_cells("search", tile.columns, end - first, samples, tile, comparison.threshold,
                          origins, grid.width, sides, firsts, sizes, members, narrow(first),
                          narrow(end), matrix);
  }
  return matrix;
}

template cl::Buffer create_by_grid(Launcher&, const Comparison<float>&, const cl::Buffer&,
                                   KernelTile, bool);
template cl::Buffer create_by_grid(Launcher&, const Comparison<double>&, const cl::Buffer&,
                                   KernelTile, bool);

}  // namespace quadrat::rqa::designs

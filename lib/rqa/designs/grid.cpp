#include "rqa/designs/grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "base/timing.hpp"

namespace quadrat::rqa::designs {

template <class Real>
cl::Buffer create_by_grid(Launcher& launcher, const Comparison<Real>& comparison,
                          const cl::Buffer& samples, KernelTile tile, bool by_atomics) {
  constexpr double kMostPlaces = 1 << 28;
  constexpr double kMostSide = 1 << 20;  // beyond it, float32 could misplace a vector by a cell
  const auto [least, most] =
      std::ranges::minmax(std::span(comparison.samples).first(comparison.plane_size));
  const Real width = 2 * (comparison.metric == Metric::euclidean ? std::sqrt(comparison.threshold)
                                                                 : comparison.threshold);
  const double cells_across = std::floor(double{most - least} / width) + 1;
  const double all_cells = std::pow(cells_across, tile.dimension);
  if (!(cells_across <= kMostSide && all_cells * (by_atomics ? tile.rows : 4) <= kMostPlaces))
    throw InputError(
        "a grid for this radius and dimension is too large; raise the radius, or lower --dimension "
        "or --tile");
  const auto side = static_cast<cl_int>(cells_across);
  const auto cells = static_cast<Index>(all_cells);
  const cl_int span = std::min(3, side);

  OpenClDevice& device = launcher.device;
  cl::Buffer sizes = launcher.cleared(cells);
  cl::Buffer members =
      device.new_buffer((by_atomics ? cells : 1) * tile.rows * Index{sizeof(cl_int)});
  launcher.run("locate", tile.rows, 1, samples, tile, least, width, side,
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
  launcher.run("search", tile.columns * static_cast<Index>(std::pow(span, tile.dimension)), 1,
               samples, tile, comparison.threshold, least, width, side, span, device.upload(begins),
               sizes, members, matrix);
  return matrix;
}

template cl::Buffer create_by_grid(Launcher&, const Comparison<float>&, const cl::Buffer&,
                                   KernelTile, bool);
template cl::Buffer create_by_grid(Launcher&, const Comparison<double>&, const cl::Buffer&,
                                   KernelTile, bool);

}  // namespace quadrat::rqa::designs

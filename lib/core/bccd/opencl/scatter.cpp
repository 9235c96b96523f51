#include "core/bccd/cpu/scatter.hpp"

#include <algorithm>

#include "core/base/memory.hpp"
#include "core/base/threads.hpp"
#include "core/bccd/moments.hpp"
#include "core/device/opencl.hpp"
#include "kernels/bccd/scatter.cl.hpp"

namespace quadrat::bccd::opencl {

std::vector<double> sums_of_products(const Columns& columns, std::span<const RowList> lists,
                                     OpenClDevice& device) {
  const Index size = columns.variables + 1;
  const Index listed = std::ssize(lists[0]);
  const Index side = device.is_gpu() && device.largest_group() >= 256 ? 16 : 4;
  const Index items = ceil_div(size, 4 * side) * side;
  // A launch of this many products takes under a second on a small GPU.
  constexpr Index kMaxProducts = Index{1} << 35;
  const Index per_launch =
      std::max<Index>(std::min(kMaxProducts / (size * size * listed),
                               device.largest_buffer_bytes() / (8 * std::max(size * size, listed))),
                      1);
  std::vector<double> sums = large_vector(std::ssize(lists) * size * size, 0.0);
  device.guarded([&] {
    const PendingProgram program =
        device.program(kernels::kBccdScatter, {{"BLOCK", cpu::Scatter::kRows}, {"SIDE", side}});
    const cl::CommandQueue queue = device.new_queue();
    const cl::Buffer values = device.upload(columns.values);
    cl::Kernel kernel(program.get(), "scatter");
    for (Index first = 0; first < std::ssize(lists); first += per_launch) {
      check_cancellation();
      const Index count = std::min(per_launch, std::ssize(lists) - first);
      RowList rows;
      for (const RowList& list : lists.subspan(first, count))
        rows.insert(rows.end(), list.begin(), list.end());
      const cl::Buffer listed_rows = device.upload(rows);
      const cl::Buffer found = device.filled(queue, count * size * size, 0.0);
      launch(queue, kernel, cl::NDRange(items, items, count), cl::NDRange(side, side, 1), values,
             narrow(columns.rows), narrow(size), listed_rows, narrow(listed), found);
      download(queue, found, std::span(sums).subspan(first * size * size, count * size * size));
    }
  });
  return sums;
}

}  // namespace quadrat::bccd::opencl

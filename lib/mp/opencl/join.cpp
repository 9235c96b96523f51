#include "mp/opencl/join.hpp"

#include <algorithm>

#include "base/progress.hpp"
#include "device/opencl.hpp"
#include "kernels/mp/join.cl.hpp"
#include "mp/tuning.hpp"

namespace quadrat::mp::opencl {
namespace {

/// See kernels/mp/join.cl.
struct Shape {
  Index items;
  Index diagonals;
  Index blocks;
};

constexpr Shape kGpuShape{128, 7, 16};
/// Small, since a CPU's driver takes very long to build much unrolled code between barriers.
constexpr Shape kCpuShape{32, 3, 16};

struct DeviceWindows {
  DeviceWindows(OpenClDevice& device, const Side& side)
      : samples(device.upload(side.windows.samples)),
        means(device.upload(side.windows.means)),
        mean_errors(device.upload(side.windows.mean_errors)),
        inverse_norms(device.upload(side.windows.inverse_norms)),
        norms(device.upload(side.windows.norms)),
        steps(device.upload(side.steps)) {}

  cl::Buffer samples;
  cl::Buffer means;
  cl::Buffer mean_errors;
  cl::Buffer inverse_norms;
  cl::Buffer norms;
  cl::Buffer steps;
};

struct DeviceTolerance {
  cl_double trusted, error, slack, half_per_window;
  cl_int window;
};

cl::Buffer upload_strips(OpenClDevice& device, const std::vector<Strip>& strips) {
  std::vector<cl_int> bounds;
  for (const Strip& strip : strips) {
    for (const Range range : {strip.rows, strip.columns, strip.diagonals})
      bounds.insert(bounds.end(), {narrow(range.begin), narrow(range.end)});
  }
  return device.upload(bounds);
}

/// Single diagonals of the region, evenly spread.
std::vector<Strip> scouting_strips(const Region& region) {
  constexpr Index kMostScouts = 64;
  constexpr Index kDiagonalsPerScout = 256;
  Index total = 0;
  for (const Range range : region.diagonals) total += range.size();
  const Index spacing = std::max(kDiagonalsPerScout, total / kMostScouts);
  std::vector<Strip> strips;
  Index skip = 0;
  for (const Range range : region.diagonals) {
    Index diagonal = range.begin + skip;
    for (; diagonal < range.end; diagonal += spacing)
      strips.push_back(Strip{region.rows, region.columns, {diagonal, diagonal + 1}}.trimmed());
    skip = diagonal - range.end;
  }
  return strips;
}

}  // namespace

void join(const Device& chosen, Side& rows, Side& columns, const Region& region, Index longest,
          Phases& phases) {
  if (region.diagonals.empty()) return;
  OpenClDevice& device = *chosen.opencl;
  device.guarded([&] {
    phases.enter("setup");
    const Shape usual = device.is_gpu() ? kGpuShape : kCpuShape;
    const Shape shape{chosen.setting(kItems, usual.items),
                      chosen.setting(kDiagonals, usual.diagonals),
                      chosen.setting(kBlocks, usual.blocks)};
    const OpenClDevice::Definitions definitions{
        {"ITEMS", shape.items},   {"DIAGONALS", shape.diagonals},
        {"BLOCKS", shape.blocks}, {"INDEX_BITS", kIndexBits},
        {"UNIT_BITS", kUnitBits}, {"PLAIN_READS", device.is_gpu() ? 1 : 0}};
    const cl::Program program = device.program(kernels::kMpJoin, definitions).get();
    phases.enter("compute");

    const cl::CommandQueue queue = device.new_queue();
    const DeviceWindows a(device, rows);
    const DeviceWindows b = &columns.windows == &rows.windows ? a : DeviceWindows(device, columns);
    const cl::Buffer row_keys = device.upload(rows.keys);
    const cl::Buffer column_keys =
        columns.keys.empty() ? cl::Buffer() : device.upload(columns.keys);
    const Tolerance tolerance(rows.windows.length);
    const auto start = [&](const char* name, const std::vector<Strip>& strips,
                           const cl::NDRange& items, const cl::NDRange& group) {
      cl::Kernel kernel(program, name);
      const cl::Buffer list = upload_strips(device, strips);
      queue.finish();  // the launch before, which ran while these strips were listed
      launch(queue, kernel, items, group, list,
             DeviceTolerance{tolerance.trusted, tolerance.error, Tolerance::kSlack,
                             1 / tolerance.twice_window, narrow(rows.windows.length)},
             a.samples, a.means, a.mean_errors, a.inverse_norms, a.norms, a.steps, row_keys,
             b.samples, b.means, b.mean_errors, b.inverse_norms, b.norms, b.steps, column_keys);
      queue.flush();
    };

    const std::vector<Strip> scouts = scouting_strips(region);
    start("scout", scouts, cl::NDRange(round_up(region.rows.size(), shape.items), scouts.size()),
          cl::NDRange(shape.items, 1));
    // A short series has too few long strips to fill a GPU.
    constexpr Index kEnoughStrips = 4096;
    constexpr Index kShortestStrip = 2048;
    longest = std::min(
        longest,
        std::max(kShortestStrip, region.cells() / (shape.items * shape.diagonals * kEnoughStrips)));
    Progress progress(region.cells());
    for_each_batch(rows, columns, region, longest, shape.items * shape.diagonals,
                   [&](const std::vector<Strip>& strips) {
                     start("join", strips, std::ssize(strips) * shape.items, shape.items);
                     for (const Strip& strip : strips) progress.advance(strip.cells());
                   });
    download(queue, row_keys, rows.keys);
    download(queue, column_keys, columns.keys);
  });
}

}  // namespace quadrat::mp::opencl

#include "core/mp/opencl/join.hpp"

#include <algorithm>
#include <span>

#include "core/device/context.hpp"
#include "core/device/launch_sizer.hpp"
#include "core/device/opencl.hpp"
#include "core/mp/tuning.hpp"
#include "kernels/mp/join.cl.hpp"
#include "kernels/mp/nearest.cl.hpp"

namespace quadrat::mp::opencl {
namespace {

constexpr WorkGroup kGpuWorkGroup{128, 7, 16};
/// It is small, since a CPU's driver takes very long to build much unrolled code between barriers.
constexpr WorkGroup kCpuWorkGroup{32, 3, 16};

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

cl::Buffer upload_strips(OpenClDevice& device, std::span<const Strip> strips) {
  std::vector<cl_int> bounds;
  for (const Strip& strip : strips) {
    for (const Range range : {strip.rows, strip.columns, strip.diagonals})
      bounds.insert(bounds.end(), {narrow(range.begin), narrow(range.end)});
  }
  return device.upload(bounds);
}

/// Returns single diagonals of the region, evenly spread, in pieces of at most `longest` cells.
std::vector<Strip> scouting_strips(const Region& region, Index longest) {
  constexpr Index kMaxScouts = 64;
  constexpr Index kDiagonalsPerScout = 256;
  Index total = 0;
  for (const Range range : region.diagonals) total += range.size();
  const Index spacing = std::max(kDiagonalsPerScout, total / kMaxScouts);
  std::vector<Strip> strips;
  Index skip = 0;
  for (const Range range : region.diagonals) {
    Index diagonal = range.begin + skip;
    for (; diagonal < range.end; diagonal += spacing) {
      const Strip whole = Strip{region.rows, region.columns, {diagonal, diagonal + 1}}.trimmed();
      for (Index top = whole.rows.begin; top < whole.rows.end; top += longest)
        strips.push_back(
            Strip{overlap(whole.rows, {top, top + longest}), whole.columns, whole.diagonals}
                .trimmed());
    }
    skip = diagonal - range.end;
  }
  return strips;
}

}  // namespace

Index WorkGroup::local_bytes() const {
  constexpr Index kPadding = 64;
  const Index height = blocks * diagonals;
  const Index stage = 40 * height + 32 * (items * diagonals + height) + 4 * (items + 2 * blocks);
  return stage + items / 2 * 8 * (1 + diagonals) + kPadding;
}

WorkGroup WorkGroup::within(Index bytes) const {
  constexpr Index kWarp = 32;
  WorkGroup shape = *this;
  while (shape.items > kWarp && shape.local_bytes() > bytes) shape.items -= kWarp;
  return shape;
}

void join(Side& rows, Side& columns, const Region& region, Index longest, Context& context) {
  const Device& chosen = context.device;
  if (region.diagonals.empty()) return;
  OpenClDevice& device = *chosen.opencl;
  device.guarded([&] {
    context.phases.enter("setup");
    const WorkGroup defaults = device.is_gpu() ? kGpuWorkGroup : kCpuWorkGroup;
    const WorkGroup shape = WorkGroup{chosen.setting(kItems, defaults.items),
                                      chosen.setting(kDiagonals, defaults.diagonals),
                                      chosen.setting(kBlocks, defaults.blocks)}
                                .within(device.local_memory_bytes());
    const OpenClDevice::Definitions definitions{
        {"ITEMS", shape.items},   {"DIAGONALS", shape.diagonals},
        {"BLOCKS", shape.blocks}, {"INDEX_BITS", kIndexBits},
        {"UNIT_BITS", kUnitBits}, {"PLAIN_READS", device.is_gpu() ? 1 : 0}};
    const cl::Program program =
        device
            .program(std::string(kernels::kMpNearest) + std::string(kernels::kMpJoin), definitions)
            .get();
    context.phases.enter("compute");

    const cl::CommandQueue queue = device.new_queue();
    const DeviceWindows a(device, rows);
    const DeviceWindows b = &columns.windows == &rows.windows ? a : DeviceWindows(device, columns);
    const cl::Buffer row_keys = device.upload(rows.collector.keys_to_beat);
    const cl::Buffer column_keys = columns.collector.keys_to_beat.empty()
                                       ? cl::Buffer()
                                       : device.upload(columns.collector.keys_to_beat);
    const Tolerance tolerance(rows.windows.length);
    const Index window = rows.windows.length;
    // A cell is one unit of work, and a product of two samples about as much. So much fills each
    // compute unit, and takes the slowest a third of a second.
    const double first_work = 0x1p28 * static_cast<double>(device.compute_units());
    const auto run = [&](const char* name, std::span<const Strip> strips, LaunchSizer& sizer,
                         const auto& work_of, const auto& items_for, const cl::NDRange& group) {
      cl::Kernel kernel(program, name);
      while (!strips.empty()) {
        check_cancellation();
        const Index count = sizer.count(strips, work_of);
        const cl::Buffer list = upload_strips(device, strips.first(count));
        const Stopwatch watch;
        launch(queue, kernel, items_for(count), group, list,
               DeviceTolerance{tolerance.trusted, tolerance.error, Tolerance::kSlack,
                               1 / tolerance.twice_window, narrow(window)},
               a.samples, a.means, a.mean_errors, a.inverse_norms, a.norms, a.steps, row_keys,
               b.samples, b.means, b.mean_errors, b.inverse_norms, b.norms, b.steps, column_keys);
        queue.finish();
        sizer.record(watch.seconds());
        strips = strips.subspan(count);
      }
    };
    const Index scouted = std::min(region.rows.size(), Index{1} << 14);
    LaunchSizer scouting(first_work);
    run(
        "scout", scouting_strips(region, scouted), scouting,
        [&](const Strip& strip) { return static_cast<double>(strip.rows.size() * window); },
        [&](Index count) { return cl::NDRange(round_up(scouted, shape.items), count); },
        cl::NDRange(shape.items, 1));

    // A strip has a single work-group to itself, so long ones leave the device idle at the end of
    // each launch.
    longest = std::min(longest, std::max<Index>(Index{1} << 15, 16 * window));
    // A short series has too few long strips to fill a GPU.
    constexpr Index kEnoughStrips = 4096;
    constexpr Index kMinStrip = 2048;
    longest = std::min(
        longest,
        std::max(kMinStrip, region.cells() / (shape.items * shape.diagonals * kEnoughStrips)));
    Progress progress(context, region.cells());
    LaunchSizer joining(first_work);
    const auto work_of = [&](const Strip& strip) {
      return static_cast<double>(strip.diagonals.size() * (strip.rows.size() + window));
    };
    for_each_batch(rows, columns, region, longest, shape.items * shape.diagonals,
                   [&](const std::vector<Strip>& strips) {
                     run(
                         "join", strips, joining, work_of,
                         [&](Index count) { return cl::NDRange(count * shape.items); },
                         cl::NDRange(shape.items));
                     for (const Strip& strip : strips) progress.advance(strip.cells());
                   });
    download(queue, row_keys, rows.collector.keys_to_beat);
    download(queue, column_keys, columns.collector.keys_to_beat);
  });
}

}  // namespace quadrat::mp::opencl

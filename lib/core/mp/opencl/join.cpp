#include "core/mp/opencl/join.hpp"

#include <algorithm>
#include <span>

#include "core/device/launch_sizer.hpp"
#include "core/mp/opencl/strips.hpp"
#include "kernels/mp/join.cl.hpp"
#include "kernels/mp/nearest.cl.hpp"
#include "kernels/mp/scout.cl.hpp"

namespace quadrat::mp::opencl {
namespace {

struct DeviceWindows {
  DeviceWindows(OpenClDevice& device, const Side& side)
      : samples(device.upload(side.windows.samples)),
        means(device.upload(side.windows.means)),
        mean_errors(device.upload(side.windows.mean_errors)),
        inverse_norms(device.upload(side.windows.inverse_norms)),
        norms(device.upload(side.windows.norms)),
        steps(device.upload(side.steps)) {}

  /// These are the SIDE_PARAMETERS of kernels/mp/nearest.cl.
  [[nodiscard]] auto arguments(const cl::Buffer& keys) const {
    return std::tuple(samples, means, mean_errors, inverse_norms, norms, steps, keys);
  }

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

class DeviceJoin {
 public:
  DeviceJoin(OpenClDevice& device, cl::Program program, const Side& rows, const Side& columns)
      : device_(&device),
        program_(std::move(program)),
        queue_(device.new_queue()),
        window_(rows.windows.length),
        a_(device, rows),
        b_(&columns.windows == &rows.windows ? a_ : DeviceWindows(device, columns)),
        row_keys_(device.upload(rows.collector.keys_to_beat)),
        column_keys_(columns.collector.keys_to_beat.empty()
                         ? cl::Buffer()
                         : device.upload(columns.collector.keys_to_beat)),
        sizer_(first_work(device)) {}

  void scout(const Region& region, Index items) {
    const Index longest = std::min(region.rows.size(), Index{1} << 14);
    const std::vector<Strip> all = scouting_strips(region, longest);
    LaunchSizer sizer(first_work(*device_));
    for (std::span strips = all; !strips.empty();) {
      const Index count = sizer.count(strips, [&](const Strip& strip) {
        return static_cast<double>(strip.rows.size() * window_);
      });
      run("scout", strips.first(count), sizer, cl::NDRange(round_up(longest, items), count),
          cl::NDRange(items, 1));
      strips = strips.subspan(count);
    }
  }

  void join(std::span<const Strip> strips, Index items, Progress& progress) {
    while (!strips.empty()) {
      const Index count =
          sizer_.count(strips, [&](const Strip& strip) { return work_of(strip, window_); });
      const std::vector<cl_int> left = run("join", strips.first(count), sizer_, count * items, items);
      Index cells = 0;
      for (Index k = 0; k < count; ++k) {
        if (left[k] < 0) given_up.push_back(strips[k]);
        cells += left[k] < 0 ? 0 : strips[k].cells();
      }
      progress.advance(cells);
      strips = strips.subspan(count);
    }
  }

  void read_keys(Side& rows, Side& columns) const {
    download(queue_, row_keys_, rows.collector.keys_to_beat);
    download(queue_, column_keys_, columns.collector.keys_to_beat);
  }

  std::vector<Strip> given_up;

 private:
  /// Returns what is left of each strip's budget.
  std::vector<cl_int> run(const char* name, std::span<const Strip> strips, LaunchSizer& sizer,
                          const cl::NDRange& items, const cl::NDRange& group) {
    // The host would take about as long for a cell as a GPU for this many samples.
    constexpr Index kSamplesPerCell = 16;
    check_cancellation();
    const std::vector<DeviceStrip> list(strips.begin(), strips.end());
    std::vector<cl_int> budgets;
    for (const Strip& strip : strips)
      budgets.push_back(as_budget(strip.cells() * kSamplesPerCell / window_));
    const cl::Buffer left = device_->upload(budgets);
    const Tolerance tolerance(window_);
    cl::Kernel kernel(program_, name);
    const Stopwatch watch;
    launch(queue_, kernel, items, group, device_->upload(list), left,
           DeviceTolerance{tolerance.trusted, tolerance.error, Tolerance::kSlack,
                           1 / tolerance.twice_window, narrow(window_)},
           a_.arguments(row_keys_), b_.arguments(column_keys_));
    download(queue_, left, budgets);
    sizer.record(watch.seconds());
    return budgets;
  }

  OpenClDevice* device_;
  cl::Program program_;
  cl::CommandQueue queue_;
  Index window_;
  DeviceWindows a_;
  DeviceWindows b_;
  cl::Buffer row_keys_;
  cl::Buffer column_keys_;
  LaunchSizer sizer_;
};

}  // namespace

std::vector<Strip> join(Side& rows, Side& columns, std::span<const Region> regions, Index longest,
                        Context& context, Progress& progress) {
  OpenClDevice& device = *context.device.opencl;
  return device.guarded([&] {
    context.phases.enter("setup");
    const WorkGroup shape = WorkGroup::chosen_for(context.device, Precision::float64);
    OpenClDevice::Definitions definitions = shape.definitions(device);
    definitions.insert({{"INDEX_BITS", kIndexBits}, {"UNIT_BITS", kUnitBits}});
    const std::string source =
        fmt::format("{}{}{}", kernels::kMpNearest, kernels::kMpJoin, kernels::kMpScout);
    cl::Program program = device.program(source, definitions).get();
    context.phases.enter("compute");

    DeviceJoin work(device, std::move(program), rows, columns);
    // What a screen has left has its neighbours from there.
    if (regions.size() == 1) work.scout(regions[0], shape.items);

    // A strip has a single work-group to itself, so long ones leave the device idle at the end of
    // each launch.
    longest = std::min(longest, std::max<Index>(Index{1} << 15, 16 * rows.windows.length));
    // A short series has too few long strips to fill a GPU.
    constexpr Index kEnoughStrips = 4096;
    constexpr Index kMinStrip = 2048;
    Index cells = 0;
    for (const Region& region : regions) cells += region.cells();
    longest = std::min(longest, std::max(kMinStrip, cells / (shape.width() * kEnoughStrips)));
    for_each_batch(rows, columns, regions, longest, shape.width(),
                   [&](const std::vector<Strip>& strips) { work.join(strips, shape.items, progress); });
    work.read_keys(rows, columns);
    return std::move(work.given_up);
  });
}

}  // namespace quadrat::mp::opencl

#include "core/mp/opencl/join.hpp"

#include <algorithm>
#include <span>

#include "core/device/launch_sizer.hpp"
#include "core/mp/opencl/device_keys.hpp"
#include "core/mp/opencl/strips.hpp"
#include "kernels/mp/join.cl.hpp"
#include "kernels/mp/keys.cl.hpp"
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

/// The rows or the columns of a region.
struct Float64Side {
  DeviceWindows windows;
  DeviceKeys keys;
  const std::vector<Range>* segments;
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
  DeviceJoin(cl::Program program, WorkGroup shape, Side& rows, Side& columns,
             const Segments& segments, const Device& chosen, Progress& progress)
      : device_(chosen.opencl),
        program_(std::move(program)),
        shape_(shape),
        queue_(device_->new_queue()),
        window_(rows.windows.length),
        threads_(chosen.threads),
        progress_(&progress),
        a_{{*device_, rows}, {*device_, rows.collector}, &segments.rows},
        b_{&columns.windows == &rows.windows ? a_.windows : DeviceWindows(*device_, columns),
           {*device_, columns.collector},
           &segments.columns},
        sizer_(first_work(*device_)),
        // A list of several neighbours would get the scouts' cells twice.
        needs_scouts_(rows.collector.keeps_only_nearest()) {}

  void compute(const Parts& parts,
               const std::function<void(std::span<const Strip>, bool)>& give_up) {
    std::array<std::vector<Strip>, 2> left;
    device_->guarded([&] {
      if (std::exchange(needs_scouts_, false) && !parts.upright.empty()) scout(parts.upright[0]);
      left = {join(parts.upright, a_, b_), join(parts.transposed, b_, a_)};
      for (const Float64Side* side : {&a_, &b_}) side->keys.read(queue_, downloaded_, threads_);
    });
    give_up(left[0], false);
    give_up(left[1], true);
  }

 private:
  void scout(const Region& region) {
    const Index longest = std::min(region.rows.size(), Index{1} << 14);
    const std::vector<Strip> all = scouting_strips(region, longest);
    LaunchSizer sizer(first_work(*device_));
    for (std::span strips = all; !strips.empty();) {
      const Index count = sizer.count(strips, [&](const Strip& strip) {
        return static_cast<double>(strip.rows.size() * window_);
      });
      run("scout", strips.first(count), a_, b_, sizer,
          cl::NDRange(round_up(longest, shape_.items), count), cl::NDRange(shape_.items, 1));
      strips = strips.subspan(count);
    }
  }

  /// Returns the strips that it has given up on.
  std::vector<Strip> join(std::span<const Region> regions, const Float64Side& rows,
                          const Float64Side& columns) {
    // A strip has a single work-group to itself, so long ones leave the device idle at the end of
    // each launch. A short series has too few long strips to fill a GPU.
    constexpr Index kEnoughStrips = 16384;
    constexpr Index kMinStrip = 2048;
    Index cells = 0;
    for (const Region& region : regions) cells += region.cells();
    const Index longest = std::clamp(cells / (shape_.width() * kEnoughStrips), kMinStrip,
                                     std::max<Index>(Index{1} << 15, 16 * window_));
    std::vector<Strip> given_up;
    const auto take = [&](std::span<const Strip> strips) {
      while (!strips.empty()) {
        const Index count =
            sizer_.count(strips, [&](const Strip& strip) { return work_of(strip, window_); });
        const std::vector<cl_int> left = run("join", strips.first(count), rows, columns, sizer_,
                                             count * shape_.items, shape_.items);
        Index done = 0;
        for (Index k = 0; k < count; ++k) {
          if (left[k] < 0) given_up.push_back(strips[k]);
          done += left[k] < 0 ? 0 : strips[k].cells();
        }
        progress_->advance(done);
        strips = strips.subspan(count);
      }
    };
    for_each_batch(*rows.segments, *columns.segments, regions, {longest, shape_.width()}, take);
    return given_up;
  }

  /// Returns what is left of each strip's budget.
  std::vector<cl_int> run(const char* name, std::span<const Strip> strips, const Float64Side& rows,
                          const Float64Side& columns, LaunchSizer& sizer, const cl::NDRange& items,
                          const cl::NDRange& group) {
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
           rows.windows.arguments(rows.keys.buffer),
           columns.windows.arguments(columns.keys.buffer));
    download(queue_, left, budgets);
    sizer.record(watch.seconds());
    return budgets;
  }

  OpenClDevice* device_;
  cl::Program program_;
  WorkGroup shape_;
  cl::CommandQueue queue_;
  Index window_;
  int threads_;
  Progress* progress_;
  Float64Side a_;
  Float64Side b_;
  LaunchSizer sizer_;
  bool needs_scouts_;
  std::vector<Key> downloaded_;
};

}  // namespace

Float64Join::Kernel make_join(Side& rows, Side& columns, const Segments& segments, Context& context,
                              Progress& progress) {
  OpenClDevice& device = *context.device.opencl;
  return device.guarded([&] {
    context.phases.enter("setup");
    const WorkGroup shape = WorkGroup::chosen_for(context.device, Precision::float64);
    OpenClDevice::Definitions definitions = shape.definitions(device);
    definitions.merge(DeviceKeys::definitions(device, rows.collector.ranks()));
    const std::string source = fmt::format("{}{}{}{}", kernels::kMpKeys, kernels::kMpNearest,
                                           kernels::kMpJoin, kernels::kMpScout);
    cl::Program program = device.program(source, definitions).get();
    context.phases.enter("compute");
    return std::bind_front(&DeviceJoin::compute,
                           std::make_shared<DeviceJoin>(std::move(program), shape, rows, columns,
                                                        segments, context.device, progress));
  });
}

}  // namespace quadrat::mp::opencl

#include "core/device/launch_sizer.hpp"
#include "core/mp/channels/join.hpp"
#include "core/mp/opencl/device_keys.hpp"
#include "core/mp/opencl/strips.hpp"
#include "core/mp/recurrence.hpp"
#include "kernels/mp/channels.cl.hpp"
#include "kernels/mp/keys.cl.hpp"

namespace quadrat::mp::opencl {
namespace {

/// Returns the terms of all channels and their stride, as a Side of kernels/mp/channels.cl has
/// them.
std::tuple<cl::Buffer, cl_long> upload_channels(OpenClDevice& device, const Channels& channels) {
  std::vector<double> terms;
  for (const Channel& channel : channels)
    terms.insert(terms.end(), channel.all_terms().begin(), channel.all_terms().end());
  return {device.upload(terms), channels[0].stride()};
}

}  // namespace

void join_channels(const ChannelPair& pair, const Region& local, Collector& of_rows,
                   Collector& of_columns, Context& context, Progress& progress) {
  OpenClDevice& device = *context.device.opencl;
  const Metric& metric = pair.metric;
  const Index channels = std::ssize(pair.of_rows);
  device.guarded([&] {
    context.phases.enter("setup");
    OpenClDevice::Definitions definitions = DeviceKeys::definitions(device, of_rows.ranks());
    definitions.insert({{"CHANNELS", channels},
                        {"INCLUDED", metric.included},
                        {"POWER", metric.power},
                        {"IS_RAW", metric.is_raw ? 1 : 0},
                        {"IS_LARGEST_FIRST", metric.is_largest_first ? 1 : 0}});
    cl::Kernel kernel(
        device.program(fmt::format("{}{}", kernels::kMpKeys, kernels::kMpChannels), definitions)
            .get(),
        "join");
    context.phases.enter("compute");
    const cl::CommandQueue queue = device.new_queue();
    const auto rows = upload_channels(device, pair.of_rows);
    const auto columns =
        pair.own_columns.empty() ? rows : upload_channels(device, pair.own_columns);
    const std::array keys{DeviceKeys(device, of_rows), DeviceKeys(device, of_columns)};

    const Index width = std::min<Index>(128, device.largest_group());
    const auto per_cell = static_cast<double>(channels * (8 + channels));
    LaunchSizer sizer(first_work(device) / per_cell);
    const auto take = [&](std::span<const Strip> strips) {
      while (!strips.empty()) {
        check_cancellation();
        const std::span part = strips.first(
            sizer.count(strips, [&](const Strip& strip) { return work_of(strip, metric.window); }));
        const cl::Buffer list = device.upload(std::vector<DeviceStrip>(part.begin(), part.end()));
        const Stopwatch watch;
        launch(queue, kernel, part.size() * width, width, list, narrow(metric.window),
               metric.margin, rows, keys[0].buffer, columns, keys[1].buffer);
        queue.finish();
        sizer.record(watch.seconds());
        for (const Strip& strip : part) progress.advance(strip.cells());
        strips = strips.subspan(part.size());
      }
    };
    for (const Region& part : nearest_first(local, width)) {
      for_each_batch({local.rows}, {local.columns}, {&part, 1},
                     {std::max<Index>(4096, 16 * metric.window), width}, take);
    }
    std::vector<Key> scratch;
    for (const DeviceKeys& side : keys) side.read(queue, scratch, context.device.threads);
  });
}

}  // namespace quadrat::mp::opencl

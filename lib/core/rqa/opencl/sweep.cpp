#include "core/rqa/opencl/sweep.hpp"

#include <algorithm>
#include <ranges>

#include "core/device/launch_sizer.hpp"
#include "kernels/rqa/candidates.cl.hpp"
#include "kernels/rqa/sweep.cl.hpp"

namespace quadrat::rqa::opencl {

Sweep::Sweep(OpenClDevice& device, const Criteria& criteria, Index group_columns, bool prunes,
             Context& context)
    : device_(&device),
      criteria_(&criteria),
      items_(group_columns),
      prunes_(prunes),
      context_(&context),
      queue_(device.new_queue()),
      max_groups_(64 * device.compute_units()) {}

PendingProgram Sweep::program(std::string_view visitor, OpenClDevice::Definitions definitions) {
  const AnyComparison& first = criteria_->front().comparison;
  const Index planes = std::visit([](const auto& typed) { return typed.planes; }, first);
  const Index terms = terms_of(first);
  const Index unrolled = terms <= 8 ? 16 : 4;
  const bool is_gpu = device_->is_gpu();
  definitions.insert({{"ITEMS", items_},
                      {"STAGE", 32 * std::clamp<Index>(32 / round_up(terms, 4), 1, 4)},
                      {"CRITERIA", std::ssize(*criteria_)},
                      {"DIMENSION", terms / planes},
                      {"PLANES", planes},
                      {"PLAIN_READS", is_gpu ? 1 : 0},
                      // A CPU's driver takes very long to build much unrolled code.
                      {"UNROLLED", is_gpu ? unrolled : 1}});
  return comparison_program(*device_, context_->device, first,
                            {kernels::kRqaCandidates, visitor, kernels::kRqaSweep}, definitions);
}

cl::Kernel Sweep::kernel(const cl::Program& built) {
  for (std::size_t k = uploaded_.size(); k < criteria_->size(); ++k)
    uploaded_.emplace_back(*device_, (*criteria_)[k], &built, context_->threads());
  return {built, "sweep"};
}

void Sweep::take_columns(std::span<const std::int32_t> order) {
  order_ = device_->upload(order);
  columns_ = std::ssize(order);
}

cl::Buffer Sweep::new_state(Index bytes) {
  return device_->new_buffer(std::min(ceil_div(columns_, items_), max_groups_) * items_ * bytes);
}

void Sweep::for_each_launch(Rows rows, Progress& progress,
                            const std::function<void(Range places, Range slice)>& start) {
  // One work-group gets through so many rows well within the time of a launch.
  const Index slice_rows = rows.stride << (device_->is_gpu() ? 20 : 8);
  const Index groups = ceil_div(columns_, items_);
  const Index units = device_->compute_units();
  LaunchSizer sizer(4);
  for (Index first = 0; first < groups;) {
    const Index waves = ceil_div(std::min(groups - first, max_groups_), units);
    const Index end =
        first + units * sizer.count(std::views::iota(Index{0}, waves), [](Index) { return 1.0; });
    const Range places{first * items_, std::min(end * items_, columns_)};
    double longest = 0;
    for (Index top = rows.range.begin; top < rows.range.end; top += slice_rows) {
      const Range slice = overlap(rows.range, {top, top + slice_rows});
      const Stopwatch watch;
      start(places, slice);
      queue_.finish();
      longest = std::max(longest, watch.seconds());
      progress.advance(places.size() * slice.size());
    }
    sizer.record(longest);
    first = end;
  }
}

std::vector<Sweep> make_sweeps(const Criteria& criteria, Index group_columns,
                               const Parameters& parameters, Context& context) {
  std::vector<Sweep> sweeps;
  for (OpenClDevice* device : chosen_devices(parameters, context.device)) {
    device->guarded([&] {
      sweeps.emplace_back(*device, criteria, group_columns, parameters.prune.value_or(true),
                          context);
    });
  }
  return sweeps;
}

std::vector<cl::Program> build_sweeps(std::span<Sweep> sweeps, std::string_view visitor,
                                      const OpenClDevice::Definitions& definitions) {
  std::vector<cl::Program> programs;
  for (Sweep& sweep : sweeps)
    programs.push_back(
        sweep.device().guarded([&] { return sweep.program(visitor, definitions).get(); }));
  return programs;
}

void share_columns(std::span<Sweep> sweeps, std::span<const std::int32_t> order,
                   Index group_columns,
                   const std::function<void(Index, std::span<const std::int32_t>)>& work) {
  const Index count = std::ssize(sweeps);
  for_each_item(count, static_cast<int>(count), [&](int, Index number) {
    // Taking turns gives each its share of the crowded parts of phase space.
    std::vector<std::int32_t> share;
    for (Index first = number * group_columns; count > 1 && first < std::ssize(order);
         first += count * group_columns) {
      const std::span group =
          order.subspan(first, std::min(group_columns, std::ssize(order) - first));
      share.insert(share.end(), group.begin(), group.end());
    }
    const std::span<const std::int32_t> columns = count > 1 ? share : order;
    if (columns.empty()) return;
    sweeps[number].device().guarded([&] {
      sweeps[number].take_columns(columns);
      work(number, columns);
    });
  });
}

}  // namespace quadrat::rqa::opencl

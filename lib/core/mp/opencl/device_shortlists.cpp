#include "core/mp/opencl/device_shortlists.hpp"

#include <algorithm>
#include <limits>

#include "core/mp/opencl/strips.hpp"

namespace quadrat::mp::opencl {
namespace {

Index capacity_for(const OpenClDevice& device, Index windows) {
  return std::min({4 * windows + (1 << 16), device.memory_bytes() / 256, Index{1} << 30});
}

}  // namespace

DeviceShortlists::DeviceShortlists(OpenClDevice& device, cl::CommandQueue queue,
                                   const cl::Program& program, const FloatSide& rows,
                                   const FloatSide& columns)
    : device_(&device),
      queue_(std::move(queue)),
      constants_{narrow(rows.windows.length),
                 static_cast<cl_uint>(
                     capacity_for(device, std::max(rows.range.size(), columns.range.size())))},
      refine_favourites_(program, "refine_favourites"),
      refine_rivals_(program, "refine_rivals"),
      former_rivals_(new_list()) {
  const auto upload_windows = [&](const FloatWindows& windows) -> WindowBuffers {
    return {device.upload(windows.samples),
            device.upload(windows.means),
            device.upload(windows.df),
            device.upload(windows.dg),
            device.upload(windows.inverse_norms),
            device.upload(windows.norms)};
  };
  const auto side_of = [&](Shortlist& shortlist, WindowBuffers windows) -> DeviceSide {
    return {&shortlist,
            std::move(windows),
            device.upload(shortlist.bounds),
            device.filled(queue_, std::ssize(shortlist.favourites), Shortlist::kNoEntry),
            new_list(),
            device.filled(queue_, 1, cl_uint{0})};
  };
  sides_[0] = side_of(rows.shortlist, upload_windows(rows.windows));
  sides_[1] = side_of(columns.shortlist, &columns.windows == &rows.windows
                                             ? sides_[0].windows
                                             : upload_windows(columns.windows));
}

void DeviceShortlists::make_room() {
  for (std::size_t number = 0; number < sides_.size(); ++number) {
    if (rivals_of(sides_[number]) > constants_.capacity / 2) refine(number);
  }
}

void DeviceShortlists::read_bounds() {
  for (std::size_t number = 0; number < sides_.size(); ++number) {
    refine(number);
    download(queue_, sides_[number].bounds, sides_[number].shortlist->bounds);
  }
}

void DeviceShortlists::write_bounds() {
  for (DeviceSide& side : sides_) side.bounds = device_->upload(side.shortlist->bounds);
}

void DeviceShortlists::read_favourites() {
  for (const DeviceSide& side : sides_)
    download(queue_, side.favourites, side.shortlist->favourites);
}

cl::Buffer DeviceShortlists::new_list() const {
  return device_->new_buffer(constants_.capacity * Index{sizeof(Shortlist::Rival)});
}

Index DeviceShortlists::rivals_of(const DeviceSide& side) const {
  std::array<cl_uint, 1> count{};
  download(queue_, side.rival_count, count);
  return std::min(count[0], constants_.capacity);
}

Index DeviceShortlists::take_count(DeviceSide& side) const {
  const Index count = rivals_of(side);
  side.rival_count = device_->filled(queue_, 1, cl_uint{0});
  return count;
}

void DeviceShortlists::refine(std::size_t number) {
  DeviceSide& side = sides_[number];
  const auto for_each = [&](cl::Kernel& kernel, Index count, const auto&... arguments) {
    constexpr Index kItems = 64;
    // So many samples are within the time of a launch on any GPU.
    const Index most = ceil_div(Index{1} << 31, constants_.window);
    for (Index first = 0; first < count; first += most) {
      check_cancellation();
      const Range part = overlap({0, count}, {first, first + most});
      launch(queue_, kernel, round_up(part.size(), kItems), kItems, as_int2(part), constants_,
             side.arguments(), sides_[1 - number].arguments(), arguments...);
      queue_.finish();
    }
  };
  for_each(refine_favourites_, std::ssize(side.shortlist->favourites));

  const Index former = take_count(side);
  std::swap(side.rivals, former_rivals_);
  std::array budget{std::numeric_limits<cl_int>::max()};
  const cl::Buffer left = device_->upload(budget);
  for_each(refine_rivals_, former, former_rivals_, left);
  download(queue_, left, budget);
  download(queue_, side.rivals, side.shortlist->room_for(take_count(side)));
  // A rival may have found no room in the new list.
  if (budget[0] < 0) download(queue_, former_rivals_, side.shortlist->room_for(former));
}

}  // namespace quadrat::mp::opencl

#pragma once

#include <array>
#include <tuple>

#include "core/device/opencl.hpp"
#include "core/mp/screen.hpp"

namespace quadrat::mp::opencl {

/// Holds a device's copies of the windows and the shortlists of the rows and the columns. Call it
/// within guarded().
class DeviceShortlists {
 public:
  /// This is Constants in kernels/mp/shortlist.cl.
  struct Constants {
    cl_int window;
    cl_uint capacity;
  };

  using WindowBuffers =
      std::tuple<cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer>;
  /// These are the SIDE_PARAMETERS of that file.
  using Arguments = std::tuple<WindowBuffers, cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer>;

  /// The program must have kernels/mp/refine.cl.
  DeviceShortlists(OpenClDevice& device, cl::CommandQueue queue, const cl::Program& program,
                   const FloatSide& rows, const FloatSide& columns);

  [[nodiscard]] Arguments rows() const { return sides_[0].arguments(); }
  [[nodiscard]] Arguments columns() const { return sides_[1].arguments(); }
  [[nodiscard]] Constants constants() const { return constants_; }

  /// Leaves at least half of the room for rivals free.
  void make_room();
  /// Also hands the host the rivals that float32 cannot tell from the favourites.
  void read_bounds();
  void write_bounds();
  void read_favourites();

 private:
  struct DeviceSide {
    [[nodiscard]] Arguments arguments() const {
      return {windows, bounds, favourites, rivals, rival_count};
    }

    Shortlist* shortlist = nullptr;
    WindowBuffers windows;
    cl::Buffer bounds;
    cl::Buffer favourites;
    cl::Buffer rivals;
    cl::Buffer rival_count;
  };

  [[nodiscard]] cl::Buffer new_list() const;
  [[nodiscard]] Index rivals_of(const DeviceSide& side) const;
  /// Returns how many rivals there are, and empties the list.
  Index take_count(DeviceSide& side) const;
  void refine(std::size_t number);

  OpenClDevice* device_;
  cl::CommandQueue queue_;
  Constants constants_;
  cl::Kernel refine_favourites_;
  cl::Kernel refine_rivals_;
  std::array<DeviceSide, 2> sides_;
  cl::Buffer former_rivals_;
};

}  // namespace quadrat::mp::opencl

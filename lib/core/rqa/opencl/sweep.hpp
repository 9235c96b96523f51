#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/memory.hpp"
#include "core/rqa/opencl/device_criterion.hpp"

namespace quadrat::rqa::opencl {

/// This is the host's side of kernels/rqa/sweep.cl, for one device. Call it within guarded().
class Sweep {
 public:
  /// Beyond this many components a vector no longer fits in registers.
  static constexpr Index kMaxTerms = 32;

  struct Rows {
    Range range;
    Index stride = 1;
  };

  Sweep(OpenClDevice& device, const Criteria& criteria, Index group_columns, bool prunes,
        Context& context);

  PendingProgram program(std::string_view visitor, OpenClDevice::Definitions definitions);
  /// Also sends the criteria to the device, unless they are there.
  cl::Kernel kernel(const cl::Program& built);

  /// Sends the columns that the next calls are about, group by group.
  void take_columns(std::span<const std::int32_t> order);
  /// Returns a buffer in which a visitor keeps so many bytes for each column between slices.
  cl::Buffer new_state(Index bytes);

  /// Shows the candidates to the visitor, which takes the arguments. Returns how many cells they
  /// are.
  Index run(cl::Kernel& kernel, Rows rows, Progress& progress, const auto&... arguments) {
    const auto of = [&](std::size_t k) {
      return uploaded_[std::min(k, uploaded_.size() - 1)].arguments();
    };
    const cl::Buffer computed = zeros<cl_ulong>(1);
    for_each_launch(rows, progress, [&](Range places, Range slice) {
      launch(queue_, kernel, round_up(places.size(), items_), items_, order_, as_int2(places),
             as_int2(rows.range), as_int2(slice), narrow(rows.stride), cl_int{prunes_ ? 1 : 0},
             computed, of(0), of(1), of(2), of(3), arguments...);
    });
    return read<Index>(computed, 1)[0];
  }

  template <class Element>
  cl::Buffer zeros(Index count) {
    return device_->filled(queue_, count, Element{});
  }

  template <class Element>
  std::vector<Element> read(const cl::Buffer& buffer, Index count) {
    std::vector<Element> values = large_vector<Element>(count, {}, context_->threads());
    download(queue_, buffer, values);
    return values;
  }

  [[nodiscard]] OpenClDevice& device() const { return *device_; }
  [[nodiscard]] const cl::CommandQueue& queue() const { return queue_; }

 private:
  void for_each_launch(Rows rows, Progress& progress,
                       const std::function<void(Range places, Range slice)>& start);

  OpenClDevice* device_;
  const Criteria* criteria_;
  Index items_;
  bool prunes_;
  Context* context_;
  cl::CommandQueue queue_;
  Index max_groups_;
  std::vector<DeviceCriterion> uploaded_;
  cl::Buffer order_;
  Index columns_ = 0;
};

/// Returns one for each of the devices that share the work.
std::vector<Sweep> make_sweeps(const Criteria& criteria, Index group_columns,
                               const Parameters& parameters, Context& context);

/// Builds a program for each of them, with this visitor. PREVIOUS must be among the definitions.
std::vector<cl::Program> build_sweeps(std::span<Sweep> sweeps, std::string_view visitor,
                                      const OpenClDevice::Definitions& definitions);

/// Calls `work` within guarded(), on a thread for each of the sweeps, once that has its share of
/// the columns. It is given the sweep's number and those columns.
void share_columns(std::span<Sweep> sweeps, std::span<const std::int32_t> order,
                   Index group_columns,
                   const std::function<void(Index, std::span<const std::int32_t>)>& work);

}  // namespace quadrat::rqa::opencl

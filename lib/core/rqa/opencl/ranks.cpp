#include "core/rqa/sweeper.hpp"

#include <algorithm>
#include <cmath>

#include "core/rqa/kd_order.hpp"
#include "core/rqa/opencl/sweep.hpp"
#include "kernels/rqa/narrow.cl.hpp"
#include "kernels/rqa/select.cl.hpp"

namespace quadrat::rqa::opencl {
namespace {

/// This is Wanted in kernels/rqa/narrow.cl.
struct WantedRanks {
  cl_int2 ranks;
  cl_uint least_width;
  cl_int is_sample;
};

/// These are the sizes of Shared in narrow.cl, for a column, and of Nearest in select.cl.
constexpr Index kBinBytes = 33 * sizeof(cl_uint);
constexpr Index kNearestBytes = 392;

/// Returns an interval of rough distances for each column, in which that with the rank probably
/// lies.
cl::Buffer narrow_intervals(Sweep& sweep, cl::Kernel& kernel, Shape shape, Index rank,
                            Progress& progress) {
  const auto infinite = std::bit_cast<cl_uint>(std::numeric_limits<float>::infinity());
  cl::Buffer intervals =
      sweep.device().filled(sweep.queue(), shape.columns, cl_uint4{{0, infinite, 0, 0}});
  const cl::Buffer bins = sweep.new_state(kBinBytes);
  const auto pass = [&](Index stride, Range ranks) {
    // An interval this narrow has few cells, unless they tie.
    const auto least_width = static_cast<cl_uint>(std::max<Index>((1 << 25) / (rank + 1), 16));
    const cl::Buffer unfinished = sweep.zeros<cl_uint>(1);
    sweep.run(kernel, {{0, shape.rows}, stride}, progress,
              WantedRanks{as_int2(ranks), least_width, stride > 1 ? 1 : 0}, intervals, bins,
              unfinished);
    return sweep.read<cl_uint>(unfinished, 1)[0];
  };

  // It is prime, and so rarely in step with the series.
  constexpr Index kStride = 61;
  const double expected = static_cast<double>(rank) / kStride;
  const double margin = 4 * std::sqrt(expected) + 2;
  for (int k = 0; k < 3; ++k)
    pass(kStride, {std::llround(expected - margin), std::llround(expected + margin)});
  constexpr int kMaxPasses = 12;
  for (int k = 0; k < kMaxPasses && pass(1, {rank, rank}) > 0; ++k) {
  }
  return intervals;
}

}  // namespace

std::vector<Key> rank_in_columns(const Criteria& criteria, Shape shape, Index rank,
                                 const Parameters& parameters, Context& context) {
  const Index group_columns = context.device.is_gpu() ? 128 : 32;
  context.phases.enter("setup");
  std::vector<Sweep> sweeps = make_sweeps(criteria, group_columns, parameters, context);
  const std::vector narrowing = build_sweeps(sweeps, kernels::kRqaNarrow, {{"PREVIOUS", 0}});
  const std::vector selecting = build_sweeps(sweeps, kernels::kRqaSelect, {{"PREVIOUS", 0}});
  context.phases.enter("compute");

  constexpr Index kLikelyPasses = 7;
  Progress progress(context, std::min(shape.rows * shape.columns,
                                      std::numeric_limits<Index>::max() / kLikelyPasses) *
                                 kLikelyPasses);
  std::vector<Key> distances(shape.columns);
  share_columns(
      sweeps,
      kd_order(criteria[0].comparison, {0, shape.columns}, group_columns, context.threads()),
      group_columns, [&](Index number, std::span<const std::int32_t> columns) {
        Sweep& sweep = sweeps[number];
        cl::Kernel narrow_kernel = sweep.kernel(narrowing[number]);
        cl::Kernel select_kernel = sweep.kernel(selecting[number]);
        const cl::Buffer intervals = narrow_intervals(sweep, narrow_kernel, shape, rank, progress);
        const cl::Buffer results = sweep.zeros<Key>(shape.columns);
        sweep.run(select_kernel, {{0, shape.rows}}, progress, static_cast<cl_uint>(rank), intervals,
                  sweep.new_state(kNearestBytes), results);
        const std::vector found = sweep.read<Key>(results, shape.columns);
        for (const Index column : columns) distances[column] = found[column];
      });
  return distances;
}

}  // namespace quadrat::rqa::opencl

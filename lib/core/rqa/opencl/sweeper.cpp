#include "core/rqa/sweeper.hpp"

#include <algorithm>
#include <limits>
#include <mutex>
#include <numeric>

#include "core/rqa/cpu/kernels.hpp"
#include "core/rqa/opencl/sweep.hpp"
#include "kernels/rqa/count.cl.hpp"
#include "kernels/rqa/lines.cl.hpp"
#include "kernels/rqa/scan.cl.hpp"

namespace quadrat::rqa::opencl {
namespace {

/// These three are structures of kernels/rqa/lines.cl, scan.cl and count.cl.
struct DeviceBand {
  cl_int2 rows;
  cl_int least_offset, columns, cell, image_width, capacity;
};

struct WantedScan {
  cl_int theiler, counts_lines, drops_border, counts_times, least_offset;
};

struct DeviceInterval {
  cl_ulong low, high, shift;
};

class DeviceSweeper final : public Sweeper {
 public:
  using Sweeper::Sweeper;

  [[nodiscard]] Costs costs() const override {
    const auto terms = static_cast<double>(terms_of(criteria()[0].comparison));
    const double cell = 1 + terms / 12;
    return {.column = 1.5e5 / cell,
            .cell = 3 * terms / static_cast<double>(group_columns()) / cell,
            .candidate = (1 + terms / 2) / cell,
            .point = (20 + 5 * terms) / cell,
            .vertical_line = 20 / cell,
            .diagonal_line = 100 / cell};
  }

  Index find_lines(const Tile& area, DiagonalLines& diagonals, PartialLines& lines,
                   Progress& progress) override {
    // One work-item would keep the others waiting for a long line.
    const Index long_line = context().device.is_gpu() ? 4096 : 8;
    const Index capacity = std::min(area.rows.size() + area.columns.size(), kMaxVectors);
    const DeviceBand band{as_int2(diagonals.rows),   narrow(diagonals.offsets.begin),
                          narrow(diagonals.columns), narrow(lines.image.cell),
                          narrow(lines.image.width), narrow(capacity)};
    const Index lengths = area.rows.size() + 1;
    const Index pixels = std::ssize(lines.image.points);
    Index computed = 0;
    std::vector<DiagonalLines::Line> long_lines;
    on_devices(kernels::kRqaLines, {{"PREVIOUS", 1}, {"LONG_LINE", long_line}}, area.columns,
               [&](Sweep& sweep, cl::Kernel& kernel, std::span<const std::int32_t> columns) {
                 const cl::Buffer vertical = sweep.zeros<cl_ulong>(lengths);
                 const cl::Buffer white = sweep.zeros<cl_ulong>(lengths);
                 const cl::Buffer diagonal = sweep.zeros<cl_ulong>(lengths);
                 const cl::Buffer image = sweep.zeros<cl_ulong>(pixels);
                 const cl::Buffer column_ends = sweep.zeros<cl_ulong>(area.columns.end);
                 const cl::Buffer diagonal_ends = sweep.device().filled(
                     sweep.queue(), std::ssize(diagonals.ends), std::numeric_limits<cl_int>::min());
                 const cl::Buffer starts =
                     sweep.device().new_buffer(capacity * Index{sizeof(cl_int2)});
                 const cl::Buffer start_count = sweep.zeros<cl_uint>(1);
                 const Index cells = sweep.run(kernel, {area.rows}, progress, band, vertical, white,
                                               diagonal, image, sweep.new_state(sizeof(cl_int4)),
                                               column_ends, diagonal_ends, starts, start_count);

                 const std::scoped_lock lock(mutex_);
                 computed += cells;
                 lines.closed.vertical.add(sweep.read<Index>(vertical, lengths));
                 lines.closed.white.add(sweep.read<Index>(white, lengths));
                 lines.closed.diagonal.add(sweep.read<Index>(diagonal, lengths));
                 std::ranges::transform(lines.image.points, sweep.read<Index>(image, pixels),
                                        lines.image.points.begin(), std::plus());
                 const std::vector ends = sweep.read<TileEnds>(column_ends, area.columns.end);
                 for_each_range(std::ssize(columns), context().threads(), [&](Range part) {
                   for (const Index column : columns.subspan(part.begin, part.size()))
                     lines.columns[column] = {ends[column].head, ends[column].tail};
                 });
                 diagonals.add(sweep.read<cl_int>(diagonal_ends, std::ssize(diagonals.ends)),
                               context().threads());
                 const Index handed_over =
                     std::min<Index>(sweep.read<cl_uint>(start_count, 1)[0], capacity);
                 for (const cl_int2 start : sweep.read<cl_int2>(starts, handed_over))
                   long_lines.push_back({start.s[0], start.s[1], 0});
               });

    std::vector<Histogram> closed(context().threads());
    for_each_item(std::ssize(long_lines), context().threads(), [&](int worker, Index number) {
      cpu::walk_diagonals(criteria(), {&long_lines[number], 1}, diagonals, closed[worker]);
    });
    for (const Histogram& found : closed) lines.closed.diagonal.add(found);
    return computed;
  }

  ColumnScan scan_columns(Range columns) override {
    const Index rows = shape().rows;
    const Parameters& asked = parameters();
    // The diagonals below the main one mirror those above, but only as a whole.
    const bool mirrors = shape().is_symmetric && columns.size() == shape().columns;
    const Index least_offset = mirrors ? 0 : 1 - rows;
    const WantedScan wanted{
        narrow(asked.masks_columns() ? std::min(*asked.theiler, kMaxVectors) : 0),
        asked.masks_columns() ? 1 : 0, asked.border == Border::drop ? 1 : 0,
        asked.recurrence_times ? 1 : 0, narrow(asked.trend ? least_offset : kMaxVectors)};
    const Index diagonals = asked.trend ? rows + shape().columns - 1 : 0;
    ColumnScan scan{.diagonal_points = std::vector<Index>(diagonals)};
    Progress progress(context(), rows * columns.size());
    on_devices(kernels::kRqaScan, {{"PREVIOUS", 0}}, columns,
               [&](Sweep& sweep, cl::Kernel& kernel, auto) {
                 const cl::Buffer vertical = sweep.zeros<cl_ulong>(rows + 1);
                 const cl::Buffer times = sweep.zeros<cl_ulong>(rows + 1);
                 const cl::Buffer steps = sweep.zeros<cl_int>(diagonals + 1);
                 sweep.run(kernel, {{0, rows}}, progress, wanted, vertical, times, steps,
                           sweep.new_state(sizeof(cl_int4)));

                 const std::scoped_lock lock(mutex_);
                 scan.vertical.add(sweep.read<Index>(vertical, rows + 1));
                 scan.times.add(sweep.read<Index>(times, rows + 1));
                 std::ranges::transform(scan.diagonal_points, sweep.read<cl_int>(steps, diagonals),
                                        scan.diagonal_points.begin(), std::plus());
               });
    std::partial_sum(scan.diagonal_points.begin(), scan.diagonal_points.end(),
                     scan.diagonal_points.begin());
    if (mirrors)
      std::copy_n(scan.diagonal_points.rbegin(), diagonals / 2, scan.diagonal_points.begin());
    return scan;
  }

  DistanceCounts count_distances(Key low, Key high) override {
    constexpr Index kBins = 4096;
    DistanceCounts counts(low, high, kBins);
    Progress progress(context(), shape().rows * shape().columns);
    on_devices(kernels::kRqaCount, {{"PREVIOUS", 0}, {"BINS", kBins}}, {0, shape().columns},
               [&](Sweep& sweep, cl::Kernel& kernel, auto) {
                 const cl::Buffer cells = sweep.zeros<cl_ulong>(kBins + 1);
                 const cl::Buffer least =
                     sweep.device().filled(sweep.queue(), kBins, DistanceCounts::Bin().least);
                 const cl::Buffer most = sweep.zeros<cl_ulong>(kBins);
                 sweep.run(kernel, {{0, shape().rows}}, progress,
                           DeviceInterval{low, high, counts.shift}, cells, least, most);

                 const std::vector all_cells = sweep.read<Index>(cells, kBins + 1);
                 const std::vector all_least = sweep.read<Key>(least, kBins);
                 const std::vector all_most = sweep.read<Key>(most, kBins);
                 const std::scoped_lock lock(mutex_);
                 counts.below += all_cells.back();
                 for (Index bin = 0; bin < kBins; ++bin)
                   counts.bins[bin].add({all_cells[bin], all_least[bin], all_most[bin]});
               });
    return counts;
  }

 private:
  /// Calls `work` for each device, with its share of the columns.
  void on_devices(std::string_view visitor, const OpenClDevice::Definitions& definitions,
                  Range columns, const auto& work) {
    context().phases.enter("setup");
    if (sweeps_.empty())
      sweeps_ = make_sweeps(criteria(), group_columns(), parameters(), context());
    const std::vector programs = build_sweeps(sweeps_, visitor, definitions);
    context().phases.enter("compute");
    share_columns(sweeps_, order_of(columns), group_columns(),
                  [&](Index number, std::span<const std::int32_t> share) {
                    cl::Kernel kernel = sweeps_[number].kernel(programs[number]);
                    work(sweeps_[number], kernel, share);
                  });
  }

  std::vector<Sweep> sweeps_;
  std::mutex mutex_;
};

}  // namespace

bool sweeps(const Criteria& criteria, Shape shape, const Parameters& parameters,
            const Device& device) {
  return device.kind == Device::Kind::opencl &&
         terms_of(criteria[0].comparison) <= Sweep::kMaxTerms &&
         std::ranges::all_of(device.all_opencl, &OpenClDevice::has_64_bit_atomics) &&
         (parameters.prune || (device.is_gpu() && shape.rows * shape.columns >= Index{1} << 28));
}

std::unique_ptr<Sweeper> make_sweeper(const Criteria& criteria, Shape shape,
                                      const Parameters& parameters, Context& context) {
  return std::make_unique<DeviceSweeper>(criteria, shape, parameters, context,
                                         context.device.is_gpu() ? 256 : 32);
}

}  // namespace quadrat::rqa::opencl

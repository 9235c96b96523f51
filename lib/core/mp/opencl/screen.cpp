#include "core/mp/screen.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/device/launch_sizer.hpp"
#include "core/mp/opencl/device_shortlists.hpp"
#include "core/mp/opencl/strips.hpp"
#include "kernels/mp/join.cl.hpp"
#include "kernels/mp/prune.cl.hpp"
#include "kernels/mp/refine.cl.hpp"
#include "kernels/mp/shortlist.cl.hpp"

namespace quadrat::mp::opencl {
namespace {

/// These are TILE_WORDS and FOLLOWED_WORDS of kernels/mp/prune.cl.
constexpr Index kTileWords = 32;
constexpr Index kFollowedWords = 4;
constexpr Index kColumnsPerItem = 4;
constexpr Index kMaxTilesInALaunch = 1 << 14;

struct DeviceTile {
  cl_int2 listed_rows, columns, diagonals;
};

constexpr std::array<cl_float, 4> kMargins{Cores::kMargin, Cores::kBoundMargin, Cores::kSineFactor,
                                           Cores::kMinSquaredNorm};

struct DeviceCores {
  DeviceCores(OpenClDevice& device, const Cores& rows, const Cores& columns)
      : features(device.upload(rows.features)),
        squared_norms(device.upload(rows.squared_norms)),
        limits(device.new_buffer(rows.blocks() * Index{sizeof(cl_float4)})),
        row_roundings(device.upload(rows.roundings)),
        column_roundings(device.upload(columns.roundings)),
        rises(device.upload(columns.rises)),
        scatters(device.upload(columns.scatters)) {}

  cl::Buffer features;
  cl::Buffer squared_norms;
  cl::Buffer limits;
  cl::Buffer row_roundings;
  cl::Buffer column_roundings;
  cl::Buffer rises;
  cl::Buffer scatters;
};

class DeviceScreen final : public Screen {
 public:
  DeviceScreen(const FloatSide& rows, const FloatSide& columns, Context& context,
               Progress& progress)
      : rows_(rows),
        columns_(columns),
        context_(&context),
        progress_(&progress),
        device_(context.device.opencl),
        shape_(WorkGroup::chosen_for(context.device, Precision::float32)),
        tile_items_(device_->is_gpu() ? 128 : 32),
        queue_(device_->new_queue()),
        program_(build(fmt::format("{}{}", kernels::kMpJoin, kernels::kMpRefine),
                       shape_.definitions(*device_))),
        join_(program_, "join"),
        shortlists_(*device_, queue_, program_, rows, columns),
        strip_sizer_(first_work(*device_)),
        tile_sizer_(first_work(*device_)) {}

  [[nodiscard]] Properties properties() const override {
    const auto window = static_cast<double>(rows_.windows.length);
    return {
        .first_diagonals = 4 * WorkGroup::chosen_for(context_->device, Precision::float64).width(),
        .growth = 8,
        .strip_diagonals = shape_.width(),
        .tile_columns = kColumnsPerItem * tile_items_,
        .tile_blocks = 32 * kTileWords,
        .start = 300 + window,
        .product = 9,
        .run_start = 100 + 0.6 * window,
        .run_cell = 8,
        .float64 = context_->device.has_float64 ? 2.0 : 50.0,
        .rival = 300 + window};
  }

  std::vector<Index> compute(std::span<const Job<Strip>> strips, bool are_transposed) override {
    const FloatWindows& rows = (are_transposed ? columns_ : rows_).windows;
    const FloatWindows& columns = (are_transposed ? rows_ : columns_).windows;
    const auto work = [&](const Job<Strip>& job) { return work_of(job.work, rows.length); };
    return in_launches(
        strips, strip_sizer_, work, std::ssize(strips),
        [&](std::span<const Job<Strip>> jobs, const cl::Buffer& budgets) {
          std::vector<DeviceStrip> list(jobs.size());
          for_each_range(std::ssize(jobs), context_->device.threads, [&](Range part) {
            for (Index k = part.begin; k < part.end; ++k)
              list[k] = DeviceStrip(jobs[k].work, margin_of(jobs[k].work, rows, columns));
          });
          launch(queue_, join_, std::ssize(jobs) * shape_.items, shape_.items,
                 device_->upload(list), budgets, shortlists_.constants(),
                 are_transposed ? shortlists_.columns() : shortlists_.rows(),
                 are_transposed ? shortlists_.rows() : shortlists_.columns());
        });
  }

  void choose(const PrunedBlocks& blocks) override {
    device_->guarded([&] {
      if (!cores_) prepare_pruning();
      listed_count_ = std::ssize(blocks.rows);
      listed_rows_ = device_->upload(blocks.rows);
      pruned_columns_ = device_->upload(blocks.columns);
    });
  }

  std::vector<Index> prune(std::span<const Job<PrunedTile>> tiles) override {
    const auto work = [](const Job<PrunedTile>& job) { return static_cast<double>(job.cells); };
    return in_launches(tiles, tile_sizer_, work, kMaxTilesInALaunch,
                       [&](std::span<const Job<PrunedTile>> jobs, const cl::Buffer& budgets) {
                         launch_tiles(jobs, budgets);
                       });
  }

  [[nodiscard]] Index survivors() const override { return survivors_; }

  void read_bounds() override {
    device_->guarded([&] { shortlists_.read_bounds(); });
  }

  void write_bounds() override {
    device_->guarded([&] { shortlists_.write_bounds(); });
  }

  void read_favourites() override {
    device_->guarded([&] { shortlists_.read_favourites(); });
  }

 private:
  cl::Program build(std::string_view source, const OpenClDevice::Definitions& definitions) {
    context_->phases.enter("setup");
    cl::Program program =
        device_->program(std::string(kernels::kMpShortlist) + std::string(source), definitions)
            .get();
    context_->phases.enter("compute");
    return program;
  }

  void prepare_pruning() {
    const CoreShape& shape = rows_.cores->shape;
    const cl::Program program =
        build(kernels::kMpPrune, {{"ITEMS", tile_items_},
                                  {"PLAIN_READS", device_->is_gpu() ? 1 : 0},
                                  {"RUN", shape.run},
                                  {"PARTS", shape.parts},
                                  {"TILE_WORDS", kTileWords},
                                  {"FOLLOWED_WORDS", kFollowedWords}});
    limit_rows_ = cl::Kernel(program, "limit_rows");
    bound_ = cl::Kernel(program, "bound");
    follow_ = cl::Kernel(program, "follow");
    cores_ = std::make_unique<DeviceCores>(*device_, *rows_.cores, *columns_.cores);
  }

  void launch_tiles(std::span<const Job<PrunedTile>> jobs, const cl::Buffer& budgets) {
    std::vector<DeviceTile> list;
    for (const Job<PrunedTile>& job : jobs) {
      const auto& [listed_rows, columns, diagonals] = job.work;
      list.push_back({as_int2(listed_rows), as_int2(columns), as_int2(diagonals)});
    }
    const Index items = std::ssize(jobs) * tile_items_;
    if (items > word_items_) {
      word_items_ = items;
      words_ = device_->new_buffer(items * kTileWords * Index{sizeof(cl_uint)});
    }
    const cl::Buffer tiles = device_->upload(list);
    std::array<cl_uint, 1> survivors{};
    const cl::Buffer count = device_->upload(survivors);
    const CoreShape& shape = rows_.cores->shape;
    const cl_int4 region{{narrow(rows_.range.begin), narrow(rows_.range.end),
                          narrow(columns_.range.begin), narrow(columns_.range.end)}};
    launch(queue_, limit_rows_, round_up(listed_count_, tile_items_), tile_items_, listed_rows_,
           narrow(listed_count_), cores_->squared_norms, kMargins, shortlists_.rows(),
           cores_->limits);
    launch(queue_, bound_, items, tile_items_, tiles, listed_rows_, cores_->features,
           cores_->limits, pruned_columns_, cores_->rises, cores_->scatters, narrow(shape.start),
           narrow(shape.part_length), kMargins, shortlists_.columns(), words_);
    launch(queue_, follow_, items * (kTileWords / kFollowedWords), tile_items_, tiles, budgets,
           listed_rows_, words_, cores_->row_roundings, cores_->column_roundings, region,
           shortlists_.constants(), shortlists_.rows(), shortlists_.columns(), count);
    download(queue_, count, survivors);
    survivors_ += kColumnsPerItem * shape.run * survivors[0];
  }

  template <class Work>
  std::vector<Index> in_launches(std::span<const Job<Work>> jobs, LaunchSizer& sizer,
                                 const auto& work_in, Index most, const auto& start) {
    std::vector<Index> given_up;
    for (Index first = 0; first < std::ssize(jobs);) {
      check_cancellation();
      std::span own = jobs.subspan(first, std::min(most, std::ssize(jobs) - first));
      own = own.first(sizer.count(own, work_in));
      std::vector<cl_int> budgets;
      for (const Job<Work>& job : own) budgets.push_back(as_budget(job.rivals));
      device_->guarded([&] {
        const cl::Buffer left = device_->upload(budgets);
        const Stopwatch watch;
        start(own, left);
        download(queue_, left, budgets);
        sizer.record(watch.seconds());
        shortlists_.make_room();
      });
      Index cells = 0;
      for (Index k = 0; k < std::ssize(own); ++k, ++first) {
        if (budgets[k] < 0) given_up.push_back(first);
        cells += own[k].cells;
      }
      progress_->advance(cells);
    }
    return given_up;
  }

  FloatSide rows_;
  FloatSide columns_;
  Context* context_;
  Progress* progress_;
  OpenClDevice* device_;
  WorkGroup shape_;
  Index tile_items_;
  cl::CommandQueue queue_;
  cl::Program program_;
  cl::Kernel join_;
  DeviceShortlists shortlists_;
  LaunchSizer strip_sizer_;
  LaunchSizer tile_sizer_;

  /// These are made when something is first pruned.
  std::unique_ptr<DeviceCores> cores_;
  cl::Kernel limit_rows_;
  cl::Kernel bound_;
  cl::Kernel follow_;
  cl::Buffer listed_rows_;
  Index listed_count_ = 0;
  cl::Buffer pruned_columns_;
  cl::Buffer words_;
  Index word_items_ = 0;
  Index survivors_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_screen(const FloatSide& rows, const FloatSide& columns,
                                    Context& context, Progress& progress) {
  return context.device.opencl->guarded(
      [&] { return std::make_unique<DeviceScreen>(rows, columns, context, progress); });
}

}  // namespace quadrat::mp::opencl

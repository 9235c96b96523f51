#include "core/rqa/engine.hpp"

#include <algorithm>

#include "core/device/opencl.hpp"
#include "core/rqa/opencl/comparer.hpp"
#include "core/rqa/opencl/device_tile.hpp"
#include "core/rqa/tuning.hpp"
#include "kernels/rqa/points.cl.hpp"
#include "kernels/rqa/runs.cl.hpp"

namespace quadrat::rqa::opencl {
namespace {

constexpr Index kItemsPerPixel = 64;
/// Recurrent and white runs, of columns and then of diagonals.
constexpr Index kCountTables = 4;

struct Programs {
  cl::Program runs;
  Index tracks_per_group = 0;
  /// It is null if it is not needed.
  cl::Program points;
};

class Engine final : public TileEngine {
 public:
  Engine(OpenClDevice& device, const Programs& programs, const std::vector<Comparer>& comparers,
         const Tile& largest)
      : device_(&device),
        queue_(device.new_queue()),
        comparers_(comparers),
        runs_kernel_(programs.runs, "find_runs"),
        tracks_(programs.tracks_per_group),
        tile_(device, largest),
        table_size_(std::max(largest.rows.size(), largest.columns.size()) + 1),
        counts_(device.upload(std::vector<Index>(kCountTables * table_size_))),
        row_ends_(device.upload(std::vector<TileEnds>(table_size_))),
        column_ends_(device.upload(std::vector<TileEnds>(table_size_))),
        diagonal_ends_(device.upload(std::vector<TileEnds>(2 * table_size_))) {
    if (programs.points() != nullptr) points_kernel_ = cl::Kernel(programs.points, "count_points");
    for (const Comparer& comparer : comparers) compare_kernels_.push_back(comparer.new_kernel());
  }

  void compare(const Tile& tile) override {
    tile_.region = tile;
    device_->guarded([&] {
      for (std::size_t i = 0; i < comparers_.size(); ++i)
        comparers_[i].launch(queue_, compare_kernels_[i], tile_);
      if (!device_->is_gpu()) queue_.finish();
    });
  }

  void load(const Tile& tile, const BitMatrix& submatrix) override {
    host_bits_.reshape(tile);
    host_bits_.copy_overlap(submatrix);
    device_->guarded([&] { tile_.write(queue_, host_bits_); });
  }

  void wait() override {
    device_->guarded([&] { queue_.finish(); });
  }

  const BitMatrix& bits() override {
    device_->guarded([&] { tile_.read(queue_, host_bits_); });
    return host_bits_;
  }

  void find_runs(Index theiler, TileBorder& border) override {
    border.reshape(tile_.region, theiler);
    // Groups of diagonals begin at a multiple of 32, which may be before the first that is wanted.
    const Index first_diagonal = tile_.columns() - std::ssize(border.diagonals);
    const Index diagonals =
        border.diagonals.empty() ? 0 : tile_.columns() - (first_diagonal & -kDeviceWordBits);
    const Index row_items = round_up(std::ssize(border.rows), tracks_);
    const Index column_items = round_up(tile_.columns(), tracks_);
    const Index items = row_items + column_items + round_up(diagonals, tracks_);
    device_->guarded([&] {
      launch(queue_, runs_kernel_, items, tracks_, tile_.words, narrow(tile_.pitch), tile_.rows(),
             tile_.columns(), narrow(first_diagonal), narrow(row_items), narrow(column_items),
             counts_, narrow(table_size_), row_ends_, column_ends_, diagonal_ends_);
      download(queue_, row_ends_, border.rows);
      download(queue_, column_ends_, border.columns);
      download(queue_, diagonal_ends_, border.diagonals);
    });
  }

  void count_points(Index cell, std::vector<Index>& points) override {
    const Index rows = pixels_of(tile_.region.rows, cell).size();
    const Index columns = pixels_of(tile_.region.columns, cell).size();
    points.resize(rows * columns);
    device_->guarded([&] {
      if (points_capacity_ < std::ssize(points)) {
        points_capacity_ = std::ssize(points);
        points_ = device_->new_buffer(points_capacity_ * Index{sizeof(Index)});
      }
      launch(queue_, points_kernel_, cl::NDRange(columns * kItemsPerPixel, rows),
             cl::NDRange(kItemsPerPixel, 1), tile_.words, narrow(tile_.pitch), tile_.rows(),
             tile_.columns(), cl_long{cell}, cl_long{tile_.region.rows.begin % cell},
             cl_long{tile_.region.columns.begin % cell}, points_);
      download(queue_, points_, points);
    });
  }

  Histograms inner_runs() override {
    std::vector<Index> counts(kCountTables * table_size_);
    device_->guarded([&] { download(queue_, counts_, counts); });
    const auto table = [&](Index number) {
      return std::span<const Index>(counts).subspan(number * table_size_, table_size_);
    };
    Histograms histograms;
    histograms.white.add(table(0));
    histograms.vertical.add(table(1));
    histograms.diagonal.add(table(3));
    return histograms;
  }

 private:
  OpenClDevice* device_;
  cl::CommandQueue queue_;
  std::vector<Comparer> comparers_;
  std::vector<cl::Kernel> compare_kernels_;
  cl::Kernel runs_kernel_;
  cl::Kernel points_kernel_;
  Index tracks_;
  DeviceTile tile_;
  BitMatrix host_bits_;
  Index table_size_;
  cl::Buffer counts_;
  cl::Buffer row_ends_;
  cl::Buffer column_ends_;
  cl::Buffer diagonal_ends_;
  cl::Buffer points_;
  Index points_capacity_ = 0;
};

Index queues_of(const OpenClDevice& device, const Device& chosen) {
  // While one queue's tile is joined, a GPU works on the others'.
  return device.is_gpu() ? chosen.setting(kQueues, 3) : 1;
}

Index choose_edge(const OpenClDevice& device, const EngineNeeds& needs,
                  const Parameters& parameters, const Device& chosen) {
  const Index terms = needs.criteria == nullptr ? 1 : terms_of(needs.criteria->front().comparison);
  // A GPU needs some hundred thousand tracks at once to be busy.
  const Index longest = fitting_edge(chosen.setting(kOpenClTile, device.is_gpu() ? 65536 : 4096),
                                     {queues_of(device, chosen), terms},
                                     device.largest_buffer_bytes(), device.memory_bytes());
  return std::min(parameters.tile.value_or(longest), longest);
}

/// One device's programs.
struct Setup {
  Setup(OpenClDevice& own, const EngineNeeds& needs, const Parameters& parameters,
        const Device& chosen)
      : device(&own) {
    programs.tracks_per_group = chosen.setting(kGroupTracks, 128);
    const auto runs = own.program(kernels::kRqaRuns, {{"TRACKS", programs.tracks_per_group}});
    PendingProgram points;
    if (needs.points) points = own.program(kernels::kRqaPoints, {{"ITEMS", kItemsPerPixel}});
    if (needs.criteria != nullptr) {
      for (const Criterion& criterion : *needs.criteria)
        comparers.emplace_back(own, criterion, needs.region, parameters, chosen);
    }
    programs.runs = runs.get();
    if (needs.points) programs.points = points.get();
  }

  OpenClDevice* device;
  Programs programs;
  std::vector<Comparer> comparers;
};

}  // namespace

Index fitting_edge(Index edge, TileLoad load, Index largest_buffer_bytes, Index memory_bytes) {
  // This takes about half a second in float64 on a GPU that drives a display.
  constexpr Index kMaxTermsInALaunch = Index{1} << 35;
  const auto fits = [&] {
    const Index bytes = edge * edge / 8;
    return 2 * bytes <= largest_buffer_bytes && load.queues * bytes <= memory_bytes / 2 &&
           edge * edge <= kMaxTermsInALaunch / load.terms;
  };
  while (edge > kWordBits && !fits()) edge /= 2;
  return edge;
}

Engines make_engines(const EngineNeeds& needs, const Parameters& parameters, Context& context) {
  const Device& chosen = context.device;
  const std::span devices = chosen_devices(parameters, chosen);
  Engines engines{.edge = kMaxVectors};
  for (const OpenClDevice* device : devices)
    engines.edge = std::min(engines.edge, choose_edge(*device, needs, parameters, chosen));
  const Tile& region = needs.region;
  const Index tiles = Tiling(region, engines.edge, true).size();

  context.phases.enter("setup");
  std::vector<Setup> setups;
  for (OpenClDevice* device : devices.first(std::clamp<Index>(tiles, 1, std::ssize(devices))))
    device->guarded([&] { setups.emplace_back(*device, needs, parameters, chosen); });
  context.phases.enter("compute");

  const Tile largest{{0, std::min(engines.edge, region.rows.size())},
                     {0, std::min(engines.edge, region.columns.size())}};
  for (Setup& setup : setups) {
    OpenClDevice& device = *setup.device;
    device.guarded([&] {
      for (Comparer& comparer : setup.comparers) comparer.upload(device, chosen.threads);
      for (Index queue = 0; queue < std::clamp<Index>(tiles, 1, queues_of(device, chosen)); ++queue)
        engines.workers.push_back(
            std::make_unique<Engine>(device, setup.programs, setup.comparers, largest));
    });
  }
  return engines;
}

}  // namespace quadrat::rqa::opencl

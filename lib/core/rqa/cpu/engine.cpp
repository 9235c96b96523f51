#include "core/rqa/engine.hpp"

#include <algorithm>

#include "core/rqa/cpu/kernels.hpp"
#include "core/rqa/tuning.hpp"

namespace quadrat::rqa::cpu {
namespace {

constexpr Index kMaxEdge = 16384;

class Engine final : public TileEngine {
 public:
  Engine(const EngineNeeds& needs, Index edge) : criteria_(needs.criteria), runs_(edge) {}

  void compare(const Tile& tile) override { cpu::compare(*criteria_, tile, bits_); }

  void load(const Tile& tile, const BitMatrix& submatrix) override {
    bits_.reshape(tile);
    bits_.copy_overlap(submatrix);
  }

  const BitMatrix& bits() override { return bits_; }

  void find_runs(Index theiler, TileBorder& border) override {
    border.reshape(bits_.tile(), theiler);
    cpu::find_runs(bits_, runs_, border);
  }

  void count_points(Index cell, std::vector<Index>& points) override {
    cpu::count_points(bits_, cell, points);
  }

  Histograms inner_runs() override {
    Histograms histograms;
    histograms.diagonal.add(runs_.diagonal);
    histograms.vertical.add(runs_.vertical);
    histograms.white.add(runs_.white);
    return histograms;
  }

 private:
  const Criteria* criteria_;
  BitMatrix bits_;
  RunWorkspace runs_;
};

/// Long tiles have less border per cell. Short ones waste less on the main diagonal, where
/// both triangles are computed, and share out better among threads.
Index default_edge(const Tile& region, const Device& device) {
  constexpr Index kStep = 512;
  const Index tiles_per_side = std::max(8, device.threads);
  return std::clamp(
      round_up(std::max(region.rows.size(), region.columns.size()) / tiles_per_side, kStep),
      2 * kStep, device.setting(kCpuTile, 8 * kStep));
}

}  // namespace

Engines make_engines(const EngineNeeds& needs, const Parameters& parameters, const Device& device) {
  const Tile& region = needs.region;
  Engines engines;
  engines.edge = std::min(parameters.tile.value_or(default_edge(region, device)), kMaxEdge);
  const Index tiles =
      ceil_div(region.rows.size(), engines.edge) * ceil_div(region.columns.size(), engines.edge);
  for (Index i = 0; i < std::clamp<Index>(tiles, 1, device.threads); ++i) {
    engines.workers.push_back(std::make_unique<Engine>(needs, engines.edge));
  }
  return engines;
}

}  // namespace quadrat::rqa::cpu

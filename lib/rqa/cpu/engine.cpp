#include "rqa/cpu/engine.hpp"

#include <algorithm>

#include "rqa/cpu/compare.hpp"
#include "rqa/cpu/points.hpp"
#include "rqa/cpu/runs.hpp"
#include "rqa/tuning.hpp"

namespace quadrat::rqa::cpu {
namespace {

constexpr Index kLongestEdge = 16384;

class Engine final : public TileEngine {
 public:
  Engine(const EngineNeeds& needs, Index edge)
      : criteria_(needs.criteria),
        bits_(needs.layers()),
        runs_(needs.layers(), RunWorkspace(edge)) {}

  void compare(const Tile& tile) override { cpu::compare(*criteria_, tile, bits_); }

  void load(const Tile& tile, const BitMatrix& submatrix) override {
    bits_[0].reshape(tile);
    bits_[0].copy_overlap(submatrix);
  }

  const BitMatrix& bits() override { return bits_[0]; }

  void find_runs(Index layer, Index theiler, TileBorder& border) override {
    border.reshape(bits_[layer].tile(), theiler);
    cpu::find_runs(bits_[layer], runs_[layer], border);
  }

  void count_points(Index layer, Index cell, std::vector<Index>& points) override {
    cpu::count_points(bits_[layer], cell, points);
  }

  Histograms inner_runs(Index layer) override {
    Histograms histograms;
    histograms.diagonal.add(runs_[layer].diagonal);
    histograms.vertical.add(runs_[layer].vertical);
    histograms.white.add(runs_[layer].white);
    return histograms;
  }

 private:
  const Criteria* criteria_;
  std::vector<BitMatrix> bits_;
  std::vector<RunWorkspace> runs_;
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

Engines make_engines(const EngineNeeds& needs, const Execution& execution) {
  const Tile& region = needs.region;
  Engines engines;
  engines.edge =
      std::min(execution.tile.value_or(default_edge(region, execution.device)), kLongestEdge);
  const Index tiles =
      ceil_div(region.rows.size(), engines.edge) * ceil_div(region.columns.size(), engines.edge);
  for (Index i = 0; i < std::clamp<Index>(tiles, 1, execution.device.threads); ++i) {
    engines.workers.push_back(std::make_unique<Engine>(needs, engines.edge));
  }
  return engines;
}

}  // namespace quadrat::rqa::cpu

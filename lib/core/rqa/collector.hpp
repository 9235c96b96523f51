#pragma once

#include "core/base/noncopyable.hpp"
#include "core/rqa/engine.hpp"

namespace quadrat::rqa {

/// Takes what it wants from each tile of the matrix, once an engine has filled it.
class Collector : Noncopyable {
 public:
  virtual ~Collector() = default;

  /// Workers call this side by side, each for its own tile.
  virtual void collect(int /*worker*/, TileEngine& /*engine*/) {}
  /// The same worker then calls this, one tile at a time and in reading order.
  virtual void join(int worker, TileEngine& engine, const Tile& tile) = 0;
};

/// Joins the runs that cross the borders of tiles. The engines count those inside.
class LineCollector final : public Collector {
 public:
  LineCollector(PartialLines& lines, Index theiler, Index workers)
      : lines_(lines), theiler_(theiler), borders_(workers) {}

  void collect(int worker, TileEngine& engine) override {
    engine.find_runs(theiler_, borders_[worker]);
  }
  void join(int worker, TileEngine& /*engine*/, const Tile& tile) override {
    lines_.join(tile, borders_[worker]);
  }

 private:
  PartialLines& lines_;
  Index theiler_;
  std::vector<TileBorder> borders_;
};

class ImageCollector final : public Collector {
 public:
  ImageCollector(DensityImage& image, Index workers) : image_(image), points_(workers) {}

  void collect(int worker, TileEngine& engine) override {
    engine.count_points(image_.cell, points_[worker]);
  }
  void join(int worker, TileEngine& /*engine*/, const Tile& tile) override {
    image_.add(tile, points_[worker]);
  }

 private:
  DensityImage& image_;
  std::vector<std::vector<Index>> points_;
};

class CellCollector final : public Collector {
 public:
  explicit CellCollector(BitMatrix& cells) : cells_(cells) {}

  void join(int /*worker*/, TileEngine& engine, const Tile& /*tile*/) override {
    cells_.copy_overlap(engine.bits());
  }

 private:
  BitMatrix& cells_;
};

}  // namespace quadrat::rqa

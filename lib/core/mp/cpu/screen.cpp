#include "core/mp/screen.hpp"

#include <atomic>
#include <cmath>

#include "core/base/threads.hpp"
#include "core/mp/cpu/kernels.hpp"

namespace quadrat::mp::cpu {
namespace {

PackedFeatures packed(const Cores::Features& features) {
  const auto bits = [&](std::size_t k) {
    return static_cast<std::uint32_t>(std::lrint(features[k] * kFeatureUnit));
  };
  PackedFeatures pairs;
  for (std::size_t k = 0; k < pairs.size(); ++k)
    pairs[k] = static_cast<std::int32_t>((bits(2 * k) & 0xffff) | (bits(2 * k + 1) << 16));
  return pairs;
}

class ThreadScreen final : public Screen {
 public:
  ThreadScreen(const FloatSide& rows, const FloatSide& columns, int threads, Progress& progress)
      : rows_(rows), columns_(columns), threads_(threads), progress_(&progress) {}

  [[nodiscard]] Properties properties() const override {
    const auto window = static_cast<double>(rows_.windows.length);
    return {.first_diagonals = 2048,
            .growth = 4,
            .strip_diagonals = 4096,
            .tile_columns = kTileColumns,
            .tile_blocks = 4096,
            .start = 200 + window / 2,
            .product = 6,
            .run_start = 100 + 0.7 * window,
            .run_cell = 5,
            .float64 = 2,
            .rival = 1000 + 2 * window};
  }

  std::vector<Index> compute(std::span<const Job<Strip>> strips, bool are_transposed) override {
    return take_each(strips, are_transposed, screen_strip);
  }

  void choose(const PrunedBlocks& blocks) override {
    blocks_ = &blocks;
    const Cores& cores = *rows_.cores;
    row_features_.resize(blocks.rows.size());
    for_each_range(std::ssize(blocks.rows), threads_, [&](Range part) {
      for (Index k = part.begin; k < part.end; ++k)
        row_features_[k] = packed(cores.features[blocks.rows[k]]);
    });
  }

  std::vector<Index> prune(std::span<const Job<PrunedTile>> tiles) override {
    return take_each(tiles, false, [&](const PrunedTile& tile, Offers& offers) {
      survivors_ += rows_.cores->shape.run * prune_tile(tile, *blocks_, row_features_, offers);
    });
  }

  [[nodiscard]] Index survivors() const override { return survivors_; }

 private:
  template <class Work>
  std::vector<Index> take_each(std::span<const Job<Work>> pieces, bool are_transposed,
                               const auto& kernel) {
    std::vector<Index> given_up(pieces.size(), -1);
    for_each_item(std::ssize(pieces), threads_, [&](int, Index number) {
      // NOLINTNEXTLINE(misc-const-correctness): the kernel changes it
      Offers offers(are_transposed ? columns_ : rows_, are_transposed ? rows_ : columns_,
                    pieces[number].rivals);
      kernel(pieces[number].work, offers);
      offers.publish();
      if (offers.are_too_many()) given_up[number] = number;
      progress_->advance(pieces[number].cells);
    });
    std::erase(given_up, -1);
    return given_up;
  }

  FloatSide rows_;
  FloatSide columns_;
  int threads_;
  Progress* progress_;
  const PrunedBlocks* blocks_ = nullptr;
  std::vector<PackedFeatures> row_features_;
  std::atomic<Index> survivors_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_screen(const FloatSide& rows, const FloatSide& columns, int threads,
                                    Progress& progress) {
  return std::make_unique<ThreadScreen>(rows, columns, threads, progress);
}

}  // namespace quadrat::mp::cpu

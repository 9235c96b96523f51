#include "core/rqa/designs/designs.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "core/base/threads.hpp"
#include "core/device/context.hpp"
#include "core/device/opencl.hpp"

namespace quadrat::rqa::designs {
namespace {

constexpr Index kDefaultEdge = 20'000;
/// A kernel counts a tile's cells in 32 bits.
constexpr Index kMaxEdge = 32'768;

/// The open run of each column, and of each diagonal with its mirror image.
class CarryOver {
 public:
  explicit CarryOver(Index vectors)
      : lines({vectors, vectors}, 0), columns_(vectors), diagonals_(vectors) {}

  [[nodiscard]] Carry into(const Tile& tile) const {
    Carry carry{{columns_.begin() + tile.columns.begin, columns_.begin() + tile.columns.end},
                std::vector<Carry::Diagonal>(tile.rows.size())};
    for (Index row = first_row(tile); row < tile.rows.size(); ++row)
      carry.diagonals[row].length = diagonals_[offset_of(tile, row)];
    return carry;
  }

  void take(const Tile& tile, const Carry& carry) {
    std::ranges::copy(carry.columns, columns_.begin() + tile.columns.begin);
    const std::scoped_lock lock(mutex_);
    for (Index row = first_row(tile); row < tile.rows.size(); ++row) {
      diagonals_[offset_of(tile, row)] = carry.diagonals[row].length;
      // In a sparse matrix nothing visits the white cell that ends a run.
      if (carry.diagonals[row].end < std::min(tile.rows.size() - row, tile.columns.size()))
        close_diagonal(offset_of(tile, row));
    }
  }

  void close_all() {
    for (const Index run : columns_)
      (run > 0 ? lines.closed.vertical : lines.closed.white).add(std::abs(run));
    for (Index offset = 0; offset < std::ssize(diagonals_); ++offset) close_diagonal(offset);
  }

  PartialLines lines;

 private:
  static Index first_row(const Tile& tile) { return tile.columns.begin < tile.rows.begin ? 1 : 0; }
  static Index offset_of(const Tile& tile, Index row) {
    return std::abs(tile.columns.begin - tile.rows.begin - row);
  }

  void close_diagonal(Index offset) {
    if (const Index length = std::exchange(diagonals_[offset], 0); length > 0)
      (offset == 0 ? lines.closed_on_main : lines.closed.diagonal).add(length);
  }

  std::vector<std::int32_t> columns_;
  std::vector<std::int32_t> diagonals_;
  std::mutex mutex_;
};

struct Worker {
  std::unique_ptr<Operators> operators;
  Tuner tuner;
  Record seconds = Record::object();
  Index tiles = 0;
};

}  // namespace

PartialLines run_wavefront(const AnyComparison& comparison, Index vectors,
                           const Parameters& parameters, Context& context) {
  const std::vector<Flavour> flavours = flavours_of(parameters);
  Index edge = std::min(parameters.tile.value_or(kDefaultEdge), kMaxEdge);
  std::vector<Worker> workers;
  for (OpenClDevice* device : chosen_devices(parameters, context.device)) {
    const Index cell_bytes = flavours[0].form == Form::sparse ? sizeof(cl_int) : 1;
    edge = std::min(edge,
                    static_cast<Index>(std::sqrt(device->largest_buffer_bytes() / cell_bytes)) - 1);
    workers.push_back({make_operators(*device, comparison, vectors, parameters.theiler),
                       Tuner(std::ssize(flavours), parameters.strategy.value_or(Strategy::random),
                             parameters.strategy_seed + workers.size())});
    // A tuner's flavours are built when it first chooses them, as in the thesis.
    if (!parameters.strategy) workers.back().operators->prepare(flavours[0]);
  }

  context.phases.enter("compute");
  CarryOver carry_over(vectors);
  Progress progress(context, vectors * vectors);
  const Index side = ceil_div(vectors, edge);
  const auto cells_of = [&](Index number) {
    return overlap({0, vectors}, {number * edge, (number + 1) * edge});
  };
  for (Index level = 0; level < 2 * side - 1; ++level) {
    const Range rows = overlap({0, side}, {level - side + 1, level + 1});
    for_each_item(rows.size(), static_cast<int>(workers.size()), [&](int number, Index place) {
      Worker& worker = workers[number];
      const Tile tile{cells_of(rows.begin + place), cells_of(level - rows.begin - place)};
      Carry carry = carry_over.into(tile);
      const Index choice = worker.tuner.choose();
      const Record seconds = worker.operators->run(flavours[choice], tile, carry);
      carry_over.take(tile, carry);
      double sum = 0;
      for (const double part : seconds) sum += part;
      worker.tuner.report(choice, sum / static_cast<double>(tile.cells()));
      add_numbers(worker.seconds, seconds);
      ++worker.tiles;
      progress.advance(tile.cells());
    });
  }
  carry_over.close_all();
  for (const Worker& worker : workers) {
    worker.operators->collect(carry_over.lines);
    add_numbers(context.statistics, worker.seconds);
  }
  context.statistics["devices_used"] =
      std::ranges::count_if(workers, [](const Worker& worker) { return worker.tiles > 0; });
  if (parameters.strategy)
    context.statistics["best_flavour"] =
        describe(flavours[std::ranges::max_element(workers, {}, &Worker::tiles)->tuner.best()]);
  return std::move(carry_over.lines);
}

}  // namespace quadrat::rqa::designs

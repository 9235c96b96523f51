#include "core/dtw/reference.hpp"

#include <algorithm>
#include "core/base/numbers.hpp"
#include "core/base/threads.hpp"
#include "core/dtw/envelope.hpp"

namespace quadrat::dtw::reference {
namespace {

/// The least cost from cell (0, 0) to the far edges of a square. Walks the values from `a` and `b`.
template <class Iterator>
double cost_out_of_square(const Iterator& a, const Iterator& b, Index edge) {
  std::vector<std::vector<double>> costs(edge + 1, std::vector(edge + 1, kInfinity));
  costs[0][0] = 0;
  double least = kInfinity;
  for (Index i = 1; i <= edge; ++i) {
    for (Index j = 1; j <= edge; ++j) {
      costs[i][j] = square(a[i - 1] - b[j - 1]) +
                    std::min({costs[i - 1][j - 1], costs[i - 1][j], costs[i][j - 1]});
      if (i == edge || j == edge) least = std::min(least, costs[i][j]);
    }
  }
  return least;
}

class PlainEngine final : public Engine {
 public:
  explicit PlainEngine(std::span<const Query> queries) : queries_(queries) {}

  void search(const Block& all, MatchCollector& matches, PruningCounts& pruning) override {
    for (const Query& query : queries_) {
      const Block block = all.for_query(query);
      for (Index i = 0; i < block.windows.size(); ++i) {
        const std::span window = query.window_at(block.samples, i);
        if (has_gap(window)) {
          ++pruning.skipped;
          continue;
        }
        ++pruning.completed;
        matches.offer({query.distance_of(cost(query, query.values_of(window))),
                       block.windows.begin + i, query.number});
      }
    }
  }

 private:
  std::span<const Query> queries_;
};

/// Returns the least cost of a path to each cell in the band of a row, given those of the row
/// above.
std::vector<double> next_row(const Query& query, Index row, std::span<const double> values,
                             std::span<const double> above) {
  check_cancellation();
  const Index first_above = query.band_of(row - 1).begin;
  const auto from_above = [&](Index column) {
    const Index place = column - first_above;
    return place >= 0 && place < std::ssize(above) ? above[place] : kInfinity;
  };
  const Range columns = query.band_of(row);
  std::vector<double> costs(columns.size());
  double left = row == 0 ? 0 : kInfinity;
  for (Index column = columns.begin; column < columns.end; ++column) {
    double cell = 0;
    for (Index first = 0; first < std::ssize(values); first += query.size())
      cell += square(values[first + row] - query.values[first + column]);
    left = cell + std::min({from_above(column - 1), from_above(column), left});
    costs[column - columns.begin] = left;
  }
  return costs;
}

}  // namespace

double cost(const Query& query, std::span<const double> values) {
  std::vector<double> costs;
  for (Index row = 0; row < query.size(); ++row) costs = next_row(query, row, values, costs);
  return costs.back();
}

double corner_bound(const Query& query, std::span<const double> values, Index corner) {
  const std::span pattern(query.values);
  return cost_out_of_square(values.begin(), pattern.begin(), corner) +
         cost_out_of_square(values.rbegin(), pattern.rbegin(), corner);
}

double envelope_bound(const Query& query, std::span<const double> values) {
  double sum = 0;
  for (Index i = 0; i < std::ssize(values); ++i)
    sum += cost_outside(values[i], query.lower[i], query.upper[i]);
  return sum;
}

std::unique_ptr<Engine> make_engine(std::span<const Query> queries) {
  return std::make_unique<PlainEngine>(queries);
}

}  // namespace quadrat::dtw::reference

#include "core/dtw/result.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/dtw/reference.hpp"

namespace quadrat::dtw {
namespace {

/// The costs of the paths to all cells, asked for from the last row backwards. The whole band of a
/// long query would take gigabytes, so only some rows are kept and the others computed again.
class Costs {
 public:
  Costs(const Query& query, std::span<const double> values) : query_(query), values_(values) {
    const auto spacing = static_cast<Index>(std::sqrt(query.size()));
    std::vector<double> costs;
    for (Index row = 0; row < query.size(); ++row) {
      costs = reference::next_row(query, row, values[row], costs);
      if (row % spacing == 0) rows_[row] = costs;
    }
  }

  double at(Index row, Index column) {
    const Range columns = query_.band_of(row);
    if (row < 0 || column < columns.begin || column >= columns.end) return kInfinity;
    rows_.erase(rows_.upper_bound(row + 1), rows_.end());
    for (Index known = std::prev(rows_.upper_bound(row))->first; known < row; ++known)
      rows_[known + 1] = reference::next_row(query_, known + 1, values_[known + 1], rows_[known]);
    return rows_[row][column - columns.begin];
  }

 private:
  const Query& query_;
  std::span<const double> values_;
  std::map<Index, std::vector<double>> rows_;
};

}  // namespace

std::vector<Index> warping_path(const Query& query, std::span<const double> values) {
  Costs costs(query, values);
  Index row = query.size() - 1;
  Index column = row;
  std::vector<Index> path{column, row};
  while (row + column > 0) {
    const double left = costs.at(row, column - 1);
    const double above = costs.at(row - 1, column);
    if (costs.at(row - 1, column - 1) <= std::min(left, above) && row > 0 && column > 0) {
      --row;
      --column;
    } else {
      --(above <= left && row > 0 ? row : column);
    }
    path.insert(path.end(), {column, row});
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace quadrat::dtw

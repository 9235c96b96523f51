#pragma once

#include <functional>

#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/comparison.hpp"
#include "core/rqa/partial_lines.hpp"

/// The plain implementation: one cell at a time, with no tiles, words or threads. The fast paths
/// must give what this gives.
namespace quadrat::rqa::reference {

/// This says whether a cell recurs. Each refers to what it is made from.
using Cells = std::function<bool(Index row, Index column)>;
Cells cells_of(const Criteria& criteria);
Cells cells_of(const BitMatrix& submatrix);

BitMatrix build_submatrix(const Cells& cells, const Tile& region);

/// In a symmetric matrix it asks only for cells on or above the main diagonal.
PartialLines detect_lines(const Cells& cells, Range band, Shape shape, const Parameters& parameters,
                          const Context& context = {});

/// Each counts the runs inside the band's piece of one track, and returns the outer two.
Ends<Index> walk_column(const Cells& cells, Range band, Shape shape, Index column,
                        Histograms& lines, DensityImage& image);
Ends<Index> walk_diagonal(const Cells& cells, Range band, Shape shape, Index offset,
                          Histogram& lines);

ColumnScan scan_columns(const Cells& cells, Range columns, Shape shape,
                        const Parameters& parameters);

}  // namespace quadrat::rqa::reference

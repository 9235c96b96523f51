#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/base/noncopyable.hpp"
#include "core/base/record.hpp"
#include "core/rqa/comparison.hpp"
#include "core/rqa/designs/flavours.hpp"
#include "core/rqa/partial_lines.hpp"

namespace quadrat::rqa::designs {

/// The runs that enter a tile, and afterwards those that leave it.
struct Carry {
  struct Diagonal {
    std::int32_t length = 0;
    /// The column of the tile after the run's last cell.
    std::int32_t end = 0;
  };

  /// Positive if recurrent.
  std::vector<std::int32_t> columns;
  /// This has, for each row, the run of the diagonal that begins in its first column.
  std::vector<Diagonal> diagonals;
};

/// Runs any flavour's operators on one device, a tile at a time. Every tile scans all its columns,
/// and the diagonals of its lower half: between them, a tile and its mirror image then cover each
/// diagonal once, and have the same work.
class Operators : Noncopyable {
 public:
  virtual ~Operators() = default;

  /// Builds its program, if that has not been done.
  virtual void prepare(const Flavour& flavour) = 0;
  /// Returns the seconds in each operator.
  virtual Record run(const Flavour& flavour, const Tile& tile, Carry& carry) = 0;
  /// Adds the lines that have ended in its tiles.
  virtual void collect(PartialLines& lines) = 0;
};

std::unique_ptr<Operators> make_operators(OpenClDevice& device, const AnyComparison& comparison,
                                          Index vectors, Index theiler);

}  // namespace quadrat::rqa::designs

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/base/noncopyable.hpp"
#include "core/rqa/comparison.hpp"
#include "core/rqa/diagonal_lines.hpp"
#include "core/rqa/distance_counts.hpp"

namespace quadrat::rqa {

/// Goes down the columns of a matrix in groups that are close together in phase space. It compares
/// a group only with its candidates, which are the rows near its bounding box, and takes these in
/// the order of time. So vertical lines follow from the recurrent rows, and a diagonal line is
/// walked from the cell that has no recurrent one before it.
class Sweeper : Noncopyable {
 public:
  /// They are in the time that a cell of a tile takes, on the same device and with the same
  /// vectors.
  struct Costs {
    double column;
    /// A GPU tests every row against the box of every group.
    double cell;
    double candidate;
    double point;
    double vertical_line;
    double diagonal_line;
  };

  /// The criteria must outlive it. The first of them rules out the rows.
  Sweeper(const Criteria& criteria, Shape shape, const Parameters& parameters, Context& context,
          Index group_columns)
      : criteria_(criteria),
        shape_(shape),
        parameters_(parameters),
        context_(context),
        group_columns_(group_columns) {}
  virtual ~Sweeper() = default;

  [[nodiscard]] virtual Costs costs() const = 0;

  /// Finds the vertical and white lines and the points of a rectangle, and the diagonal lines that
  /// begin in it. Returns how many cells it computed.
  virtual Index find_lines(const Tile& area, DiagonalLines& diagonals, PartialLines& lines,
                           Progress& progress) = 0;
  virtual ColumnScan scan_columns(Range columns) = 0;
  /// The threshold of the only criterion must be the end of the interval.
  virtual DistanceCounts count_distances(Key low, Key high) = 0;

  [[nodiscard]] const Criteria& criteria() const { return criteria_; }
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] Index group_columns() const { return group_columns_; }
  /// Returns the columns, group by group. That stays valid until it is asked for others.
  std::span<const std::int32_t> order_of(Range columns);

 private:
  const Criteria& criteria_;
  Shape shape_;
  const Parameters& parameters_;
  Context& context_;
  Index group_columns_;
  Range ordered_columns_;
  std::vector<std::int32_t> order_;
};

namespace cpu {
std::unique_ptr<Sweeper> make_sweeper(const Criteria& criteria, Shape shape,
                                      const Parameters& parameters, Context& context);
}

namespace opencl {
/// Says whether the device's kernels can hold such vectors, and the matrix repays building them.
bool sweeps(const Criteria& criteria, Shape shape, const Parameters& parameters,
            const Device& device);
std::unique_ptr<Sweeper> make_sweeper(const Criteria& criteria, Shape shape,
                                      const Parameters& parameters, Context& context);

/// Returns for each column the distance that has this rank in it. A few may be kUnknownKey.
std::vector<Key> rank_in_columns(const Criteria& criteria, Shape shape, Index rank,
                                 const Parameters& parameters, Context& context);
}  // namespace opencl

/// Returns the sweeper of the device that the context has chosen, or else that of the CPU.
std::unique_ptr<Sweeper> make_sweeper(const Criteria& criteria, Shape shape,
                                      const Parameters& parameters, Context& context);

}  // namespace quadrat::rqa

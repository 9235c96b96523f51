#pragma once

#include "core/base/array.hpp"
#include "core/rqa/problem.hpp"

/// Sliding windows are squares along the main diagonal, each analysed as a matrix of its own.
namespace quadrat::rqa {

/// Returns the measures of a window in which nothing can be measured. They have the names in their
/// order, and show which are whole numbers.
Record blank_window(const Matrix& matrix);
Index window_count(const Matrix& matrix);

/// Measures a shard's share of the windows, on the device that the context has chosen already.
Arrays measure_windows(const Trajectories& vectors, const Matrix& matrix, Shard shard,
                       Context& context);

/// Turns the starts of all the windows into rows of the series, and returns the means of the
/// measures.
Record summarise_windows(const Matrix& matrix, const Timelines& times, Arrays& windows);

/// Tells where the windows start among the rows of the series. One that starts within a jump in
/// time lies between two rows.
class WindowStarts {
 public:
  WindowStarts(const Matrix& matrix, const Timelines& times);

  double operator()(Index number) const;

  const Timeline& time;

 private:
  Index step_;
  /// These are the places of the rows that were put into each jump.
  std::vector<Range> places_;
};

}  // namespace quadrat::rqa

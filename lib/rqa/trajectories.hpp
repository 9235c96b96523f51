#pragma once

#include <vector>

#include "rqa/embedding.hpp"

namespace quadrat::rqa {

/// The vectors of a matrix's rows, and those of its columns.
struct Sides {
  const Embedding& rows;
  const Embedding& columns;
};

/// What a rate or a number of neighbours comes to. A radius could not say it: squaring would round.
struct Thresholds {
  /// Of a Comparison, one for all columns or one for each.
  std::vector<double> values;
  /// For the samples times 2 to this power.
  int exponent = 0;
  /// As MatrixParameters::radius.
  double radius = 0;
};

/// All the vectors of an analysis.
struct Trajectories {
  /// Of the matrix, or of the two whose common points make a joint one.
  [[nodiscard]] std::vector<Sides> factors() const;
  /// Those of a square on the main diagonal.
  [[nodiscard]] Trajectories slice(Range vectors) const;

  Embedding first;
  Pairing pairing = Pairing::none;
  Embedding second;

  /// For each factor, if the neighbourhood is a rate or a number of neighbours. They are absent if
  /// each sliding window is to get its own.
  std::vector<Thresholds> thresholds;
  Neighbourhood fitted;
  bool is_transposed = false;
};

/// Of its samples.
std::string digest_of(const Embedding& embedding);

/// Refuses a second series that does not go with the first. `name` is the second's.
Trajectories paired(Embedding first, Pairing pairing, Embedding second, const std::string& name);

/// Lets the second series of a cross recurrence make the rows, unless it does already.
Trajectories transposed(Trajectories vectors);

/// Fills in the defaults, and turns a share of the diameter into a radius.
MatrixParameters matrix_parameters(const Trajectories& vectors, const Neighbourhood& neighbourhood);

/// The denominator of RR. Cells of a vector with a missing value do not count; null stands for
/// vectors that have none.
Index counted_cells(Shape shape, const LineParameters& lines, const Trajectories* vectors);

}  // namespace quadrat::rqa

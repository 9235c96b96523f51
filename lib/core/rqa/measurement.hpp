#pragma once

#include "core/base/array.hpp"
#include "core/rqa/problem.hpp"

/// These take all the measures that the parameters ask for, of the whole matrix, of a sliding
/// window or of a surrogate.
namespace quadrat::rqa {

struct Measurement {
  Record measures = Record::object();
  /// These have a value for each node or each lag.
  Arrays arrays;
};

/// Returns the measures of a matrix in which nothing can be measured. They have the names in their
/// order, and show which are whole numbers.
Record blank_measures(const Parameters& parameters);

/// Takes the measures that do not follow from lines: those of the network and the diagonal profile.
Measurement further_measures(const Trajectories& vectors, const Matrix& matrix, Context& context);

/// Measures vectors as a matrix of their own, with the parameters of another. If those have no
/// radius it fits one, and returns nothing if there are too few whole vectors for that. `start`
/// gives the bootstrap of each window its own random numbers.
Measurement measure_afresh(Trajectories vectors, Matrix matrix, Index start, Context& context);

}  // namespace quadrat::rqa

#pragma once

#include "core/rqa/trajectories.hpp"

namespace quadrat::rqa {

/// Describes a recurrence matrix, and what to collect from it, without the vectors.
struct Matrix {
  /// Reads what describe() has written.
  static Matrix from(const Record& described);
  /// Returns the parameters of a file that has been through these stages.
  [[nodiscard]] Record describe(Stages stages = kAllStages) const;

  [[nodiscard]] Shape shape() const {
    const bool is_cross = pairing == Pairing::cross;
    return {vectors, is_cross ? second_vectors : vectors, !is_cross && !parameters.neighbours};
  }
  [[nodiscard]] double radius_of(std::size_t factor) const {
    return (factor == 0 ? parameters.radius : parameters.joint_radius).value_or(0);
  }

  /// The defaults are filled in. With a number of neighbours the radius is the median over the
  /// columns. It is absent if each sliding window has its own.
  Parameters parameters;
  Index vectors = 0;
  Index columns = 1;
  /// This counts the vectors of both series that touch a missing value.
  Index skipped = 0;
  Pairing pairing = Pairing::none;
  Index second_vectors = 0;
  bool is_transposed = false;
  /// These are the digests of the samples.
  std::string series;
  std::string second_series;
};

struct Problem {
  /// Refuses parameters that do not go together, or with those that went into the vectors.
  Problem(Trajectories embedded, const Parameters& given, const Context& context = {});

  Trajectories vectors;
  Matrix matrix;
};

/// Returns a matrix that has been stored, with the lines that `given` asks for.
Matrix with_lines(Matrix stored, const Parameters& given);

}  // namespace quadrat::rqa

#pragma once

#include <optional>

#include "core/rqa/problem.hpp"
#include "core/rqa/twins.hpp"
#include "core/series/surrogates.hpp"

namespace quadrat::rqa {

/// Makes the vectors of each surrogate. It replaces the only series, or the one of --cross or
/// --joint, so that a test of two series is about the tie between them.
class Surrogates {
 public:
  /// Each thread keeps one, so that it plans its Fourier transforms once.
  using Workspace = std::optional<FourierSurrogates>;

  /// Refuses a series that the method cannot take.
  Surrogates(const Problem& problem, Context& context);

  /// These are the parameters with which to measure a surrogate.
  [[nodiscard]] const Matrix& matrix() const { return matrix_; }
  /// Returns the vectors that the surrogates stand for. They are fewer than the problem's if the
  /// ends of a single series had to be matched.
  [[nodiscard]] const Trajectories& original() const { return original_; }
  [[nodiscard]] Index first_row() const { return first_row_; }
  [[nodiscard]] Trajectories make(Index number, Workspace& workspace) const;

 private:
  void match_ends(const Context& context);
  void find_twins(Context& context);

  Matrix matrix_;
  Trajectories original_;
  Embedding Trajectories::* replaced_;
  Index first_row_ = 0;
  /// The Fourier methods transform these rows of the original.
  Range transformed_;
  std::optional<Twins> twins_;
};

}  // namespace quadrat::rqa

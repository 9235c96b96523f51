#pragma once

#include <vector>

#include "core/device/context.hpp"
#include "core/rqa/embedding.hpp"
#include "core/rqa/tiling.hpp"

namespace quadrat::rqa {

/// The vectors of a matrix's rows, and those of its columns.
struct Sides {
  const Embedding& rows;
  const Embedding& columns;
};

/// Holds what a rate or a number of neighbours comes to. A radius could not say it: squaring would
/// round.
struct Thresholds {
  /// Of a Comparison, one for all columns or one for each.
  std::vector<double> values;
  /// They hold for the samples times 2 to this power.
  int exponent = 0;
  /// This is the radius that the result reports.
  double radius = 0;
};

struct Data {
  TableView series;
  /// At most one of these two may be given.
  std::optional<TableView> cross;
  std::optional<TableView> joint;
};

/// These are all the vectors of an analysis.
struct Trajectories {
  /// Returns the sides of the matrix, or of the two whose common points make a joint one.
  [[nodiscard]] std::vector<Sides> factors() const;
  /// Say, for each row and each column, whether it is without missing values in all factors.
  [[nodiscard]] std::vector<bool> whole_rows() const;
  [[nodiscard]] std::vector<bool> whole_columns() const;
  /// Returns the vectors of a square on the main diagonal.
  [[nodiscard]] Trajectories slice(Range vectors) const;

  Embedding first;
  Pairing pairing = Pairing::none;
  Embedding second;
  /// Each factor has these once a rate or a number of neighbours has been fitted.
  std::vector<Thresholds> thresholds;
  /// These are the parameters that have gone into the vectors and the thresholds, as files store
  /// them.
  Record parameters = Record::object();
  /// The series of --cross makes the rows, and is then the first.
  bool is_transposed = false;
};

/// Prepares and embeds the series. Unless sliding windows are to find their own, it also fits the
/// radii for a rate or a number of neighbours.
Trajectories embed(const Data& data, const Parameters& given, Context& context);

/// Refuses a second series that does not go with the first. `name` is the second's.
Trajectories paired(Embedding first, Pairing pairing, Embedding second, const std::string& name);
/// Lets the second series of a cross recurrence make the rows, unless it does already.
Trajectories transposed(Trajectories vectors);

/// Returns the denominator of RR. Cells of a vector with a missing value do not count; null stands
/// for vectors that have none.
Index counted_cells(Shape shape, const Parameters& lines, const Trajectories* vectors);

}  // namespace quadrat::rqa

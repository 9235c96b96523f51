#pragma once

#include "core/base/index.hpp"

namespace quadrat {

/// An estimate of the cost needs only this much of the data, so it can be made before reading any.
struct DataSize {
  Index rows = 0;
  Index columns = 1;
  /// These are the rows of the second series, or 0 if there is none.
  Index second_rows = 0;
  /// The second series makes a joint recurrence, and not the columns of the matrix.
  bool is_joint = false;
};

/// A rough estimate, by which a device is chosen, an audit is planned and jobs are sized.
struct Cost {
  /// This is the time on one core.
  double seconds = 0;
  /// This is the time of the plain implementation.
  double reference_seconds = 0;
  double bytes = 0;
};

}  // namespace quadrat

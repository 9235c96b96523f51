#pragma once

#include "core/base/cost.hpp"
#include "core/rqa/result.hpp"

namespace quadrat::rqa {

/// Quantifies the recurrences of a series, as a whole or in sliding windows.
Result analyse(const Data& data, const Parameters& parameters, Context& context);
/// Does the same for vectors that are embedded already. `times` are those of their series.
Result analyse(const Problem& problem, const Timelines& times, Context& context);

/// A shard is a band of the matrix, or a share of the sliding windows.
PartialResult compute(const Problem& problem, Shard shard, Context& context);

Cost estimate(DataSize size, const Parameters& parameters);
Cost estimate(const Matrix& matrix);

}  // namespace quadrat::rqa

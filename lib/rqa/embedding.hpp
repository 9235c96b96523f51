#pragma once

#include <string>
#include <vector>

#include "io/table.hpp"
#include "rqa/parameters.hpp"

namespace quadrat::rqa {

/// Time-delay vectors. They overlap, so only the samples are kept, row by row. Vector i has, for
/// each column in turn, the samples of rows i, i + delay and so on. NaN marks a missing one.
struct Embedding {
  [[nodiscard]] Index length() const { return std::ssize(samples) / columns; }
  [[nodiscard]] Index vectors() const { return length() - delays.reach(); }
  /// For each vector, whether it has no missing sample.
  [[nodiscard]] std::vector<bool> whole_vectors() const;
  [[nodiscard]] Index count_whole() const;
  [[nodiscard]] Embedding slice(Range kept_vectors) const;

  std::vector<double> samples;
  Delays delays;
  Index columns = 1;
};

/// Refuses a table that is too short, or has gaps of which nothing is said. `name` is for messages.
Embedding embed(Table series, Delays delays, const std::string& name,
                const Preparation& preparation = {});

/// Puts in the rows that jumps in time have left out, and then prepares the values. It refuses
/// missing ones if nothing is said of them.
Table prepared(Table series, Index rows_at_step_back, const std::string& name,
               const Preparation& preparation);

/// The two series of a joint recurrence have the same rows, so the jumps of one are those of both.
void share_jumps(Table& one, Table& other);

/// The diagonal of the bounding box of both sets of vectors.
double diameter(const Embedding& one, const Embedding& other, Metric metric);

}  // namespace quadrat::rqa

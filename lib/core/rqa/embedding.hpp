#pragma once

#include <string>
#include <vector>

#include "core/rqa/parameters.hpp"
#include "core/series/table.hpp"

namespace quadrat::rqa {

struct Delays {
  Index dimension = 1;
  Index delay = 1;

  /// Returns how many samples a vector reaches beyond its first.
  [[nodiscard]] Index reach() const { return (dimension - 1) * delay; }
  /// So many rows of missing values keep every vector from spanning a step backwards in time.
  [[nodiscard]] Index rows_at_step_back() const { return dimension > 1 ? delay : 1; }

  bool operator==(const Delays&) const = default;
};

/// This is what is done to a series before it is embedded.
struct Preparation {
  Missing missing = Missing::refuse;
  bool normalise = false;
};

/// Time-delay vectors. They overlap, so only the samples are kept, row by row. Vector i has, for
/// each column in turn, the samples of rows i, i + delay and so on. NaN marks a missing one.
struct Embedding {
  [[nodiscard]] Index length() const { return std::ssize(samples) / columns; }
  [[nodiscard]] Index vectors() const { return length() - delays.reach(); }
  /// Says, for each vector, whether it has no missing sample.
  [[nodiscard]] std::vector<bool> whole_vectors() const;
  [[nodiscard]] Index count_whole() const;
  [[nodiscard]] Embedding slice(Range kept_vectors) const;

  std::vector<double> samples;
  Delays delays;
  Index columns = 1;
  /// Identifies the samples in files. The core only passes it on.
  std::string digest;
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

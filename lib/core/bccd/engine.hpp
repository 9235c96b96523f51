#pragma once

#include <span>

#include "core/base/record.hpp"
#include "core/bccd/statement.hpp"

namespace quadrat::bccd {

/// One way to score sets of variables, as one thread uses it for batch after batch.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// For each set in turn, the probability of each of tables_for(size).statements. They stay valid
  /// until the next call.
  virtual std::span<const double> score(int size, std::span<const VariableSet> sets) = 0;

  /// Returns what it has timed, as numbers that add up over engines.
  [[nodiscard]] virtual Record statistics() const { return Record::object(); }
};

}  // namespace quadrat::bccd

#pragma once

#include <memory>
#include <span>

#include "core/base/noncopyable.hpp"
#include "core/base/record.hpp"
#include "core/bccd/designs/bayes_factors.hpp"
#include "core/bccd/statement.hpp"
#include "core/device/device.hpp"

namespace quadrat::bccd {

/// One way to score sets of variables, as one thread uses it for batch after batch.
class Engine : Noncopyable {
 public:
  virtual ~Engine() = default;

  /// For each set in turn, the probability of each of tables_for(size).statements. They stay valid
  /// until the next call.
  virtual std::span<const double> score(int size, std::span<const VariableSet> sets) = 0;

  /// Returns what it has timed, as numbers that add up over engines.
  [[nodiscard]] virtual Record statistics() const { return Record::object(); }
};

namespace cpu {
/// Walks the tree of classes with a set in each lane of a vector.
std::unique_ptr<Engine> make_engine(const Bge& bge, const BayesFactors& factors);
}  // namespace cpu

namespace opencl {
/// Walks the tree of classes with a work-item for each set.
std::unique_ptr<Engine> make_engine(const Bge& bge, const BayesFactors& factors,
                                    const Device& device);
}  // namespace opencl

}  // namespace quadrat::bccd

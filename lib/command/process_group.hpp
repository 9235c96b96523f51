#pragma once

#include "core/base/noncopyable.hpp"

namespace quadrat {

/// The processes that run a command together. This one stands for a process on its own.
class ProcessGroup : Noncopyable {
 public:
  virtual ~ProcessGroup() = default;

  [[nodiscard]] virtual bool is_alone() const { return true; }
  /// The leader alone prints and writes.
  [[nodiscard]] virtual bool is_leader() const { return true; }
  /// The leader's value, for all.
  [[nodiscard]] virtual bool broadcast(bool decision) const { return decision; }
  /// Called on a failure, before its message is printed.
  virtual void before_error_message() const {}
  /// Ends the others.
  virtual void abort(int /*status*/) const {}
};

}  // namespace quadrat

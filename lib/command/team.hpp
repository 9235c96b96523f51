#pragma once

namespace quadrat {

/// The processes that run a command together. This one stands for a process on its own.
class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  virtual ~Team() = default;

  [[nodiscard]] virtual bool is_alone() const { return true; }
  /// The leader alone prints and writes.
  [[nodiscard]] virtual bool leads() const { return true; }
  /// The leader's value, for all.
  [[nodiscard]] virtual bool follow(bool decision) const { return decision; }
  /// Called on a failure, before its message is printed.
  virtual void before_complaining() const {}
  /// Ends the others.
  virtual void abort(int /*status*/) const {}
};

}  // namespace quadrat

#pragma once

#include <chrono>
#include <map>
#include <string>

namespace quadrat {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// Wall-clock time by phase. A phase lasts until the next begins, so the phases add up to the
/// whole.
class Phases {
 public:
  void enter(const std::string& phase) {
    const double now = watch_.seconds();
    seconds_[current_] += now - entered_;
    current_ = phase;
    entered_ = now;
  }

  /// Sets the time of a phase that was measured elsewhere, such as on other ranks.
  void replace(const std::string& phase, double seconds) {
    enter(current_);
    seconds_[phase] = seconds;
  }

  /// The seconds so far of each phase, and of the whole as "total".
  [[nodiscard]] std::map<std::string, double> seconds() const {
    const double now = watch_.seconds();
    std::map<std::string, double> all = seconds_;
    all[current_] += now - entered_;
    all["total"] = now;
    return all;
  }

 private:
  Stopwatch watch_;
  std::map<std::string, double> seconds_;
  std::string current_ = "read";
  double entered_ = 0;
};

}  // namespace quadrat

#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/index.hpp"
#include "core/base/noncopyable.hpp"

/// These print what a tool says on standard error.
namespace quadrat {

/// Runs a program's work. An exception becomes one line on standard error, and the status is 0
/// when done, 2 for bad usage or input, and 1 for anything else.
int exit_status_of(std::string_view program, const std::function<void()>& work);

/// Prints one line on standard error. For what a user should know although the work goes on.
void note(std::string_view message);

/// While it lives, it keeps the notes of its thread for a result, and may keep them from being
/// printed.
class Notes : Noncopyable {
 public:
  explicit Notes(bool prints);
  ~Notes();

  /// Any thread may call these two.
  void add(std::string_view message);
  [[nodiscard]] std::vector<std::string> lines() const;

 private:
  bool prints_;
  Notes* outer_;
  mutable std::mutex mutex_;
  std::vector<std::string> lines_;
};

/// The text with control characters replaced, so that it stays on one line of a terminal.
std::string one_line(std::string_view text);

/// Returns a sink for progress. It shows the share done and the time left on standard error, if
/// that is a terminal and the work takes long enough to wait for.
std::function<void(Index done, Index total)> progress_meter();

}  // namespace quadrat

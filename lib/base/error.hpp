#pragma once

#include <fmt/format.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace quadrat {

/// A failure that is not the user's doing, such as a full disk. Ends a tool with status 1.
/// The message is one line: the file, the place, the cause, and what to do.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Bad usage or bad input. Ends a tool with status 2.
class InputError : public Error {
 public:
  using Error::Error;
};

/// An OpenCL device cannot do the work, though the CPU may.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// Calls `action`, and puts the name of a file before the message of any InputError.
template <class Action>
auto blaming(std::string_view name, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}: {}", name, error.what());
  }
}

/// Runs a program's work. An exception becomes one line on standard error, and the status is 0
/// when done, 2 for bad usage or input, and 1 for anything else.
int exit_status_of(std::string_view program, const std::function<void()>& work);

/// Prints one line on standard error. For what a user should know although the work goes on.
void note(std::string_view message);

/// The text with control characters replaced, so that it stays on one line of a terminal.
std::string one_line(std::string_view text);

}  // namespace quadrat

#pragma once

#include <fmt/format.h>

#include <stdexcept>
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

/// The caller has asked, through its Context, that the work should stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

/// Calls `action`, and puts the name of a file before the message of any InputError.
template <class Action>
auto with_error_context(std::string_view name, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}: {}", name, error.what());
  }
}

}  // namespace quadrat

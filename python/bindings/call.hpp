#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <stop_token>

#include "core/device/context.hpp"

namespace quadrat::python {

/// One thread computes, and another watches it through this and may stop it.
struct Call {
  /// Returns the token that then stops the work.
  const std::stop_token* watch(Context& context) {
    context.stop = stop.get_token();
    context.on_progress = [this](Index done, Index total) {
      share_done = static_cast<double>(done) / static_cast<double>(std::max<Index>(total, 1));
    };
    return &context.stop;
  }

  std::stop_source stop;
  std::atomic<double> share_done = 0;
};

auto without_gil(const auto& work) {
  const nanobind::gil_scoped_release released;
  return work();
}

}  // namespace quadrat::python

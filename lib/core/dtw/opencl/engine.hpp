#pragma once

#include <memory>

#include "core/device/device.hpp"
#include "core/dtw/engine.hpp"
#include "core/dtw/screen.hpp"

namespace quadrat::dtw::opencl {

/// Screens on the device, through a queue of its own, and confirms on the host.
std::unique_ptr<Engine> make_engine(Screen& screen, const Device& device);

}  // namespace quadrat::dtw::opencl

#pragma once

#include <memory>

#include "core/dtw/engine.hpp"
#include "core/dtw/screen.hpp"

namespace quadrat::dtw::cpu {

/// Screens neighbouring windows in the lanes of a vector, for the bounds and the warping alike.
std::unique_ptr<Engine> make_engine(Screen& screen);

}  // namespace quadrat::dtw::cpu

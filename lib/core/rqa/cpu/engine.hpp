#pragma once

#include "core/rqa/comparison.hpp"
#include "core/rqa/engine.hpp"

namespace quadrat::rqa::cpu {

/// One engine per thread.
Engines make_engines(const EngineNeeds& needs, const Parameters& parameters, const Device& device);

}  // namespace quadrat::rqa::cpu

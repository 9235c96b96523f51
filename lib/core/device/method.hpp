#pragma once

#include <functional>
#include <memory>

#include "core/base/index.hpp"

namespace quadrat {

/// Says how a device goes about work that comes in equal pieces: so many threads, each with an
/// engine of its own, take a tile at a time.
template <class Engine>
struct Method {
  Index tile;
  int workers;
  std::function<std::unique_ptr<Engine>()> make_engine;
};

}  // namespace quadrat

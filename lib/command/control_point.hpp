#pragma once

#include "core/base/record.hpp"

namespace quadrat {

/// Times a fixed piece of arithmetic, of about 10 ms, on each core that this process may use, or
/// else on the calling thread. Returns the means of `control_seconds` on the clock and of
/// `control_cpu_seconds`, which differ when something else wants the cores.
Record time_control_point(bool on_each_core);

}  // namespace quadrat

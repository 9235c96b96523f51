#pragma once

#include "audit/examination.hpp"

namespace quadrat::audit {

/// Reads, generates or derives all its values again.
void examine_series(Examination& file);

}  // namespace quadrat::audit

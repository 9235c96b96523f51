#pragma once

#include "audit/audited_file.hpp"

namespace quadrat::audit {

/// Reads, generates or derives all its values again.
void examine_series(AuditedFile& file);

}  // namespace quadrat::audit

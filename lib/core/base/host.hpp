#pragma once

#include <filesystem>
#include <string>

#include "core/base/index.hpp"

namespace quadrat {

std::string host_name();
std::string processor_name();
std::filesystem::path own_executable();
Index peak_memory_bytes();
/// From now on the peak is that of what follows, where the kernel allows it.
void restart_peak_memory();
/// The present moment in ISO 8601.
std::string utc_now();

}  // namespace quadrat

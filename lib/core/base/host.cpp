#include "core/base/host.hpp"

#include <fmt/chrono.h>
#include <sys/utsname.h>

#include <ctime>
#include <fstream>
#include <string_view>

#include "core/base/text.hpp"

namespace quadrat {
namespace {

/// The value of the first line "key: value" in one of the kernel's files, or nothing.
std::string proc_entry(const char* path, std::string_view key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(key)) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return {};
}

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

}  // namespace

std::string host_name() {
  return system_names().nodename;
}

std::string processor_name() {
  static const std::string model = proc_entry("/proc/cpuinfo", "model name");
  return model.empty() ? system_names().machine : model;
}

std::filesystem::path own_executable() {
  return std::filesystem::read_symlink("/proc/self/exe");
}

Index peak_memory_bytes() {
  // getrusage would report the peak of the program that started us, if that was higher.
  const std::string kibibytes = proc_entry("/proc/self/status", "VmHWM");
  return 1024 * parse_integer(kibibytes.substr(0, kibibytes.find(' '))).value_or(0);
}

void restart_peak_memory() {
  std::ofstream("/proc/self/clear_refs") << "5";
}

std::string utc_now() {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
}

}  // namespace quadrat

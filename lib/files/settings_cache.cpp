#include "files/settings_cache.hpp"

#include <cstdlib>
#include <filesystem>

#include "core/base/host.hpp"
#include "files/files.hpp"
#include "files/messages.hpp"
#include "files/sha256.hpp"

namespace quadrat {
namespace {

namespace fs = std::filesystem;

fs::path cache_folder() {
  // NOLINTBEGIN(concurrency-mt-unsafe): nothing sets the environment
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  // NOLINTEND(concurrency-mt-unsafe)
  if (cache != nullptr && *cache != 0) return cache;
  return fs::path(home != nullptr ? home : ".") / ".cache";
}

std::string model_of(const Device& device) {
  if (device.kind == Device::Kind::cpu) return processor_name();
  return device.name + ", " + list_devices(device)[0].description;
}

}  // namespace

std::string settings_path(const Device& device) {
  Sha256 digest;
  digest.add(model_of(device));
  return cache_folder() / "quadrat/tuning" / (digest.finish().substr(0, 16) + ".json");
}

LaunchSettings load_settings(const Device& device) {
  const std::string path = settings_path(device);
  if (std::error_code unreadable; !fs::is_regular_file(path, unreadable)) return {};
  try {
    return Record::parse(read_file(path)).at("settings").get<LaunchSettings>();
  } catch (const std::exception&) {
    note(path + ": cannot be read, so the usual launch settings apply; 'quadrat tune' renews it");
    return {};
  }
}

void save_settings(const Device& device) {
  const fs::path path = settings_path(device);
  if (device.settings.empty()) {
    fs::remove(path);
    return;
  }
  fs::create_directories(path.parent_path());
  write_text_file(path,
                  to_json({{"device", model_of(device)}, {"settings", device.settings}}) + '\n');
}

}  // namespace quadrat

#pragma once

#include <string>

#include "core/device/device.hpp"

/// This is where `quadrat tune` leaves what it has found. There is a file for each model of device
/// and each driver, so the nodes of a cluster can share a home folder.
namespace quadrat {

std::string settings_path(const Device& device);

/// Returns none if the file is absent. A damaged one gets a note.
LaunchSettings load_settings(const Device& device);

/// Removes the file if the device has no settings.
void save_settings(const Device& device);

}  // namespace quadrat

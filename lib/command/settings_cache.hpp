#pragma once

#include <string>

#include "device/device.hpp"

/// Where `quadrat tune` leaves what it has found. There is a file for each model of device and each
/// driver, so the nodes of a cluster can share a home folder.
namespace quadrat {

std::string settings_path(const Device& device);

/// None, if the file is absent. A damaged one gets a note.
KnobSettings load_settings(const Device& device);

/// Removes the file if the device has no settings.
void save_settings(const Device& device);

}  // namespace quadrat

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Formats that have their libraries in Python, where python/quadrat/formats converts them.
namespace quadrat {

/// Returns the converter's name for the format of a file, if it is one of those.
std::optional<std::string> foreign_format(const std::string& path, const std::string& dataset);

/// A WFDB record is its header and the files that this names. Any other file stands alone.
std::vector<std::string> files_of_record(const std::string& path);

/// Calls `read` with a temporary file, and with its form: "text", "frame", or the path of a
/// dataset in HDF5.
void with_converted(
    const std::string& format, const std::string& path, const std::string& dataset,
    const std::function<void(const std::string& file, const std::string& form)>& read);

}  // namespace quadrat

#pragma once

#include <filesystem>
#include <string>

/// These say where the parts of this Quadrat are, in a checkout and in an installation.
namespace quadrat {

struct PythonPackage {
  std::string interpreter;
  std::filesystem::path folder;
};

/// An executable finds it from its own place. Python, when it loads the library, says so itself.
PythonPackage& python_package();

/// Returns the SHA-256 of the program and of the shared libraries that hold its code.
const std::string& executable_digest();

}  // namespace quadrat

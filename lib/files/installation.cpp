#include "files/installation.hpp"

#include <link.h>

#include <cstdlib>
#include <vector>

#include "core/base/host.hpp"
#include "files/sha256.hpp"

namespace quadrat {
namespace {

PythonPackage package_of_executable() {
  // An installation has its tools inside the package, and a build folder leaves that in the
  // checkout.
  const std::filesystem::path home = own_executable().parent_path().parent_path();
  const bool is_installed = exists(home / "Snakefile");
  const std::filesystem::path root = is_installed ? home : QUADRAT_CHECKOUT;
  PythonPackage package{root / ".venv/bin/python", is_installed ? root : root / "python/quadrat"};
  const char* given = std::getenv("QUADRAT_PYTHON");  // NOLINT(concurrency-mt-unsafe): none is set
  if (given != nullptr && *given != 0) {
    package.interpreter = given;
  } else if (!std::filesystem::exists(package.interpreter)) {
    package.interpreter = "python3";
  }
  return package;
}

int add_if_ours(dl_phdr_info* library, std::size_t, void* paths) {
  const std::filesystem::path path = library->dlpi_name;
  const std::string name = path.filename();
  if (name.starts_with("libquadrat_") || name.starts_with("_quadrat."))
    static_cast<std::vector<std::string>*>(paths)->push_back(path);
  return 0;
}

}  // namespace

PythonPackage& python_package() {
  static PythonPackage package = package_of_executable();
  return package;
}

const std::string& executable_digest() {
  static const std::string digest = [] {
    std::vector<std::string> paths{"/proc/self/exe"};
    dl_iterate_phdr(add_if_ours, &paths);
    return sha256_of_files(paths);
  }();
  return digest;
}

}  // namespace quadrat

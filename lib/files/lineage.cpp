#include "files/lineage.hpp"

#include <filesystem>
#include <set>
#include <utility>

namespace quadrat {
namespace {

void add_with_ancestors(const std::string& path, std::set<std::string>& seen,
                        std::vector<Ancestor>& lineage) {
  if (!seen.insert(identity_of(path)).second) return;
  Ancestor file;
  file.path = path;
  try {
    file.stored = read_description(path);
  } catch (const InputError& error) {
    file.fault = error.what();
  }
  for (const Input& input : file.stored.provenance.inputs) {
    if (!input.is_raw()) add_with_ancestors(input.path, seen, lineage);
  }
  lineage.push_back(std::move(file));
}

}  // namespace

std::string identity_of(const std::string& path) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
}

std::vector<Ancestor> lineage_of(const std::vector<std::string>& paths) {
  std::set<std::string> seen;
  std::vector<Ancestor> lineage;
  for (const std::string& path : paths) add_with_ancestors(path, seen, lineage);
  return lineage;
}

}  // namespace quadrat

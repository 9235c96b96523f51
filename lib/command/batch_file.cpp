#include "command/batch_file.hpp"

#include <yaml-cpp/yaml.h>

#include "core/base/error.hpp"
#include "files/files.hpp"

namespace quadrat {
namespace {

void require(bool condition, const YAML::Node& node, const std::string& complaint) {
  if (!condition) throw YAML::Exception(node.Mark(), complaint);
}

std::string scalar(const YAML::Node& node, const YAML::Node& key) {
  require(node.IsScalar() && !node.Scalar().empty(), key, "a single value was expected");
  return node.Scalar();
}

BatchPoint read_point(const YAML::Node& mapping) {
  require(mapping.IsMap(), mapping, "a mapping was expected");
  BatchPoint point{.arguments = {}, .line = mapping.Mark().line + 1};
  std::vector<std::string> inputs;
  for (const auto& entry : mapping) {
    const YAML::Node key = entry.first;
    const YAML::Node value = entry.second;
    if (scalar(key, key) != "input") {
      point.arguments.push_back(fmt::format("--{}={}", key.Scalar(), scalar(value, key)));
      if (key.Scalar() == "output") point.output = value.Scalar();
    } else if (value.IsSequence()) {
      for (const auto& input : value) inputs.push_back(scalar(input, key));
    } else {
      inputs.push_back(scalar(value, key));
    }
  }
  if (!inputs.empty()) point.arguments.emplace_back("--");  // a name may begin with a dash
  point.arguments.insert(point.arguments.end(), inputs.begin(), inputs.end());
  return point;
}

}  // namespace

std::vector<BatchPoint> read_batch_file(const std::string& path) {
  try {
    const YAML::Node list = YAML::Load(read_file(path));
    require(list.IsSequence(), list, "a list was expected");
    std::vector<BatchPoint> points;
    for (const auto& mapping : list) points.push_back(read_point(mapping));
    return points;
  } catch (const YAML::Exception& error) {
    throw InputError("{}: line {}: {}; write a list of mappings from flags to values", path,
                     std::max(error.mark.line, 0) + 1, error.msg);
  }
}

}  // namespace quadrat

#include "files/differences.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

namespace quadrat {
namespace {

/// JSON has no infinity.
template <class Element>
Record to_record(const Element& element) {
  if constexpr (std::is_floating_point_v<Element>) {
    if (std::isinf(element)) return fmt::to_string(element);
  }
  return element;
}

std::string place_in(const std::string& name, const std::vector<Index>& shape, Index position) {
  if (shape.size() < 2) return fmt::format("{}[{}]", name, position);
  return fmt::format("{}[{},{}]", name, position / shape.back(), position % shape.back());
}

/// Compares two arrays of one shape.
std::optional<Difference> compare(const std::string& name, const Array& first, const Array& second,
                                  double tolerance) {
  if (first.values.index() != second.values.index())
    return Difference{name + " type", first.values.index(), second.values.index()};
  const auto compare_values = [&]<class Element>(const std::vector<Element>& a) {
    const auto& b = std::get<std::vector<Element>>(second.values);
    std::optional<Difference> found;
    for (Index i = 0; i < std::ssize(a); ++i) {
      if constexpr (std::is_floating_point_v<Element>) {
        if (is_within(a[i], b[i], tolerance)) continue;
      } else {
        if (a[i] == b[i]) continue;
      }
      if (!found) found = {place_in(name, first.shape, i), to_record(a[i]), to_record(b[i]), 0};
      ++found->values;
    }
    return found;
  };
  return std::visit(compare_values, first.values);
}

void compare(std::string_view group, const Record& first, const Record& second,
             const ComparisonTolerance& tolerances, std::vector<Difference>& found) {
  Record keys = first;
  keys.update(second);
  for (const auto& entry : keys.items()) {
    const Record a = first.value(entry.key(), Record());
    const Record b = second.value(entry.key(), Record());
    if (std::ranges::count(tolerances.ignored, entry.key()) == 0 &&
        !is_same_value(a, b, tolerances.tolerance))
      found.push_back({fmt::format("{}/{}", group, entry.key()), a, b});
  }
}

}  // namespace

bool is_within(double a, double b, double tolerance) {
  return a == b || std::abs(a - b) <= tolerance || (std::isnan(a) && std::isnan(b));
}

bool is_same_value(const Record& a, const Record& b, double tolerance) {
  if (!a.is_number() || !b.is_number() || (a.is_number_integer() && b.is_number_integer()))
    return a == b;
  const double size = std::min(std::abs(a.get<double>()), std::abs(b.get<double>()));
  return is_within(a, b, tolerance * std::max(1.0, size));
}

std::vector<Difference> differences(const Document& first, const Document& second,
                                    const ComparisonTolerance& tolerances) {
  if (first.kind != second.kind) return {{"kind", first.kind, second.kind}};
  std::vector<Difference> found;
  compare("parameters", first.parameters, second.parameters, {0, tolerances.ignored}, found);
  compare("summary", first.summary, second.summary, tolerances, found);

  std::set<std::string> names;
  for (const Document* document : {&first, &second}) {
    for (const auto& entry : document->arrays) names.insert(entry.first);
  }
  for (const std::string& name : names) {
    if (std::ranges::count(tolerances.ignored, name) > 0) continue;
    const auto shape_in = [&](const Document& document) {
      return document.arrays.contains(name) ? Record(document.arrays.at(name).shape) : Record();
    };
    if (shape_in(first) != shape_in(second)) {
      found.push_back({name + " shape", shape_in(first), shape_in(second)});
    } else if (const auto difference = compare(name, first.arrays.at(name), second.arrays.at(name),
                                               tolerances.tolerance)) {
      found.push_back(*difference);
    }
  }
  return found;
}

std::string shown(const Record& value) {
  if (value.is_null()) return "absent";
  if (value.is_number_float()) return fmt::to_string(value.get<double>());
  return value.is_string() ? value.get<std::string>() : to_json(value);
}

}  // namespace quadrat

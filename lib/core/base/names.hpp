#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

namespace quadrat {

/// The words by which flags and files spell the values of an enumeration.
template <class Enum, std::size_t Count>
using Names = std::array<std::pair<std::string_view, Enum>, Count>;

inline constexpr Names<bool, 2> kSwitch{{{"on", true}, {"off", false}}};

template <class Enum, std::size_t Count>
constexpr std::string_view name_of(const Names<Enum, Count>& names, Enum value) {
  const auto entry = std::ranges::find(names, value, &std::pair<std::string_view, Enum>::second);
  return entry == names.end() ? std::string_view() : entry->first;
}

template <class Enum, std::size_t Count>
constexpr std::optional<Enum> value_of(const Names<Enum, Count>& names, std::string_view name) {
  const auto entry = std::ranges::find(names, name, &std::pair<std::string_view, Enum>::first);
  return entry == names.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace quadrat

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat {

inline constexpr auto kNotFound = std::string_view::npos;

/// The number that is the whole of `text`, whatever the locale.
std::optional<double> parse_real(std::string_view text);

/// Also takes whole numbers in scientific notation, such as 1e6.
std::optional<Index> parse_integer(std::string_view text);

std::string_view trim(std::string_view text);
/// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string lower_case(std::string_view text);

/// Lists items for a message: the first few items and the last, between commas.
std::string short_list(const std::vector<std::string>& items);

/// The text as one word of a shell command, in quotes if it needs them.
std::string shell_word(const std::string& word);

/// The text in quotes, cut short if it is long: for user input inside a message.
std::string excerpt(std::string_view text);

}  // namespace quadrat

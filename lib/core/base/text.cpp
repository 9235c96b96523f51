#include "core/base/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace quadrat {

std::optional<double> parse_real(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, error] = fast_float::from_chars(std::to_address(text.begin()), end, value);
  // Versions differ in what they call out of range. Too small a number is 0, and too large a one
  // none.
  const bool overflows = std::isinf(value) && text.find_first_of("iI") == std::string_view::npos;
  if (error == std::errc::invalid_argument || stop != end || overflows) return std::nullopt;
  return value;
}

std::optional<Index> parse_integer(std::string_view text) {
  constexpr double kExactBelow = 0x1p53;
  const std::optional<double> value = parse_real(text);
  if (!value || !(std::abs(*value) < kExactBelow) || *value != std::floor(*value)) {
    return std::nullopt;
  }
  return static_cast<Index>(*value);
}

std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin <= text.size(); begin += parts.back().size() + 1)
    parts.push_back(text.substr(begin, text.find(separator, begin) - begin));
  return parts;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), [](char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  });
  return lowered;
}

std::string short_list(const std::vector<std::string>& items) {
  constexpr std::size_t kMaxListed = 12;
  if (items.size() <= kMaxListed + 1) return fmt::to_string(fmt::join(items, ", "));
  return fmt::format("{}, and {} more up to {}",
                     fmt::join(std::span(items).first(kMaxListed), ", "), items.size() - kMaxListed,
                     items.back());
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kMaxLength = 40;
  if (text.size() <= kMaxLength) return fmt::format("'{}'", text);
  std::size_t cut = kMaxLength;
  while (cut > 0 && (text[cut] & 0xc0) == 0x80) --cut;  // not inside a UTF-8 character
  return fmt::format("'{}...'", text.substr(0, cut));
}

}  // namespace quadrat

#include "io/plain_rows.hpp"

#include <fast_float/fast_float.h>

#include <cmath>
#include <memory>
#include <utility>

namespace quadrat {
namespace {

/// Returns where the number ends, or null if there is none.
const char* read_number(const char* at, const char* end, char mark, double& value) {
  const auto [stop, error] = fast_float::from_chars_advanced(
      at, end, value, fast_float::parse_options(fast_float::chars_format::general, mark));
  return error == std::errc() && std::isfinite(value) ? stop : nullptr;
}

}  // namespace

PlainRows::PlainRows(Separator separator, Index width, std::vector<Index> chosen)
    : separator_(static_cast<char>(separator)),
      tab_(separator == Separator::tab ? ' ' : '\t'),
      columns_(width),
      chosen_(std::move(chosen)) {
  for (const Index column : chosen_) columns_[column].is_chosen = true;
}

const char* PlainRows::pass_padding(const char* at) const {
  while (*at == ' ' || *at == tab_) ++at;
  return at;
}

const char* PlainRows::pass_cell(const char* at) const {
  if (*at == '"') {
    for (++at; *at != '"'; ++at) {
      if (*at == '\n') return nullptr;
    }
    if (at[1] == '"') return nullptr;
  }
  const char other = separator_ == ' ' ? '\t' : separator_;
  while (*at != separator_ && *at != other && *at != '\n') ++at;
  return at;
}

const char* PlainRows::read_row(const char* at, const char* end, char mark) {
  at = pass_padding(at);
  if (*at == '#' || *at == '%') return nullptr;
  for (Column& column : columns_) {
    const char* const stop =
        column.is_chosen ? read_number(at, end, mark, column.value) : pass_cell(at);
    if (stop == nullptr) return nullptr;
    at = pass_padding(stop);
    if (&column == &columns_.back()) break;
    if (separator_ == ' ') {
      if (at == stop || *at == '\n') return nullptr;
    } else {
      if (*at != separator_) return nullptr;
      at = pass_padding(at + 1);
    }
  }
  return *at == '\n' ? at + 1 : nullptr;
}

[[gnu::flatten]] PlainRows::Passed PlainRows::read(std::string_view text,
                                                   std::optional<DecimalMark> mark, Index most_rows,
                                                   std::vector<double>& values) {
  // No text has a zero byte.
  const char in_numbers =
      mark && static_cast<char>(*mark) != separator_ ? static_cast<char>(*mark) : '\0';
  const char* const begin = std::to_address(text.begin());
  const char* const end = begin + (text.rfind('\n') + 1);
  const char* at = begin;
  Index rows = 0;
  for (; at != end && rows < most_rows; ++rows) {
    const char* const next = read_row(at, end, in_numbers);
    if (next == nullptr) break;
    for (const Index column : chosen_) values.push_back(columns_[column].value);
    at = next;
  }
  return {rows, static_cast<std::size_t>(at - begin)};
}

}  // namespace quadrat

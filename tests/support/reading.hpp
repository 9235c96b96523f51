#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "input/input.hpp"

/// What must hold for the readers of text and .npy on any bytes at all.
namespace quadrat::test {

inline ByteStream in_blocks(std::string_view bytes, std::size_t first, std::size_t others) {
  return [bytes, size = first, others]() mutable {
    const std::string_view next = bytes.substr(0, std::exchange(size, others));
    bytes.remove_prefix(next.size());
    return next;
  };
}

inline TableOptions options_for(std::uint8_t choice) {
  constexpr std::array kSeparators{Separator::comma, Separator::semicolon, Separator::tab,
                                   Separator::space};
  const auto has = [&](int bit) { return (choice >> bit & 1) != 0; };
  TableOptions options{.all_columns = has(0)};
  if (has(1)) options.columns = {"1"};
  if (has(2)) options.separator = kSeparators.at(choice >> 6);
  if (has(3)) options.decimal = has(6) ? DecimalMark::comma : DecimalMark::point;
  if (has(4)) options.blank = has(7) ? BlankRows::missing : BlankRows::skip;
  if (has(5)) {
    options.first_row = 1;
    options.skip_lines = 1;
    options.missing_markers = {"?"};
    if (has(6)) options.end_row = 4;
  }
  return options;
}

/// The bits of the values, or nothing for a refusal.
inline std::optional<std::vector<std::uint64_t>> read_or_refuse(ByteStream bytes,
                                                                const TableOptions& options) {
  try {
    const Table table = read_stream("x", std::move(bytes), options, Index{1} << 30).table.load();
    if (table.values.empty()) throw std::logic_error("a table is empty");
    std::vector<std::uint64_t> bits;
    for (const double value : table.values) {
      if (std::isinf(value)) throw std::logic_error("a value is infinite");
      bits.push_back(std::bit_cast<std::uint64_t>(value));
    }
    return bits;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// The first byte chooses the options, and the others are the file. Throws if it is neither read
/// nor refused, or if the size of the blocks in which it arrives makes a difference.
inline void read_any(std::string_view bytes) {
  if (bytes.empty()) return;
  const TableOptions options = options_for(bytes.front());
  bytes.remove_prefix(1);
  constexpr std::size_t kHoldsAnySignature = 16;
  if (read_or_refuse(in_blocks(bytes, bytes.size(), 1), options) !=
      read_or_refuse(in_blocks(bytes, kHoldsAnySignature, 3), options))
    throw std::logic_error("the blocks make a difference");
}

}  // namespace quadrat::test

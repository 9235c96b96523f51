#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/table_options.hpp"

/// The small pieces of a text table: lines, cells, and the numbers in them.
namespace quadrat {

struct Line {
  std::string_view text;
  /// Lines count from 1, as in an editor.
  Index number = 0;

  [[nodiscard]] bool is_blank() const;
  [[nodiscard]] bool is_comment() const;
};

/// Returns where the cell at the start of `rest` ends. A separator between quotes is part of the
/// cell.
std::size_t cell_end(std::string_view rest, std::string_view separators);

/// CSV doubles a quotation mark within a cell.
std::string unescaped(std::string_view cell);

/// Replaces `cells` with those of the line, without their padding and quotes.
void split_cells(std::string_view line, Separator separator, std::vector<std::string_view>& cells);

struct Cell {
  enum class Kind : std::uint8_t { number, missing, text };
  /// Says what the cell says about its column's decimal mark. In 1.234 or 1,234 it may group
  /// thousands.
  enum class Mark : std::uint8_t { none, point, comma, doubtful_point, doubtful_comma };

  Kind kind = Kind::text;
  Mark mark = Mark::none;
  double value = 0;
};

/// With a given decimal mark, the other mark may group thousands. Without, either is the decimal
/// mark. A word among the `markers` is a missing value. True and False may stand for 1 and 0.
Cell read_cell(std::string_view text, std::optional<DecimalMark> decimal,
               std::span<const std::string> markers = {}, bool reads_booleans = false);

}  // namespace quadrat

#pragma once

#include <algorithm>
#include <vector>

#include "core/base/text.hpp"
#include "input/text/cells.hpp"

namespace quadrat {

/// Holds a line from the top of a text table, split into cells and read.
struct Row {
  Row(const Line& line, Separator separator, std::optional<DecimalMark> decimal,
      std::span<const std::string> markers = {}, bool reads_booleans = false)
      : number(line.number), is_quoted(trim(line.text).starts_with('"')) {
    split_cells(line.text, separator, texts);
    for (const std::string_view text : texts)
      cells.push_back(read_cell(text, decimal, markers, reads_booleans));
  }

  [[nodiscard]] bool has(Cell::Kind kind) const {
    return std::ranges::count(cells, kind, &Cell::kind) > 0;
  }
  [[nodiscard]] bool is_empty() const {
    return std::ranges::all_of(texts, &std::string_view::empty);
  }

  Index number;
  bool is_quoted;
  std::vector<std::string_view> texts;
  std::vector<Cell> cells;
};

}  // namespace quadrat

#include "io/totals.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/cells.hpp"

namespace quadrat {
namespace {

bool names_a_total(std::string_view cell) {
  constexpr std::array<std::string_view, 11> kWords{"total",  "totals",    "grand total", "sum",
                                                    "mean",   "average",   "median",      "summe",
                                                    "gesamt", "insgesamt", "mittelwert"};
  if (cell.ends_with(':')) cell.remove_suffix(1);
  return std::ranges::count(kWords, lower_case(cell)) > 0;
}

}  // namespace

void Totals::see(std::string_view text) {
  constexpr std::size_t kKept = 8192;
  tail_ += text.substr(text.size() - std::min(text.size(), kKept));
  if (tail_.size() > 2 * kKept) tail_.erase(0, tail_.size() - kKept);
}

void Totals::refuse_any(Separator separator, Index rows) const {
  const std::vector<std::string_view> lines = split(tail_, '\n');
  std::vector<std::string_view> cells;
  std::string_view word;
  Index count = 0;
  // The first may be cut short.
  for (const std::string_view text : std::views::reverse(std::span(lines).subspan(1))) {
    split_cells(text, separator, cells);
    const auto label = std::ranges::find_if_not(cells, &std::string_view::empty);
    if (label == cells.end() || Line{text}.is_comment()) continue;
    if (names_a_total(*label)) {
      word = *label;
      ++count;
    } else if (count > 0 && count < rows) {
      throw InputError(
          "ends with a row labelled {}; give --rows 0:{} to stop before it, or --rows 0:{} if it "
          "holds values like the others",
          excerpt(word), rows - count, rows);
    } else {
      return;
    }
  }
}

}  // namespace quadrat

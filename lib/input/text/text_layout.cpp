#include "input/text/text_layout.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <span>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "input/text/cells.hpp"
#include "input/text/column_kinds.hpp"
#include "input/text/dates.hpp"

namespace quadrat {
namespace {

constexpr std::size_t kSampleLines = 1000;

struct Sample {
  std::vector<Line> lines;
  /// NumPy and others write the header as the last comment above the values.
  std::string_view comment_above;
};

/// Returns where the line ends. A quoted name in a header may have line breaks in it.
std::size_t end_of_header(std::string_view text) {
  constexpr std::size_t kMaxName = 256;
  for (std::size_t end = text.find('\n');;) {
    const std::string_view line = text.substr(0, end);
    const std::size_t open = line.rfind('"');
    if (end == kNotFound || std::ranges::count(line, '"') % 2 == 0 ||
        (open > 0 && std::isalnum(static_cast<unsigned char>(line[open - 1])) != 0))
      return end;
    const std::size_t close = text.substr(0, open + kMaxName).find('"', end);
    if (close == kNotFound) return end;
    end = text.find('\n', close);
  }
}

/// The top of the text, of which the last line may be cut short.
Sample sample_of(std::string_view text, Index number) {
  Sample sample;
  while (!text.empty() && sample.lines.size() < kSampleLines) {
    const bool may_be_header = sample.lines.size() < 3 && !Line{text}.is_comment();
    const Line line{text.substr(0, may_be_header ? end_of_header(text) : text.find('\n')), number};
    number += 1 + std::ranges::count(line.text, '\n');
    text.remove_prefix(std::min(line.text.size() + 1, text.size()));
    if (line.is_blank()) continue;
    if (!line.is_comment()) {
      sample.lines.push_back(line);
    } else if (sample.lines.empty()) {
      sample.comment_above = trim(line.text).substr(1);
    }
  }
  return sample;
}

/// Titles and headers stand at the top, so the lower half shows what the rows of values look like.
template <class Item>
std::span<const Item> lower_half(const std::vector<Item>& items) {
  return std::span(items).subspan(items.size() / 2);
}

bool mostly_splits(std::span<const Line> lines, Separator separator) {
  std::vector<std::string_view> cells;
  const auto splits = [&](const Line& line) {
    split_cells(line.text, separator, cells);
    return cells.size() > 1;
  };
  return 2 * std::ranges::count_if(lines, splits) > std::ssize(lines);
}

/// Commas may separate cells or mark decimals: "1,5" is two numbers or one.
Separator comma_or_space(const std::vector<Line>& lines, std::optional<DecimalMark> decimal) {
  bool spaced = false;
  for (const Line& line : lower_half(lines)) {
    const Row row(line, Separator::space, DecimalMark::comma);
    spaced = spaced || row.cells.size() > 1;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const std::string_view text = row.texts[i];
      if (text.find(',') == std::string_view::npos) continue;
      const bool is_decimal = row.cells[i].kind == Cell::Kind::number && !text.ends_with(',') &&
                              text.find('.') == std::string_view::npos;
      if (!is_decimal) return Separator::comma;
    }
  }
  if (spaced || decimal == DecimalMark::comma) return Separator::space;

  // Only a header of two names, or a whole number among the others, settles it.
  const Line* header = nullptr;
  bool among_values = false;
  for (const Line& line : lines) {
    const Row row(line, Separator::comma, DecimalMark::point);
    among_values = among_values || !row.has(Cell::Kind::text);
    if (!among_values) header = &line;
    if (row.cells.size() == 1 && row.has(Cell::Kind::number)) return Separator::space;
  }
  if (header != nullptr && Row(*header, Separator::comma, decimal).cells.size() == 2)
    return Separator::comma;
  if (header != nullptr && Row(*header, Separator::space, decimal).cells.size() == 1)
    return Separator::space;
  if (decimal == DecimalMark::point) return Separator::comma;
  throw InputError(
      "line {}: {} may be one number or two; give --decimal comma or --separator comma",
      lines.back().number, excerpt(lines.back().text));
}

Separator detect_separator(const std::vector<Line>& lines, std::optional<DecimalMark> decimal) {
  const std::span<const Line> body = lower_half(lines);
  if (mostly_splits(body, Separator::semicolon)) return Separator::semicolon;
  const bool has_commas = mostly_splits(body, Separator::comma);
  if (has_commas && comma_or_space(lines, decimal) == Separator::comma) {
    // A tab between the cells wins over a comma inside one, but not over commas padded with tabs.
    const Row by_tab(body.back(), Separator::tab, decimal);
    const bool pads = body.back().text.find(",\t") != std::string_view::npos;
    if (pads || by_tab.cells.size() < 2 || !by_tab.has(Cell::Kind::number)) return Separator::comma;
  }
  return mostly_splits(body, Separator::tab) ? Separator::tab : Separator::space;
}

/// In a table of nothing but text, a header looks like any other row. A category that occurs again
/// is no name. One that does not is a name, unless the column has other rare categories.
bool is_header_of_categories(std::span<const Row> rows, const TableOptions& options) {
  const std::vector<std::string_view>& first = rows[0].texts;
  std::map<std::pair<std::size_t, std::string_view>, Index> counts;
  for (const Row& row : rows.subspan(1)) {
    for (std::size_t i = 0; i < row.texts.size(); ++i) ++counts[{i, row.texts[i]}];
  }
  bool recurs = false;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (!parse_integer(first[i]) && std::ranges::count(options.columns, first[i]) > 0) return true;
    recurs = recurs || counts.contains({i, first[i]});
  }
  if (recurs) return false;
  if (std::ranges::none_of(counts, [](const auto& entry) { return entry.second == 1; }))
    return true;
  throw InputError(
      "line {}: {} may be a column's name or a category; give --header yes or --header no",
      rows[0].number, excerpt(first[0]));
}

/// Returns whether the row has text where the others have numbers, or has text and another shape.
bool is_title_or_header(const Row& row, const TextLayout& layout) {
  const std::vector<ColumnInfo>& columns = layout.columns;
  if (!layout.fits(row.texts)) return row.has(Cell::Kind::text) || row.is_empty();
  for (std::size_t i = 0; i < std::min(columns.size(), row.cells.size()); ++i) {
    const bool is_name =
        !columns[i].time.empty() && row.texts[i].find_first_of("0123456789") == kNotFound;
    if ((columns[i].numeric || is_name) && row.cells[i].kind == Cell::Kind::text) return true;
  }
  return false;
}

/// Returns whether the row could as well be values with a slip in them, such as "1.5x".
bool resembles_values(const Row& row) {
  return std::ranges::any_of(row.texts, begins_as_number);
}

/// The row after the last title or header above the first numbers. Rows before that may look like
/// missing values, but are titles that a spreadsheet has padded with separators.
std::vector<Row>::const_iterator first_row_of_values(const std::vector<Row>& rows,
                                                     const TextLayout& layout) {
  auto first = rows.begin();
  bool below_header = false;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const bool fits = row->cells.size() == layout.columns.size();
    if (below_header && fits && resembles_values(*row)) break;  // a slip in it is an error
    if (is_title_or_header(*row, layout)) {
      first = row + 1;
      below_header = below_header || (fits && !resembles_values(*row));
    } else if (row->has(Cell::Kind::number)) {
      break;
    }
  }
  return std::find_if_not(first, rows.end(), std::mem_fn(&Row::is_empty));
}

std::string name_in(std::string_view cell) {
  std::string name = unescaped(cell);
  std::ranges::replace(name, '\n', ' ');
  return name;
}

bool resembles_units(const Row& row) {
  std::set<std::string_view> seen;
  return std::ranges::any_of(row.texts, [&](std::string_view text) {
    return text.find_first_of("([") == 0 || (!text.empty() && !seen.insert(text).second);
  });
}

/// A column goes by its first name. The row nearest to the values has the best claim to that,
/// unless it holds their units.
void add_names(const Row& header, std::span<ColumnInfo> columns) {
  const bool goes_last = resembles_units(header);
  for (std::size_t i = 0; i < std::min(columns.size(), header.texts.size()); ++i) {
    std::vector<std::string>& names = columns[i].names;
    if (!header.texts[i].empty())
      names.emplace(goes_last ? names.end() : names.begin(), name_in(header.texts[i]));
  }
}

/// pandas names columns 0, 1, 2 and so on, and instruments count their channels from 1.
bool is_header_of_numbers(std::span<const Row> rows) {
  const std::span names = std::span(rows[0].texts).subspan(rows[0].texts[0].empty() ? 1 : 0);
  const Index first = !names.empty() && names[0] == "1" ? 1 : 0;
  if (rows[0].texts.size() < 2 || rows.size() < 10 || rows[1].texts.size() != rows[0].texts.size())
    return false;
  bool is_far = false;
  bool are_decimals = true;
  for (Index i = 0; i < std::ssize(names); ++i) {
    if (names[i] != fmt::to_string(first + i)) return false;
    const Cell& below = std::span(rows[1].cells).last(names.size())[i];
    is_far = is_far || !(std::abs(below.value - static_cast<double>(first + i)) <= 0.5);
    are_decimals = are_decimals && below.mark != Cell::Mark::none;
  }
  if (first == 0 && (rows[0].texts[0].empty() || (are_decimals && is_far))) return true;
  if (!are_decimals && names.size() < 3) return false;
  throw InputError(
      "line {}: counts up from {}, and so may name the columns; give --header yes or --header no",
      rows[0].number, first);
}

/// Takes the names from the rows above the values. A header of another width names the columns from
/// the left, unless it only leaves out R's column of row names.
void name_columns(std::span<const Row> above, std::span<const Row> body, TextLayout& layout) {
  const auto fits = [&](const Row& row) { return row.cells.size() == layout.columns.size(); };
  const bool has_row_names =
      body[0].is_quoted || !layout.columns[0].numeric ||
      (body.size() > 1 && body[0].texts[0] == "1" && body[1].texts[0] == "2");
  const bool any_fits = std::ranges::any_of(above, fits);
  for (const Row& row : above) {
    const bool is_last = &row == &above.back();
    const bool lacks_first = !any_fits && is_last && has_row_names &&
                             row.cells.size() + 1 == layout.columns.size() &&
                             (layout.columns.back().numeric || layout.columns.back().has_words);
    const bool is_uneven =
        !any_fits && layout.separator != Separator::space && row.cells.size() > 1;
    if (fits(row) || lacks_first || is_uneven)
      add_names(row, std::span(layout.columns).subspan(lacks_first ? 1 : 0));
    const bool is_header = (fits(row) || lacks_first) && is_last && !resembles_values(row);
    if (!is_header && !row.is_empty()) layout.title_lines.push_back(row.number);
  }
}

/// Tetrad writes the number of samples, the names, and then the lower triangle.
bool find_triangle(std::span<const Row> rows, TextLayout& layout) {
  const Index size = std::ssize(rows.back().cells);
  if (size < 2 || size > std::ssize(rows)) return false;
  const std::span above = rows.first(rows.size() - size);
  for (Index width = 0; const Row& row : rows.last(size)) {
    if (std::ssize(row.cells) != ++width || row.has(Cell::Kind::text)) return false;
  }
  layout.columns.resize(above.empty() ? size : std::max(size, std::ssize(above.back().cells)));
  if (!above.empty()) add_names(above.back(), layout.columns);
  layout.samples =
      above.size() < 2 ? 0 : parse_integer(above[above.size() - 2].texts[0]).value_or(0);
  layout.first_line = rows[above.size()].number;
  return true;
}

TextLayout layout_of(const Sample& sample, const TableOptions& options) {
  if (sample.lines.empty()) throw InputError("holds no numbers; check the file");
  TextLayout layout;
  layout.separator =
      options.separator ? *options.separator : detect_separator(sample.lines, options.decimal);
  std::vector<Row> rows;
  rows.reserve(sample.lines.size());
  for (const Line& line : sample.lines)
    rows.emplace_back(line, layout.separator, options.decimal, options.missing_markers,
                      options.reads_booleans());
  if (options.all_columns && find_triangle(rows, layout)) return layout;

  // The body is judged by rows with numbers, so that a long preamble or a gap cannot outvote them.
  std::vector<Row> with_numbers = rows;
  std::erase_if(with_numbers, [](const Row& row) { return !row.has(Cell::Kind::number); });
  layout.columns = options.is_categorical
                       ? classify_categories(rows)
                       : classify_columns(lower_half(with_numbers.empty() ? rows : with_numbers));
  const bool is_all_text =
      options.is_categorical && std::ranges::all_of(layout.columns, &ColumnInfo::has_words);
  auto first = is_all_text ? rows.cbegin() : first_row_of_values(rows, layout);
  const bool has_names = std::any_of(rows.cbegin(), first, [&](const Row& row) {
    return row.cells.size() == layout.columns.size() && !row.is_empty() &&
           (row.cells.size() == 1 || !row.texts.back().empty());
  });
  const auto is_header = [&](std::span<const Row> rest) {
    if (options.header) return *options.header;
    return is_all_text ? is_header_of_categories(rest, options) : is_header_of_numbers(rest);
  };
  if (first != rows.end() && !has_names && !options.is_format_1 && is_header({first, rows.cend()}))
    ++first;
  if (first == rows.end()) throw InputError("holds no numbers; check the file");
  layout.first_line = first->number;
  layout.is_one_row = first + 1 == rows.end();
  name_columns({rows.cbegin(), first}, {first, rows.cend()}, layout);
  if (options.header == true && first != rows.begin())
    std::erase(layout.title_lines, (first - 1)->number);
  if (first == rows.begin()) {
    const Row comment({sample.comment_above, 0}, layout.separator, options.decimal);
    if (comment.cells.size() == layout.columns.size()) add_names(comment, layout.columns);
  }
  return layout;
}

/// A comma is the last resort, since it may be a decimal mark. A line of one cell stays as it is.
std::string_view without_last_cell(std::string_view line) {
  const std::size_t end = line.find_last_of(" \t;");
  return line.substr(0, end == std::string_view::npos ? line.rfind(',') : end);
}

}  // namespace

bool TextLayout::fits(std::span<const std::string_view> cells) const {
  const auto is_flag = [](std::string_view cell) {
    return cell.size() < 3 && cell.find_first_not_of("*#!?") == kNotFound;
  };
  if (cells.size() >= columns.size())
    return std::ranges::all_of(cells.subspan(columns.size()), is_flag);
  return std::ranges::none_of(std::span(columns).subspan(cells.size()),
                              [](const ColumnInfo& column) {
                                return column.numeric || column.has_words || !column.time.empty();
                              });
}

TextLayout detect_layout(LineStream& text, const TableOptions& options) {
  constexpr std::size_t kLongLine = std::size_t{1} << 18;
  for (std::size_t size = 2 * kLongLine;; size *= 2) {
    const std::string_view top = text.peek(size).substr(0, size);
    Sample sample = sample_of(top, text.next_number());
    if (top.size() < size) return layout_of(sample, options);
    const bool is_enough = size > kMaxLine;
    if (sample.lines.empty() && is_enough) {
      throw InputError("has only comments and blank lines in its first {} MiB; give --skip-lines",
                       size >> 20);
    }
    if (sample.lines.empty()) continue;
    std::ranges::for_each(sample.lines, require_short);
    std::string_view& last = sample.lines.back().text;
    const bool is_cut = last.end() == top.end();
    if (!is_cut && sample.lines.size() == kSampleLines) return layout_of(sample, options);
    if (is_cut && last.size() > kLongLine && options.wants_only_column()) {
      // It may be the only row, and never end: its beginning must do.
      last = without_last_cell(last);
      if (last.end() == top.end()) continue;
      if (TextLayout layout = layout_of(sample, options); layout.is_one_row) return layout;
    }
    if (!is_enough) continue;
    if (is_cut) sample.lines.pop_back();
    return layout_of(sample, options);
  }
}

}  // namespace quadrat

#include "input/text/text_table.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <ranges>
#include <span>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "files/messages.hpp"
#include "input/categories.hpp"
#include "input/decoding.hpp"
#include "input/text/cells.hpp"
#include "input/text/dates.hpp"
#include "input/text/plain_rows.hpp"
#include "input/text/text_layout.hpp"

namespace quadrat {
namespace {

/// Turns cells into numbers, and checks at the end that they agree on one decimal mark.
class NumberReader {
 public:
  NumberReader(const TableOptions& options, Separator separator)
      : decimal_(options.decimal),
        markers_(options.missing_markers),
        reads_booleans_(options.reads_booleans()),
        separator_(separator) {}

  /// The mark of which further numbers can tell nothing new.
  [[nodiscard]] std::optional<DecimalMark> settled_mark() const {
    if (decimal_) return decimal_;
    if (first_with(Cell::Mark::point).number != 0) return DecimalMark::point;
    if (first_with(Cell::Mark::comma).number != 0) return DecimalMark::comma;
    return std::nullopt;
  }

  double read(std::string_view text, Index line, Index column) {
    const Cell cell = read_cell(text, decimal_, markers_, reads_booleans_);
    if (cell.kind == Cell::Kind::text) {
      throw InputError(
          "line {}, column {}: {} is not a number; correct it, name it with --missing-marker, or "
          "choose others with --column or --rows",
          line, column, excerpt(text));
    }
    // Only semicolons between the cells hint at a country where the point groups thousands.
    const bool is_point =
        cell.mark == Cell::Mark::doubtful_point && separator_ != Separator::semicolon;
    Example& first =
        first_with_.at(static_cast<std::size_t>(is_point ? Cell::Mark::point : cell.mark));
    if (first.number == 0) first = {std::string(text), line};
    return cell.value;
  }

  void check_marks() const {
    if (decimal_) return;
    const Example& point = first_with(Cell::Mark::point);
    const Example& comma = first_with(Cell::Mark::comma);
    const Example& doubtful_point = first_with(Cell::Mark::doubtful_point);
    const Example& any_point = point.number != 0 ? point : doubtful_point;
    if (any_point.number != 0 && comma.number != 0) {
      throw InputError(
          "line {} has {} and line {} has {}; use one decimal mark, and name it with --decimal",
          any_point.number, excerpt(any_point.text), comma.number, excerpt(comma.text));
    }
    if (comma.number == 0) refuse_if_found(first_with(Cell::Mark::doubtful_comma));
    if (point.number == 0) refuse_if_found(doubtful_point);
  }

 private:
  struct Example {
    std::string text;
    Index number = 0;
  };

  static void refuse_if_found(const Example& doubtful) {
    if (doubtful.number == 0) return;
    throw InputError(
        "line {}: the mark in {} may begin decimals or group thousands; give --decimal comma or "
        "--decimal point",
        doubtful.number, excerpt(doubtful.text));
  }

  [[nodiscard]] const Example& first_with(Cell::Mark mark) const {
    return first_with_.at(static_cast<std::size_t>(mark));
  }

  std::optional<DecimalMark> decimal_;
  std::span<const std::string> markers_;
  bool reads_booleans_;
  Separator separator_;
  std::array<Example, 5> first_with_{};
};

/// Numbers the categories of the columns of text.
class CategoryReader {
 public:
  CategoryReader(const TextLayout& layout, const ChosenColumns& chosen, const TableOptions& options)
      : columns_(layout.columns),
        markers_(options.missing_markers),
        is_categorical_(options.is_categorical) {
    for (const Index column : chosen.values) {
      if (is_categorical_ || is_coded(columns_[column], options)) categories_[column];
    }
  }

  [[nodiscard]] bool reads_any() const { return !categories_.empty(); }
  [[nodiscard]] bool reads(Index column) const { return categories_.contains(column); }

  double read(std::string_view text, Index column) {
    if (read_cell(text, std::nullopt, markers_).kind == Cell::Kind::missing) return kMissingValue;
    if (is_categorical_) return code_of_category(unescaped(text));
    std::vector<std::string>& known = categories_[column];
    const Index code = std::ranges::find(known, text) - known.begin();
    if (code == std::ssize(known)) known.emplace_back(text);
    require_few_categories(std::ssize(known), columns_, column);
    return static_cast<double>(code);
  }

  void note_codes() const {
    if (is_categorical_) return;
    for (const auto& [column, known] : categories_) note_categories(known, columns_, column);
  }

 private:
  const std::vector<ColumnInfo>& columns_;
  std::span<const std::string> markers_;
  bool is_categorical_;
  std::map<Index, std::vector<std::string>> categories_;
};

/// Collects the chosen cells of the chosen rows.
struct TableBuilder {
  TableBuilder(const TextLayout& layout, ChosenColumns columns, const TableOptions& options,
               Index memory_limit)
      : chosen(std::move(columns)),
        numbers(options, layout.separator),
        categories(layout, chosen, options),
        times(options, !options.time_column.empty()),
        wanted{options.first_row, options.end_row.value_or(std::numeric_limits<Index>::max())},
        store(std::make_shared<ByteStore>(memory_limit)) {}

  /// Cells that the row lacks are missing values.
  void add_row(std::span<const std::string_view> cells, Index line, Index first_column = 0) {
    if (const Index row = rows++; row < wanted.begin || row >= wanted.end) return;
    for (const Index column : chosen.values) {
      const std::string_view cell = column < std::ssize(cells) ? cells[column] : "";
      pending.push_back(categories.reads(column) ? categories.read(cell, column)
                                                 : numbers.read(cell, line, first_column + column));
    }
    flush(kMaxPending);
    if (chosen.time.empty()) return;
    times.add(
        chosen.time.end > std::ssize(cells)
            ? ""
            : std::string_view(cells[chosen.time.begin].begin(), cells[chosen.time.end - 1].end()));
  }

  void add_plain_rows(const PlainRows::Piece& piece) {
    pending.insert(pending.end(), piece.values.begin(), piece.values.end());
    flush(kMaxPending);
    for (const std::string_view time : piece.times) times.add(time);
    rows += piece.rows;
  }

  void flush(std::size_t least) {
    if (pending.size() < least) return;
    store->append(std::as_bytes(std::span(pending)));
    pending.clear();
  }

  static constexpr std::size_t kMaxPending = 8192;
  ChosenColumns chosen;
  NumberReader numbers;
  CategoryReader categories;
  TimeCells times;
  Range wanted;
  std::shared_ptr<ByteStore> store;
  std::vector<double> pending;
  Index rows = 0;
};

void pass_lines(LineStream& reader, Index last) {
  while (reader.next_number() <= last && reader.next()) {
  }
}

void read_long_row(LineStream& reader, const TextLayout& layout, TableBuilder& builder) {
  std::vector<std::string_view> cells;
  Index column = 0;
  for (bool has_ended = false; !has_ended;) {
    const auto [part, is_last] = reader.next_cells(layout.separator);
    has_ended = is_last;
    split_cells(part.text, layout.separator, cells);
    if (is_last && cells.back().empty()) cells.pop_back();  // a separator after the last value
    for (const std::string_view cell : cells) builder.add_row({&cell, 1}, part.number, column++);
  }
  // The layout of a very long row is judged by its beginning alone.
  while (const std::optional<Line> line = reader.next()) {
    if (line->is_blank() || line->is_comment()) continue;
    throw InputError("line {}: is a second row of several columns; choose one with --column",
                     line->number);
  }
}

void read_rows(LineStream& reader, const TextLayout& layout, const TableOptions& options,
               TableBuilder& builder) {
  PlainRows plain(layout.separator, std::ssize(layout.columns), builder.chosen);
  std::vector<std::string_view> cells;
  // Rows without values count only once a row with values follows them.
  Index gap = 0;
  Index gap_line = 0;
  for (auto line = reader.next(); line && builder.rows < builder.wanted.end; line = reader.next()) {
    if (line->is_comment()) continue;
    split_cells(line->text, layout.separator, cells);
    if (std::ranges::all_of(cells, &std::string_view::empty)) {
      const bool may_be_missing = cells.size() == layout.columns.size() || options.blank;
      if (may_be_missing && gap++ == 0) gap_line = line->number;
      continue;
    }
    if (gap > 0 && !options.blank) {
      throw InputError(
          "line {}: a blank row between values may be a missing value or nothing; give --blank "
          "missing or --blank skip",
          gap_line);
    }
    for (; gap > 0; --gap) {
      if (options.blank == BlankRows::missing) builder.add_row({}, gap_line);
    }
    if (!layout.fits(cells)) {
      throw InputError(
          "line {}: {} has {} cells, not {} like the other rows; correct it, or give --separator "
          "or --rows",
          line->number, excerpt(line->text), cells.size(), layout.columns.size());
    }
    builder.add_row(cells, line->number);
    if (builder.rows < builder.wanted.begin || builder.categories.reads_any()) continue;
    plain.read(reader, builder.numbers.settled_mark(), builder.wanted.end - builder.rows,
               std::bind_front(&TableBuilder::add_plain_rows, &builder));
  }
}

/// Mirrors the triangle, and takes the same choice of its rows as of its columns.
void read_triangle(LineStream& reader, const TextLayout& layout, TableBuilder& builder) {
  std::vector<std::vector<double>> rows;
  std::vector<std::string_view> cells;
  while (const std::optional<Line> line = reader.next()) {
    if (line->is_blank() || line->is_comment()) continue;
    split_cells(line->text, layout.separator, cells);
    if (cells.size() != rows.size() + 1) break;
    for (auto& row = rows.emplace_back(); const std::string_view cell : cells)
      row.push_back(builder.numbers.read(cell, line->number, std::ssize(row)));
  }
  if (rows.size() != layout.columns.size())
    throw InputError("its triangle has {} rows for {} names; correct it", rows.size(),
                     layout.columns.size());
  for (const Index i : builder.chosen.values) {
    for (const Index j : builder.chosen.values)
      builder.pending.push_back(rows[std::max(i, j)][std::min(i, j)]);
    ++builder.rows;
  }
}

/// A spreadsheet may end with rows of totals or means. The first line of `tail` may be cut short.
void refuse_totals(std::string_view tail, Separator separator, Index rows) {
  constexpr std::array<std::string_view, 11> kWords{"total",  "totals",    "grand total", "sum",
                                                    "mean",   "average",   "median",      "summe",
                                                    "gesamt", "insgesamt", "mittelwert"};
  const std::vector<std::string_view> lines = split(tail, '\n');
  std::vector<std::string_view> cells;
  std::vector<std::string_view> labels;
  for (const std::string_view text : std::views::reverse(std::span(lines).subspan(1))) {
    split_cells(text, separator, cells);
    const auto label = std::ranges::find_if_not(cells, &std::string_view::empty);
    if (label == cells.end() || Line{text}.is_comment()) continue;
    if (std::ranges::count(kWords, lower_case(label->substr(0, label->find(':')))) == 0) break;
    labels.push_back(*label);
  }
  if (labels.empty() || std::ssize(labels) >= rows) return;
  throw InputError(
      "ends with a row labelled {}; give --rows 0:{} to stop before it, or --rows 0:{} if it holds "
      "values like the others",
      excerpt(labels.back()), rows - std::ssize(labels), rows);
}

}  // namespace

TimedTable read_text_table(const std::string& name, ByteStream bytes, const TableOptions& options,
                           Index memory_limit) {
  static constexpr std::size_t kTailBytes = 8192;
  std::string tail;
  LineStream reader([&tail, text = decoded_text(std::move(bytes), options.encoding)] {
    const std::string_view block = text();
    if (tail.size() > 2 * kTailBytes) tail.erase(0, tail.size() - kTailBytes);
    tail += block.substr(block.size() - std::min(block.size(), kTailBytes));
    return block;
  });
  pass_lines(reader, options.skip_lines.value_or(0));
  const TextLayout layout = detect_layout(reader, options);
  pass_lines(reader, layout.first_line - 1);

  const bool is_long_row =
      layout.is_one_row && layout.columns.size() > 1 && options.wants_only_column();
  if (!is_long_row) require_few_columns(std::ssize(layout.columns));
  TableBuilder builder(layout,
                       is_long_row ? ChosenColumns{{0}} : select_columns(layout.columns, options),
                       options, memory_limit);
  if (is_long_row) {
    read_long_row(reader, layout, builder);
  } else if (layout.samples) {
    read_triangle(reader, layout, builder);
  } else {
    read_rows(reader, layout, options, builder);
    if (!options.end_row && !options.is_categorical)
      refuse_totals(tail, layout.separator, builder.rows);
  }
  builder.flush(0);
  select_rows(builder.rows, options);
  builder.numbers.check_marks();
  builder.categories.note_codes();
  if (!layout.title_lines.empty()) {
    note(fmt::format(
        "{}: the values begin on line {}; the text from line {} on was taken for a title or header",
        name, layout.first_line, layout.title_lines.front()));
  }
  TimedTable read{table_in_store(
      builder.store, name, names_of(layout.columns, builder.chosen.values), options.first_row)};
  read.table.samples = layout.samples;
  if (!builder.chosen.time.empty()) read.times = std::move(builder.times).finish();
  return read;
}

}  // namespace quadrat

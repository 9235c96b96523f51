#include "io/text_table.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "io/cells.hpp"
#include "io/encoding.hpp"
#include "io/plain_pieces.hpp"
#include "io/plain_rows.hpp"
#include "io/text_layout.hpp"
#include "io/totals.hpp"

namespace quadrat {
namespace {

/// Turns cells into numbers, and checks at the end that they agree on one decimal mark.
class NumberReader {
 public:
  NumberReader(const TableOptions& options, Separator separator)
      : decimal_(options.decimal), markers_(options.missing_markers), separator_(separator) {}

  /// The mark of which further numbers can tell nothing new.
  [[nodiscard]] std::optional<DecimalMark> settled_mark() const {
    if (decimal_) return decimal_;
    if (first_with(Cell::Mark::point).number != 0) return DecimalMark::point;
    if (first_with(Cell::Mark::comma).number != 0) return DecimalMark::comma;
    return std::nullopt;
  }

  double read(std::string_view text, Index line, Index column) {
    const Cell cell = read_cell(text, decimal_, markers_);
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
  Separator separator_;
  std::array<Example, 5> first_with_{};
};

/// Collects the chosen cells of the chosen rows.
class TableBuilder {
 public:
  TableBuilder(const TextLayout& layout, std::vector<Index> columns, const TableOptions& options,
               ByteStore& values)
      : columns_(std::move(columns)),
        numbers_(options, layout.separator),
        plain_rows_(layout.separator, std::ssize(layout.columns), columns_),
        wanted_{options.first_row, options.end_row.value_or(std::numeric_limits<Index>::max())},
        values_(&values) {}

  [[nodiscard]] bool is_full() const { return rows_ >= wanted_.end; }

  void add_row(std::span<const std::string_view> cells, Index line, Index first_column = 0) {
    if (!count_row()) return;
    for (const Index column : columns_)
      add(numbers_.read(cells[column], line, first_column + column));
  }

  /// Takes the plain lines that come next.
  void add_plain_rows(LineStream& reader) {
    if (rows_ < wanted_.begin) return;
    const auto [rows, bytes] =
        plain_rows_.read(reader.peek(1), numbers_.settled_mark(), wanted_.end - rows_, pending_);
    reader.pass(rows, bytes);
    rows_ += rows;
    flush_if_due();
    // Where other lines are frequent, most of the threads' work would be thrown away.
    if (std::cmp_less(bytes, PlainPieces::kPieceBytes / 2)) return;
    flush();
    rows_ +=
        pieces_.read(reader, plain_rows_, numbers_.settled_mark(), wanted_.end - rows_, *values_);
  }

  void add_missing_row() {
    if (!count_row()) return;
    for (std::size_t i = 0; i < columns_.size(); ++i) add(kMissingValue);
  }

  void finish(const TableOptions& options) {
    flush();
    select_rows(rows_, options);
    numbers_.check_marks();
  }

 private:
  /// Returns whether the row is wanted.
  bool count_row() {
    const Index row = rows_++;
    return row >= wanted_.begin && row < wanted_.end;
  }

  void add(double value) {
    pending_.push_back(value);
    flush_if_due();
  }

  void flush_if_due() {
    constexpr std::size_t kMostPending = 8192;
    if (pending_.size() >= kMostPending) flush();
  }

  void flush() {
    values_->append(std::as_bytes(std::span(pending_)));
    pending_.clear();
  }

  std::vector<Index> columns_;
  NumberReader numbers_;
  PlainRows plain_rows_;
  PlainPieces pieces_;
  Range wanted_;
  std::vector<double> pending_;
  ByteStore* values_;
  Index rows_ = 0;
};

void pass_lines(LineStream& reader, Index last) {
  while (reader.next_number() <= last && reader.next()) {
  }
}

void read_long_row(LineStream& reader, const TextLayout& layout, const TableOptions& options,
                   ByteStore& values) {
  TableBuilder builder(layout, {0}, options, values);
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
  builder.finish(options);
}

void read_rows(LineStream& reader, const TextLayout& layout, const std::vector<Index>& columns,
               const TableOptions& options, ByteStore& values) {
  TableBuilder builder(layout, columns, options, values);
  std::vector<std::string_view> cells;
  // Rows without values count only once a row with values follows them.
  Index gap = 0;
  Index gap_line = 0;
  for (auto line = reader.next(); line && !builder.is_full(); line = reader.next()) {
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
      if (options.blank == BlankRows::missing) builder.add_missing_row();
    }
    if (cells.size() != layout.columns.size()) {
      throw InputError(
          "line {}: {} has {} cells, not {} like the other rows; correct it, or give --separator "
          "or --rows",
          line->number, excerpt(line->text), cells.size(), layout.columns.size());
    }
    builder.add_row(cells, line->number);
    builder.add_plain_rows(reader);
  }
  builder.finish(options);
}

}  // namespace

std::vector<std::string> parse_text_table(ByteStream bytes, const TableOptions& options,
                                          const std::string& name, ByteStore& values) {
  Totals totals;
  LineStream reader([&totals, text = decoded_text(std::move(bytes))] {
    const std::string_view block = text();
    totals.see(block);
    return block;
  });
  pass_lines(reader, options.skip_lines);
  const TextLayout layout = detect_layout(reader, options);
  pass_lines(reader, layout.first_line - 1);

  const bool is_long_row =
      layout.is_one_row && layout.columns.size() > 1 && options.wants_only_column();
  if (!is_long_row) require_few_columns(std::ssize(layout.columns));
  const std::vector<Index> columns =
      is_long_row ? std::vector<Index>{0} : select_columns(layout.columns, options);
  if (is_long_row) {
    read_long_row(reader, layout, options, values);
  } else {
    read_rows(reader, layout, columns, options, values);
    const Index taken = values.size() / Index{sizeof(double)} / std::ssize(columns);
    if (!options.end_row) totals.refuse_any(layout.separator, options.first_row + taken);
  }
  if (!layout.title_lines.empty()) {
    note(fmt::format(
        "{}: the values begin on line {}; the text from line {} on was taken for a title or header",
        name, layout.first_line, layout.title_lines.front()));
  }
  return names_of(layout.columns, columns);
}

}  // namespace quadrat

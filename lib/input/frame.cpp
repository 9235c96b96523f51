#include "input/frame.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/numbers.hpp"
#include "input/arrays.hpp"
#include "input/categories.hpp"
#include "input/selection.hpp"
#include "input/text/dates.hpp"

namespace quadrat {
namespace {

ColumnInfo info_of(const Record& column) {
  const std::string kind = column.at("kind");
  const bool is_index = column.contains("index");
  ColumnInfo info{.numeric = kind == "number" && !is_index};
  if (const std::string name = column.at("name"); !name.empty()) info.names = {name};
  // This stands for a time that has no text, and needs no time of day beside it.
  constexpr const char* kWholeTime = "0:00";
  if (kind == "date" || kind == "seconds" || (is_index && column["name"] == "time"))
    info.time = kWholeTime;
  if (column.contains("cells")) {
    const Record& cells = column["cells"];
    const auto first = std::ranges::find_if(
        cells, [](const Record& cell) { return !cell.get<std::string>().empty(); });
    if (TimeCells::is_time(first->get<std::string>())) info.time = *first;
  }
  info.has_words = kind == "text" && info.time.empty() && !is_index;
  info.has_categories = info.has_words && column.value("repeats", false);
  return info;
}

/// An index stands last, so that the others keep their numbers, and its times go before theirs.
std::vector<ColumnInfo> columns_of(const Frame& frame) {
  std::vector<ColumnInfo> known;
  for (const Record& column : frame.columns) known.push_back(info_of(column));
  if (frame.columns.back().contains("index") && !known.back().time.empty()) {
    for (ColumnInfo& column : std::span(known).first(known.size() - 1)) column.time.clear();
  }
  return known;
}

std::vector<double> offsets_of(const Record& column, Range rows) {
  std::vector<double> offsets;
  const Record changes = column.value("offsets", Record::array());
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Index end = i + 1 < changes.size() ? changes[i + 1][0].get<Index>() : rows.end;
    offsets.resize(std::clamp(end, rows.begin, rows.end) - rows.begin, changes[i][1]);
  }
  return offsets;
}

Times times_in(const Frame& frame, Range columns, Range rows, const TableOptions& options) {
  const Record& first = frame.columns[columns.begin];
  std::vector<double> values(rows.size());
  frame.array.read(rows, {columns.begin, columns.begin + 1}, values);
  if (first["kind"] == "date")
    return {std::move(values), offsets_of(first, rows), TimeUnit::date_and_time};
  if (first["kind"] == "seconds") return {std::move(values), {}, TimeUnit::seconds};
  if (first["kind"] == "text" && !first.contains("cells"))
    throw InputError("the column {} holds no times; give another --time-column",
                     to_json(first["name"]));
  // These take the way of a file's cells, since 20240131 may be a date too.
  TimeCells cells(options, !options.time_column.empty() || first["kind"] == "number");
  for (Index row = rows.begin; row < rows.end; ++row) {
    const double number = values[row - rows.begin];
    std::string text = std::isnan(number) || first.contains("cells") ? "" : fmt::to_string(number);
    for (Index column = columns.begin; column < columns.end && first.contains("cells"); ++column)
      text += (text.empty() ? "" : " ") + frame.columns[column].at("cells")[row].get<std::string>();
    cells.add(text);
  }
  return std::move(cells).finish();
}

/// Replaces the places of categories by the codes that their text would have in a file.
void recode_categories(TableView& table, const Frame& frame, const std::vector<Index>& chosen,
                       const TableOptions& options) {
  std::vector<std::vector<double>> codes;
  for (const Index column : chosen) {
    std::vector<double>& own = codes.emplace_back();
    for (const std::string& text :
         frame.columns[column].value("categories", std::vector<std::string>())) {
      const bool is_marker = std::ranges::count(options.missing_markers, text) > 0;
      own.push_back(is_marker ? kMissingValue : code_of_category(text));
    }
  }
  table.missing.reset();
  table.read_into = [read = table.read_into, codes](Index first, std::span<double> values) {
    read(first, values);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::vector<double>& own = codes[i % codes.size()];
      if (!own.empty() && !is_missing(values[i])) values[i] = own.at(std::llround(values[i]));
    }
  };
}

}  // namespace

Frame read_frame(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  Record header = Record::parse(line);
  const Packing packing{std::ssize(line) + 1, "<f8", header.at("shape"), true};
  return {packed_array(std::make_shared<ByteStore>(path), packing),
          std::move(header.at("columns"))};
}

TimedTable table_of_frame(const std::string& name, const Frame& frame, const TableOptions& options,
                          Index memory_limit) {
  if (frame.columns.empty()) return table_of_array(name, frame.array, options, memory_limit);
  const Range rows = select_rows(frame.array.shape[0], options);
  const std::vector<ColumnInfo> known = columns_of(frame);
  TableOptions own = options;
  // An index is no column that the user could have wanted among all.
  if (frame.columns.back().contains("index") && !own.wants_only_column() && own.columns.empty())
    own.dropped.push_back(fmt::format("number:{}", known.size() - 1));
  const ChosenColumns chosen = select_columns(known, own);
  for (const Index column : chosen.values) {
    if (is_coded(known[column], own)) {
      if (own.is_categorical) continue;
      const std::vector<std::string> categories = frame.columns[column]["categories"];
      require_few_categories(std::ssize(categories), known, column);
      note_categories(categories, known, column);
    } else if (frame.columns[column]["kind"] != "number") {
      throw InputError("the column {} holds no numbers; choose another", describe(known, {column}));
    }
  }
  TimedTable read{columns_of_array(name, frame.array, rows, chosen.values, memory_limit)};
  read.table.names = names_of(known, chosen.values);
  if (own.is_categorical) recode_categories(read.table, frame, chosen.values, own);
  if (!chosen.time.empty()) read.times = times_in(frame, chosen.time, rows, options);
  return read;
}

}  // namespace quadrat

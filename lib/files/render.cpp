#include "files/render.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>
#include <sstream>

#include "core/base/text.hpp"
#include "files/messages.hpp"
#include "files/summary.hpp"

namespace quadrat {
namespace {

Scalar as_scalar(const Record& value) {
  if (value.is_number_integer()) return value.get<Index>();
  if (value.is_number()) return value.get<double>();
  return value.is_string() ? value.get<std::string>() : to_json(value);
}

bool is_undefined(const Scalar& value) {
  const auto* number = std::get_if<double>(&value);
  return number != nullptr && std::isnan(*number);
}

std::string readable(const Scalar& value) {
  if (const auto* number = std::get_if<double>(&value))
    return std::isnan(*number) ? "-" : fmt::format("{:.7g}", *number);
  return one_line(std::visit([](const auto& other) { return fmt::to_string(other); }, value));
}

/// Says below a table what its dashes mean, once for each reason.
void explain_dashes(std::ostream& out, const Listing& listing, int indent) {
  std::map<std::string_view, std::vector<std::string>> columns_by_reason;
  for (const Listing::Column& column : listing.columns) {
    Index row = 0;
    while (row < listing.rows && !is_undefined(column.cell(row))) ++row;
    if (row < listing.rows) columns_by_reason[why_undefined(column.name)].push_back(column.name);
  }
  for (const auto& [reason, names] : columns_by_reason) {
    out << fmt::format("{:{}}  A dash under {} means that {}.\n", "", indent,
                       fmt::join(names, " or "), reason);
  }
}

Listing listing_of(const std::string& name, const Record& rows) {
  Listing listing{name, std::ssize(rows)};
  for (const auto& entry : rows[0].items())
    listing.columns.push_back(
        {entry.key(), [&rows, key = entry.key()](Index row) { return as_scalar(rows[row][key]); }});
  return listing;
}

/// Returns the records within a record as rows that begin with their names, if all are alike.
Record named_rows(const Record& records) {
  Record rows = Record::array();
  for (const auto& [name, record] : records.items()) {
    if (!record.is_object() || record.size() != records.front().size() ||
        !std::ranges::all_of(record, &Record::is_number))
      return Record::array();
    rows.push_back(Record::object({{"", name}}));
    rows.back().update(record);
  }
  return rows;
}

}  // namespace

void Listing::add(const Document& result, const std::string& dataset) {
  const auto add_values = [&]<class Element>(const std::vector<Element>& values) {
    using Shown = std::conditional_t<std::is_integral_v<Element>, Index, Element>;
    columns.push_back({dataset, [&values](Index row) { return Scalar(Shown(values[row])); }});
  };
  std::visit(add_values, result.arrays.at(dataset).values);
}

void Listing::add_time(const std::string& column, const Timeline& time,
                       std::function<double(Index)> row_of) {
  if (time.empty()) return;
  columns.push_back({column,
                     [&time, row_of = std::move(row_of)](Index row) {
                       const double place = row_of(row);
                       return place < 0 ? Scalar(std::nan("")) : time.label(place);
                     },
                     true});
}

Record as_record(const Scalar& value) {
  return std::visit([](const auto& held) { return Record(held); }, value);
}

Listing as_listing(const Record& row) {
  Listing listing{.rows = 1};
  for (const auto& entry : row.items())
    listing.columns.push_back(
        {entry.key(), [value = as_scalar(entry.value())](Index) { return value; }});
  return listing;
}

void print_text(std::ostream& out, const Listing& listing, int indent) {
  const auto text_of = [](const Listing::Column& column, Index row) {
    if (row < 0) return column.name;
    const Scalar value = column.cell(row);
    const auto* number = std::get_if<double>(&value);
    return column.shows_all_digits && number != nullptr ? fmt::to_string(*number) : readable(value);
  };
  std::vector<std::size_t> widths;
  for (const Listing::Column& column : listing.columns) {
    std::size_t& width = widths.emplace_back();
    for (Index row = -1; row < listing.rows; ++row)
      width = std::max(width, text_of(column, row).size());
  }
  out << fmt::format("{:{}}{}{}\n", "", indent, one_line(listing.name),
                     listing.rows == 0 ? "  none" : "");
  for (Index row = -1; row < listing.rows && listing.rows > 0; ++row) {
    std::string line(indent, ' ');
    for (std::size_t i = 0; i < widths.size(); ++i)
      line += fmt::format("  {:>{}}", text_of(listing.columns[i], row), widths[i]);
    out << line << '\n';
  }
  explain_dashes(out, listing, indent);
}

std::string render_text(const Record& record, int indent) {
  std::size_t width = 0;
  for (const auto& entry : record.items()) {
    if (!entry.value().is_object()) width = std::max(width, entry.key().size());
  }
  std::ostringstream text;
  for (const auto& [key, value] : record.items()) {
    if (value.is_array() && !value.empty() && value[0].is_object()) {
      print_text(text, listing_of(key, value), indent);
    } else if (!value.is_object()) {
      const Scalar scalar = as_scalar(value);
      text << fmt::format("{:{}}{:{}}  {}\n", "", indent, one_line(key), width,
                          is_undefined(scalar)
                              ? fmt::format("undefined, since {}", why_undefined(key))
                              : readable(scalar));
    } else if (const Record rows = named_rows(value); !rows.empty()) {
      print_text(text, listing_of(key, rows), indent);
    } else if (!value.empty()) {
      text << fmt::format("{:{}}{}\n{}", "", indent, one_line(key), render_text(value, indent + 2));
    }
  }
  return text.str();
}

void print_json(std::ostream& out, const Record& record, const std::vector<Listing>& lists) {
  const std::string start = to_json(record);
  out << std::string_view(start).substr(0, start.size() - 1);
  for (const Listing& listing : lists) {
    out << ',' << to_json(listing.name) << ":[";
    Record item = Record::object();
    for (Index row = 0; row < listing.rows; ++row) {
      for (const Listing::Column& column : listing.columns)
        item[column.name] = as_record(column.cell(row));
      out << (row == 0 ? "" : ",") << to_json(item);
    }
    out << ']';
  }
  out << "}\n";
}

std::string csv_cell(std::string_view text) {
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0 && !parse_real(text);
  std::string cell = is_formula ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",\"\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

void print_csv(std::ostream& out, const Listing& listing) {
  std::string line;
  const auto append = [&]<class Value>(const Value& value) {
    if constexpr (std::is_same_v<Value, std::string>) {
      line += value;
    } else if (!std::isnan(value)) {
      fmt::format_to(std::back_inserter(line), "{}", value);
    }
    line += ',';
  };
  for (Index row = -1; row < listing.rows; ++row) {
    line.clear();
    for (const Listing::Column& column : listing.columns)
      std::visit(append, row < 0 ? Scalar(column.name) : column.cell(row));
    line.back() = '\n';
    out << line;
  }
}

}  // namespace quadrat

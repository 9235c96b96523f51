#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/document.hpp"

namespace quadrat {

/// A table that is printed a row at a time, since a million rows would not fit in a Record. It
/// refers to the result that it lists.
struct Listing {
  struct Column {
    std::string name;
    std::function<Scalar(Index row)> cell;
    bool shows_all_digits = false;
  };

  /// Adds a dataset of the result under its own name.
  void add(const Document& result, const std::string& dataset);
  /// Adds the time of the series' row that each of the table's rows names, if there are times.
  void add_time(const std::string& column, const Timeline& time,
                std::function<double(Index)> row_of);

  std::string name;
  Index rows = 0;
  std::vector<Column> columns;
};

/// Holds what a result shows beyond its summary.
struct Presentation {
  /// Further keys, for JSON and for a person.
  Record details = Record::object();
  std::vector<Listing> lists;
  /// Without it, the CSV file has the summary as one row.
  std::optional<Listing> csv;
  /// The details have these keys of the summary in another form, and so replace them.
  std::vector<std::string> regrouped;
};

Record as_record(const Scalar& value);
Listing as_listing(const Record& row);

/// A record as an aligned list for a person. A nested record, or a list of records as a table, is
/// indented under its name.
std::string render_text(const Record& record, int indent = 0);
void print_text(std::ostream& out, const Listing& listing, int indent = 0);

/// Prints one object on one line, with a key for each listing.
void print_json(std::ostream& out, const Record& record, const std::vector<Listing>& lists);

/// Text as a cell of a CSV file. What a spreadsheet would run as a formula gets a ' before it.
std::string csv_cell(std::string_view text);

/// Prints a header and the rows, at full precision. An undefined value is an empty cell. A user's
/// names must have gone through csv_cell().
void print_csv(std::ostream& out, const Listing& listing);

}  // namespace quadrat

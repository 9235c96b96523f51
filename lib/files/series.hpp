#pragma once

#include "core/series/generators.hpp"
#include "core/series/table.hpp"
#include "files/document.hpp"

namespace quadrat {

inline constexpr std::string_view kSeriesKind = "series";

/// Each of these returns a series file whose values are read or generated as it is written.
Document series_document(const TableView& table);
Document generated_document(const GeneratorOptions& options);
Document anomalies_document(std::vector<double> temperatures, const std::string& first_day);

/// These two turn a table into the datasets of its series file, and back.
Arrays arrays_of_table(const TableView& table);
TableView table_of_arrays(Arrays arrays, const std::string& name);

/// Loads a table of one column, and gives it the digest that its series file would have.
TableView series_in_memory(const TableView& table);
/// Returns the values as a result stores them: a vector for one column, and else a matrix.
Array as_samples(const TableView& series);

}  // namespace quadrat

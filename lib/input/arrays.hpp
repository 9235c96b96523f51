#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "files/hdf5.hpp"
#include "files/stored_array.hpp"
#include "input/time_steps.hpp"
#include "input/timed_table.hpp"

namespace quadrat {

bool is_npy(std::string_view first_bytes);

/// Reads NumPy's format: floats, integers and booleans in either byte order and either layout.
StoredArray open_npy(std::shared_ptr<const ByteStore> bytes);

/// Returns the array as the program that wrote it shows it: unpacked, with missing values as NaN,
/// and the right way round. Refuses what only looks like numbers.
StoredArray with_conventions(const hdf5::Dataset& dataset);

/// Returns the times of these rows, if the dataset's first dimension is a time of the CF
/// conventions.
Times coordinate_times(const hdf5::Reader& file, const hdf5::Dataset& dataset, Range rows);

/// Those of an array with chunks are unpacked once, and go to a temporary file beyond
/// `memory_limit` bytes. The columns have no names yet.
TableView columns_of_array(const std::string& name, const StoredArray& array, Range rows,
                           const std::vector<Index>& columns, Index memory_limit);

/// Takes the rows and columns that the options choose. The caller adds `name` to errors.
TimedTable table_of_array(const std::string& name, StoredArray array, const TableOptions& options,
                          Index memory_limit);

}  // namespace quadrat

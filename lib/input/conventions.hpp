#pragma once

#include "files/hdf5.hpp"
#include "input/time_steps.hpp"

/// These apply what NetCDF-4 and MATLAB say about a dataset in its attributes.
namespace quadrat {

/// Returns the array as the program that wrote it shows it: unpacked, with missing values as NaN,
/// and the right way round. Refuses what only looks like numbers.
StoredArray with_conventions(const hdf5::Dataset& dataset);

/// Returns the times of these rows, if the dataset's first dimension is a time of the CF
/// conventions.
Times coordinate_times(const hdf5::Reader& file, const hdf5::Dataset& dataset, Range rows);

}  // namespace quadrat

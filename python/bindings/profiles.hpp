#pragma once

#include <nanobind/nanobind.h>

namespace quadrat::python {

/// Adds the parts of the matrix profile that keep a state between calls: a stream, and a distance
/// matrix of which quadrat.stumpy asks for single cells and diagonals.
void define_profiles(nanobind::module_& module);

}  // namespace quadrat::python

#pragma once

#include <H5Cpp.h>

#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/index.hpp"

/// This is what the two files that call the HDF5 library share.
namespace quadrat::hdf5 {

/// H5::Exception lacks the cause, and the destructors that run while it is thrown clear the
/// library's error stack. So the innermost entry is kept here at the moment of failure.
std::string& last_cause();

template <class Action>
auto reading(const std::string& path, const std::string& place, const Action& action) {
  try {
    return action();
  } catch (const H5::Exception&) {
    throw InputError("{}: cannot read {} ({}); if the file is damaged, copy or compute it again",
                     path, place, last_cause());
  }
}

std::vector<Index> shape_of(const H5::DataSet& stored);

}  // namespace quadrat::hdf5

#pragma once

#include <nanobind/ndarray.h>

#include <vector>

#include "input/frame.hpp"

namespace quadrat::python {

using Block = nanobind::ndarray<nanobind::ro, nanobind::ndim<2>, nanobind::device::cpu>;

/// Reads the blocks where they are, as the columns of one array. They must outlive it.
StoredArray side_by_side(const std::vector<Block>& blocks);

}  // namespace quadrat::python

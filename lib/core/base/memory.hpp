#pragma once

#include <cstddef>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat {

/// Asks the kernel for huge pages, and has the threads touch them. Touching fresh memory is slow,
/// above all in a virtual machine, and a GPU would sit idle meanwhile.
void map_pages(void* start, std::size_t bytes, int threads);

template <class Element>
std::vector<Element> large_vector(Index size, const Element& value = {}, int threads = 1) {
  std::vector<Element> values;
  values.reserve(size);
  map_pages(values.data(), size * sizeof(Element), threads);
  values.resize(size, value);
  return values;
}

}  // namespace quadrat

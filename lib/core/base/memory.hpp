#pragma once

#include <sys/mman.h>
#include <cstddef>
#include <memory>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat {

/// Returns a vector for which the kernel is asked to use huge pages. Touching fresh memory in small
/// pages is slow, above all in a virtual machine, and a GPU would sit idle meanwhile.
template <class Element>
std::vector<Element> large_vector(Index size, const Element& value = {}) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  std::vector<Element> values;
  values.reserve(size);
  void* start = values.data();
  std::size_t bytes = size * sizeof(Element);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);  // only advice, so it may fail
  values.resize(size, value);
  return values;
}

}  // namespace quadrat

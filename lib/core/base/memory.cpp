#include "core/base/memory.hpp"

#include <sys/mman.h>
#include <memory>

#include "core/base/threads.hpp"

namespace quadrat {

void map_pages(void* start, std::size_t bytes, int threads) {
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, start, bytes) == nullptr) return;
  madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);  // only advice, so it may fail
  if (threads == 1) return;
  for_each_item(static_cast<Index>(bytes / kHugePage), threads, [&](int, Index page) {
    for (std::size_t offset = 0; offset < kHugePage; offset += kPage)
      static_cast<char*>(start)[page * kHugePage + offset] = 0;
  });
}

}  // namespace quadrat

#include "support/reading.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  quadrat::test::read_any({bytes, size});
  return 0;
}

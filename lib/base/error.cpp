#include "base/error.hpp"

#include <algorithm>
#include <cstdio>
#include <new>

namespace quadrat {

int exit_status_of(std::string_view program, const std::function<void()>& work) {
  const auto fail = [&](std::string_view message, int status) {
    std::fputs(fmt::format("{}: {}\n", program, one_line(message)).c_str(), stderr);
    return status;
  };
  try {
    work();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw Error("cannot write to standard output; check where it leads");
    return 0;
  } catch (const InputError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; use a smaller input, more shards or a larger machine", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}

void note(std::string_view message) {
  fmt::print(stderr, "note: {}\n", one_line(message));
}

std::string one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return line;
}

}  // namespace quadrat

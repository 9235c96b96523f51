#include "files/messages.hpp"

#include <unistd.h>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <new>
#include <utility>

#include "core/base/timing.hpp"

namespace quadrat {
namespace {

thread_local Notes* current_notes = nullptr;

void print_note(std::string_view message) {
  fmt::print(stderr, "note: {}\n", one_line(message));
}

}  // namespace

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
  current_notes == nullptr ? print_note(message) : current_notes->add(message);
}

Notes::Notes(bool prints) : prints_(prints), outer_(std::exchange(current_notes, this)) {}

Notes::~Notes() {
  current_notes = outer_;
}

void Notes::add(std::string_view message) {
  if (prints_) print_note(message);
  const std::scoped_lock lock(mutex_);
  lines_.push_back(one_line(message));
}

std::vector<std::string> Notes::lines() const {
  const std::scoped_lock lock(mutex_);
  return lines_;
}

std::string one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return line;
}

std::function<void(Index done, Index total)> progress_meter() {
  if (isatty(STDERR_FILENO) == 0) return {};
  return [watch = Stopwatch(), shown_at = 0.0](Index done, Index total) mutable {
    constexpr const char* kClearLine = "\r\033[K";
    if (done == 0 || done == total) {
      if (shown_at > 0) std::fputs(kClearLine, stderr);
      watch = {};
      shown_at = 0;
      return;
    }
    const double elapsed = watch.seconds();
    if (elapsed < std::max(1.0, shown_at + 0.25)) return;
    shown_at = elapsed;
    const double share = static_cast<double>(done) / static_cast<double>(total);
    const Index left = std::llround(elapsed * (1 - share) / share);
    fmt::print(stderr, "{}{:5.1f}% done, {}:{:02}:{:02} left", kClearLine, 100 * share, left / 3600,
               left / 60 % 60, left % 60);
  };
}

}  // namespace quadrat

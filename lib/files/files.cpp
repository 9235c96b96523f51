#include "files/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/noncopyable.hpp"
#include "core/base/threads.hpp"

namespace quadrat {
namespace {

namespace fs = std::filesystem;

/// Without this a crash of the machine could leave an empty file under the final name.
bool flush_to_disk(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool flushed = fsync(descriptor) == 0 || errno == EINVAL;  // EINVAL: nothing to flush to
  return close(descriptor) == 0 && flushed;
}

std::shared_ptr<std::FILE> open_file(const std::string& path) {
  // Standard input is not opened by its name, which fails for the socket that some programs give
  // their children.
  if (path == kStandardInput && !fs::is_regular_file(path)) {
    static bool is_taken = false;
    if (std::exchange(is_taken, true))
      throw InputError("standard input can be read only once; give the other input as a file");
    return {stdin, [](std::FILE*) {}};
  }
  std::FILE* const file = std::fopen(path.c_str(), "rbe");
  if (file == nullptr)
    throw InputError("{}: cannot be read ({}); check the path", path, system_cause());
  return {file, [](std::FILE* opened) { std::fclose(opened); }};
}

/// Removes a file if a signal ends the process while this exists. It leaves alone a signal that
/// the program handles or ignores, as Python does Ctrl-C. Of several at once, it covers the first.
class RemovedOnInterruption : Noncopyable {
 public:
  explicit RemovedOnInterruption(const std::string& path) {
    const char* none = nullptr;
    is_first_ = doomed.compare_exchange_strong(none, path.c_str());
    if (is_first_) replace_handlers(SIG_DFL, remove_and_end);
  }
  ~RemovedOnInterruption() {
    if (!is_first_) return;
    replace_handlers(remove_and_end, SIG_DFL);
    doomed = nullptr;
  }

 private:
  static void remove_and_end(int number) {
    unlink(doomed);
    std::signal(number, SIG_DFL);
    std::raise(number);
  }

  static void replace_handlers(void (*old)(int), void (*handler)(int)) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
      struct sigaction action{};
      if (sigaction(number, nullptr, &action) == 0 && action.sa_handler == old)
        std::signal(number, handler);
    }
  }

  static inline std::atomic<const char*> doomed;
  bool is_first_;
};

}  // namespace

std::string system_cause() {
  return std::generic_category().message(errno);
}

void require_readable(const std::string& path) {
  if (access(path.c_str(), R_OK) != 0) {
    throw InputError("{}: cannot be read ({}); check the path", path, system_cause());
  }
  if (fs::is_directory(path)) throw InputError("{}: is a folder; name a file", path);
}

void require_writable(const std::string& path) {
  const fs::path folder = fs::absolute(path).parent_path();
  if (access(folder.c_str(), W_OK) != 0) {
    throw InputError("{}: cannot be written ({}); choose a folder that exists and is yours", path,
                     system_cause());
  }
  if (fs::exists(path) && !fs::is_regular_file(path)) {
    throw InputError("{}: is not a regular file; choose another name", path);
  }
}

ByteStream open_stream(const std::string& path) {
  require_readable(path);
  return [path, file = open_file(path), block = std::string(kStreamBlockBytes, ' ')]() mutable {
    check_cancellation();
    const std::size_t size =
        std::feof(file.get()) != 0 ? 0 : std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) throw Error("{}: reading failed ({})", path, system_cause());
    return std::string_view(block).substr(0, size);
  };
}

std::string_view peek(ByteStream& bytes) {
  const auto rest = std::make_shared<ByteStream>(std::move(bytes));
  const std::string_view first = (*rest)();
  bytes = [rest, again = first]() mutable {
    return again.empty() ? (*rest)() : std::exchange(again, {});
  };
  return first;
}

std::string read_file(const std::string& path) {
  const ByteStream next = open_stream(path);
  std::string bytes;
  for (std::string_view block = next(); !block.empty(); block = next()) bytes += block;
  return bytes;
}

void with_temporary_file(const std::string& path,
                         const std::function<void(const std::string& temporary)>& use) {
  // Random, because process ids repeat among the hosts that share a file system.
  std::random_device random;
  const std::string temporary =
      fs::path(path).replace_filename(fmt::format(".{:08x}{:08x}.partial", random(), random()));
  const RemovedOnInterruption guard(temporary);
  const std::shared_ptr<const char> removal(temporary.c_str(),
                                            [](const char* name) { std::remove(name); });
  use(temporary);
}

void write_atomically(const std::string& path,
                      const std::function<void(const std::string& temporary)>& write) {
  require_writable(path);
  with_temporary_file(path, [&](const std::string& temporary) {
    write(temporary);
    if (!flush_to_disk(temporary) || std::rename(temporary.c_str(), path.c_str()) != 0) {
      throw Error("{}: writing failed ({}); check the disk's free space", path, system_cause());
    }
  });
}

void write_text_file(const std::string& path, const std::function<void(std::ostream&)>& print) {
  write_atomically(path, [&](const std::string& temporary) {
    std::ofstream file(temporary, std::ios::binary);
    print(file);
    file.close();
    if (!file) {
      throw Error("{}: writing failed ({}); check the disk's free space", path, system_cause());
    }
  });
}

void write_text_file(const std::string& path, std::string_view text) {
  write_text_file(path, [&](std::ostream& file) { file << text; });
}

}  // namespace quadrat

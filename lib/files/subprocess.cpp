#include "files/subprocess.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

#include "core/base/error.hpp"
#include "core/base/noncopyable.hpp"
#include "core/base/threads.hpp"
#include "files/files.hpp"

namespace quadrat {
namespace {

class Child : Noncopyable {
 public:
  explicit Child(std::vector<std::string>& words) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("cannot make a pipe ({})", system_cause());
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    const int failure = posix_spawnp(&id_, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    output_ = ends[0];
    if (failure == 0) return;
    close(output_);
    throw Error("{}: cannot be started ({}); see docs/install.md", words[0],
                std::generic_category().message(failure));
  }
  ~Child() {
    close(output_);
    if (id_ != 0 && kill(id_, SIGKILL) == 0) wait();
  }

  [[nodiscard]] std::string output() const {
    constexpr int kMilliseconds = 100;
    std::string text;
    for (std::array<char, 4096> block{};; check_cancellation()) {
      pollfd request{output_, POLLIN, 0};
      if (poll(&request, 1, kMilliseconds) <= 0) continue;
      const ssize_t size = read(output_, block.data(), block.size());
      if (size <= 0) return text;
      text.append(block.data(), size);
    }
  }

  int wait() {
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
    id_ = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

 private:
  pid_t id_ = 0;
  int output_ = -1;
};

}  // namespace

ProgramOutput run_program(std::vector<std::string> words) {
  Child child(words);
  std::string text = child.output();
  if (text.ends_with('\n')) text.pop_back();
  return {child.wait(), text.substr(text.rfind('\n') + 1)};
}

}  // namespace quadrat

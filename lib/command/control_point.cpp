#include "command/control_point.hpp"

#include <sched.h>

#include <atomic>
#include <cstdint>
#include <ctime>
#include <thread>
#include <vector>

#include "core/base/timing.hpp"

namespace quadrat {
namespace {

double seconds_of_this_thread() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

/// Each step waits for the last, so a second thread on the same core hardly slows it.
void run_fixed_work() {
  volatile std::uint64_t kept = 1;
  std::uint64_t state = kept;
  for (int step = 0; step < 6'000'000; ++step) state = (state ^ (state >> 29)) * 0xbf58476d1ce4e5b9;
  kept = state;
}

/// Else two new threads may begin on one core, and look like a load.
void keep_to_core(int core) {
  cpu_set_t only{};
  CPU_SET(core, &only);
  sched_setaffinity(0, sizeof(only), &only);
}

}  // namespace

Record time_control_point(bool on_each_core) {
  std::atomic<double> seconds = 0;
  std::atomic<double> cpu_seconds = 0;
  std::atomic<int> runs = 0;
  const auto run = [&] {
    const double used = seconds_of_this_thread();
    const Stopwatch watch;
    run_fixed_work();
    seconds += watch.seconds();
    cpu_seconds += seconds_of_this_thread() - used;
    ++runs;
  };
  cpu_set_t allowed{};
  if (on_each_core && sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    std::vector<std::jthread> threads;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (!CPU_ISSET(core, &allowed)) continue;
      threads.emplace_back([&run, core] {
        keep_to_core(core);
        run();
      });
    }
  } else {
    run();
  }
  return {{"control_seconds", seconds / runs}, {"control_cpu_seconds", cpu_seconds / runs}};
}

}  // namespace quadrat

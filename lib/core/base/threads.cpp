#include "core/base/threads.hpp"

#include <omp.h>

#include <pthread.h>
#include <atomic>
#include <exception>
#include <utility>

#include "core/base/error.hpp"

namespace quadrat {
namespace {

thread_local const std::stop_token* current_token = nullptr;

/// A child process would wait for ever for the idle OpenMP threads of its parent, so they end
/// before a fork. The next parallel region starts new ones.
void prepare_for_forks() {
  [[maybe_unused]] static const int registered =
      pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);
}

/// Carries the caller's stop token into an OpenMP region, and the first exception out of it.
class ParallelRegion {
 public:
  ParallelRegion() { prepare_for_forks(); }

  void attempt(const Task& step, Index item) {
    if (failed_) return;
    try {
      const CancellationScope scope(token_);
      check_cancellation();
      step(omp_get_thread_num(), item);
    } catch (...) {
      if (!failed_.exchange(true)) exception_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  const std::stop_token* token_ = current_token;
  std::atomic<bool> failed_ = false;
  std::exception_ptr exception_;
};

}  // namespace

CancellationScope::CancellationScope(const std::stop_token* token)
    : outer_(std::exchange(current_token, token)) {}

CancellationScope::~CancellationScope() {
  current_token = outer_;
}

void check_cancellation() {
  if (current_token != nullptr && current_token->stop_requested()) throw Cancelled();
}

int default_threads() {
  return omp_get_max_threads();
}

void for_each_item(Index items, int workers, const Task& work) {
  ParallelRegion region;
#pragma omp parallel for schedule(dynamic) num_threads(workers) if (items > 1)
  for (Index item = 0; item < items; ++item) region.attempt(work, item);
  region.rethrow();
}

void for_each_range(Index size, int workers, const std::function<void(Range)>& work) {
  constexpr Index kPiece = 4096;
  for_each_item(ceil_div(size, kPiece), workers, [&](int, Index piece) {
    work(overlap({0, size}, {piece * kPiece, (piece + 1) * kPiece}));
  });
}

void work_and_join_in_order(Index items, int workers, const Task& work, const Task& join) {
  ParallelRegion region;
#pragma omp parallel for ordered schedule(dynamic) num_threads(workers)
  for (Index item = 0; item < items; ++item) {
    region.attempt(work, item);
#pragma omp ordered
    region.attempt(join, item);
  }
  region.rethrow();
}

}  // namespace quadrat

#include "base/threads.hpp"

#include <omp.h>

#include <atomic>
#include <exception>

namespace quadrat {
namespace {

/// An exception must not leave an OpenMP region, so it is carried out in this.
class FirstFailure {
 public:
  void attempt(const Task& step, Index item) {
    if (failed_) return;
    try {
      step(omp_get_thread_num(), item);
    } catch (...) {
      if (!failed_.exchange(true)) exception_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  std::atomic<bool> failed_ = false;
  std::exception_ptr exception_;
};

}  // namespace

int default_threads() {
  return omp_get_max_threads();
}

void for_each_item(Index items, int workers, const Task& work) {
  FirstFailure failure;
#pragma omp parallel for schedule(dynamic) num_threads(workers) if (items > 1)
  for (Index item = 0; item < items; ++item) failure.attempt(work, item);
  failure.rethrow();
}

void for_each_range(Index size, int workers, const std::function<void(Range)>& work) {
  constexpr Index kPiece = 4096;
  for_each_item(ceil_div(size, kPiece), workers, [&](int, Index piece) {
    work(overlap({0, size}, {piece * kPiece, (piece + 1) * kPiece}));
  });
}

void work_and_join_in_order(Index items, int workers, const Task& work, const Task& join) {
  FirstFailure failure;
#pragma omp parallel for ordered schedule(dynamic) num_threads(workers)
  for (Index item = 0; item < items; ++item) {
    failure.attempt(work, item);
#pragma omp ordered
    failure.attempt(join, item);
  }
  failure.rethrow();
}

}  // namespace quadrat

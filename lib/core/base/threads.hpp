#pragma once

#include <functional>
#include <stop_token>

#include "core/base/index.hpp"
#include "core/base/noncopyable.hpp"

namespace quadrat {

/// OMP_NUM_THREADS if it is set, else the cores that this process may use.
int default_threads();

/// While this lives, the token cancels the work of this thread and of the threads that help it. So
/// the innermost loops can poll without being handed the token.
class CancellationScope : Noncopyable {
 public:
  explicit CancellationScope(const std::stop_token* token);
  ~CancellationScope();

 private:
  const std::stop_token* outer_;
};

/// Throws Cancelled if a stop was requested. The loops below call it before each item.
void check_cancellation();

using Task = std::function<void(int worker, Index item)>;

/// Calls `work` for each item, in any order, on one of `workers` threads. The first exception ends
/// the work and is thrown again here.
void for_each_item(Index items, int workers, const Task& work);

/// Does the same for pieces of the range from 0 to `size`.
void for_each_range(Index size, int workers, const std::function<void(Range)>& work);

/// Calls `work` for each item on one of `workers` threads, then `join` on the same thread. The
/// joins run one at a time and in the order of the items. The first exception ends the work and
/// is thrown again here.
void work_and_join_in_order(Index items, int workers, const Task& work, const Task& join);

}  // namespace quadrat

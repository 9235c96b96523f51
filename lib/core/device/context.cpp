#include "core/device/context.hpp"

namespace quadrat {

Context Context::on(Device fixed) {
  Context context;
  context.device = std::move(fixed);
  context.is_device_fixed = true;
  return context;
}

int Context::threads() const {
  return is_device_fixed ? device.threads
                         : static_cast<int>(checked(request).threads.value_or(default_threads()));
}

void Context::choose_device(double one_core_seconds) {
  phases.enter("setup");
  if (is_device_fixed) return;
  device = quadrat::choose_device(request, one_core_seconds);
  if (load_settings) device.settings = load_settings(device);
}

void Context::count_cells(Index computed, Index all) {
  cells_computed += computed;
  cells += all;
  // Some cells are computed twice.
  statistics["share_computed"] =
      cells_computed >= cells ? 1
                              : static_cast<double>(cells_computed) / static_cast<double>(cells);
}

Progress::~Progress() {
  done_ = total_;
  report();
}

void Progress::advance(Index work) {
  check_cancellation();
  if (!context_.on_progress || work == 0) return;
  const std::scoped_lock lock(mutex_);
  done_ += work;
  if (done_ < total_) report();
}

void Progress::report() const {
  if (context_.on_progress) context_.on_progress(done_, total_);
}

}  // namespace quadrat

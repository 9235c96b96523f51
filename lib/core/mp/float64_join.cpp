#include "core/mp/float64_join.hpp"

#include "core/base/threads.hpp"
#include "core/mp/cpu/differences.hpp"
#include "core/mp/cpu/strip.hpp"
#include "core/mp/opencl/join.hpp"

namespace quadrat::mp {

Index Parts::cells() const {
  Index total = 0;
  for (const auto* regions : {&upright, &transposed}) {
    for (const Region& region : *regions) total += region.cells();
  }
  return total;
}

Float64Join::Float64Join(Side& rows, Side& columns, const Region& region, Index longest,
                         Context& context, Progress& progress)
    : rows_(&rows),
      columns_(&columns),
      threads_(context.device.threads),
      progress_(&progress),
      segments_(rows, columns, region, longest, threads_) {
  if (context.device.kind == Device::Kind::opencl && context.device.has_float64)
    on_device_ = opencl::make_join(rows, columns, segments_, context, progress);
}

void Float64Join::compute(const Parts& parts) {
  if (parts.upright.empty() && parts.transposed.empty()) return;
  if (!on_device_) {
    compute_on_host(parts.upright, false);
    compute_on_host(parts.transposed, true);
    return;
  }
  on_device_(parts, [&](std::span<const Strip> strips, bool are_transposed) {
    for_each_item(std::ssize(strips), threads_, [&](int, Index number) {
      cpu::join_by_differences(are_transposed ? *columns_ : *rows_,
                               are_transposed ? *rows_ : *columns_, strips[number]);
      progress_->advance(strips[number].cells());
    });
  });
}

void Float64Join::compute_on_host(std::span<const Region> regions, bool are_transposed) {
  if (regions.empty()) return;
  Side& rows = are_transposed ? *columns_ : *rows_;
  Side& columns = are_transposed ? *rows_ : *columns_;
  std::vector<cpu::StripWorkspace> workspaces(threads_);
  for_each_batch(are_transposed ? segments_.columns : segments_.rows,
                 are_transposed ? segments_.rows : segments_.columns, regions,
                 {kMaxWindows, cpu::kStripWidth}, [&](const std::vector<Strip>& strips) {
                   for_each_item(std::ssize(strips), threads_, [&](int worker, Index number) {
                     const Strip rest =
                         cpu::join(rows, columns, strips[number], workspaces[worker]);
                     if (!rest.rows.empty()) cpu::join_by_differences(rows, columns, rest);
                     progress_->advance(strips[number].cells());
                   });
                 });
}

}  // namespace quadrat::mp

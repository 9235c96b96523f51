#include "core/mp/tuned.hpp"

#include "core/base/threads.hpp"
#include "core/mp/cpu/differences.hpp"
#include "core/mp/cpu/strip.hpp"
#include "core/mp/opencl/join.hpp"
#include "core/mp/screening.hpp"

namespace quadrat::mp {
namespace {

void join_on_host(Side& rows, Side& columns, std::span<const Region> regions, Index longest,
                  int threads, Progress& progress) {
  std::vector<cpu::StripWorkspace> workspaces(threads);
  for_each_batch(
      rows, columns, regions, longest, cpu::kStripWidth, [&](const std::vector<Strip>& strips) {
        for_each_item(std::ssize(strips), threads, [&](int worker, Index number) {
          const Strip rest = cpu::join(rows, columns, strips[number], workspaces[worker]);
          if (!rest.rows.empty()) cpu::join_by_differences(rows, columns, rest);
          progress.advance(strips[number].cells());
        });
      });
}

}  // namespace

Index join_tuned(Side& rows, Side& columns, const Region& region, const Parameters& parameters,
                 Context& context) {
  if (region.diagonals.empty()) return 0;
  const Device& device = context.device;
  Progress progress(context, region.cells());
  auto [rest, cells] = repays_screening(rows, columns, region, parameters, device)
                           ? screen(rows, columns, region, parameters, context, progress)
                           : Screened{{region}};
  if (rest.empty()) return cells;
  for (const Region& part : rest) cells += part.cells();

  if (device.kind != Device::Kind::opencl || !device.has_float64) {
    join_on_host(rows, columns, rest, parameters.tile, device.threads, progress);
    return cells;
  }
  const std::vector<Strip> strips =
      opencl::join(rows, columns, rest, parameters.tile, context, progress);
  for_each_item(std::ssize(strips), device.threads, [&](int, Index number) {
    cpu::join_by_differences(rows, columns, strips[number]);
    progress.advance(strips[number].cells());
  });
  return cells;
}

}  // namespace quadrat::mp

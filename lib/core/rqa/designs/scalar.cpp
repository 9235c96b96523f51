#include "core/rqa/designs/designs.hpp"

#include <vector>

#include "core/base/threads.hpp"
#include "core/device/context.hpp"

namespace quadrat::rqa::designs {
namespace {

/// Scans from the first row on, moving `slope` columns with each.
template <class Real>
void scan(const Comparison<Real>& comparison, Index rows, Index column, Index slope,
          Histogram& recurrent, Histogram* white) {
  bool colour = comparison.passes(0, column);
  Index length = 0;
  for (Index row = 0; row <= rows; ++row, ++length) {
    if (row < rows && comparison.passes(row, column + slope * row) == colour) continue;
    if (colour || white != nullptr) (colour ? recurrent : *white).add(length);
    colour = !colour;
    length = 0;
  }
}

}  // namespace

PartialLines scan_cell_by_cell(const AnyComparison& comparison, Index vectors, Index theiler,
                               const Context& context) {
  PartialLines lines({vectors, vectors}, 0);
  std::vector<Histograms> parts(context.threads());
  Progress progress(context, vectors);
  for_each_item(vectors, context.threads(), [&](int worker, Index j) {
    Histograms& own = parts[worker];
    std::visit(
        [&](const auto& typed) {
          scan(typed, vectors, j, 0, own.vertical, &own.white);
          if (j >= theiler)
            scan(typed, vectors - j, j, 1, j == 0 ? lines.closed_on_main : own.diagonal, nullptr);
        },
        comparison);
    progress.advance(1);
  });
  for (const Histograms& part : parts) lines.closed.add(part);
  return lines;
}

}  // namespace quadrat::rqa::designs

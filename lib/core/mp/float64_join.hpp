#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/device/context.hpp"
#include "core/mp/recurrence.hpp"

namespace quadrat::mp {

/// Holds parts of a region. The kernels are made for strips that are short and wide, so a part with
/// few columns is transposed.
struct Parts {
  [[nodiscard]] Index cells() const;

  std::vector<Region> upright;
  std::vector<Region> transposed;
};

/// Computes every cell of some parts of a region in float64, on the device if that has it.
class Float64Join : Noncopyable {
 public:
  /// Offers the neighbours to the collectors. It leaves the strips in which too many cells are all
  /// but equal, and hands them to `give_up`, which also learns whether they are transposed.
  using Kernel = std::function<void(
      const Parts& parts, const std::function<void(std::span<const Strip>, bool)>& give_up)>;

  Float64Join(Side& rows, Side& columns, const Region& region, Index longest, Context& context,
              Progress& progress);

  void compute(const Parts& parts);

 private:
  void compute_on_host(std::span<const Region> regions, bool are_transposed);

  Side* rows_;
  Side* columns_;
  int threads_;
  Progress* progress_;
  Segments segments_;
  /// It is empty if the host does the work.
  Kernel on_device_;
};

}  // namespace quadrat::mp

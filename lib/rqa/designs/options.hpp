#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "device/tuner.hpp"
#include "rqa/parameters.hpp"

/// The designs of T. Rawald's thesis, and of the paper by Rawald, Sips, Marwan and Leser.
namespace quadrat::rqa::designs {

enum class Design : std::uint8_t {
  tuned,
  operators,
  a,
  b,
  c,
  d,
  e,
  grid_atomics,
  grid_sorting,
  kd_tree,
  scalar,
  approximate
};

/// These three mirror kernels/rqa/operators.cl.
enum class Layout : std::uint8_t { column, row };
enum class Form : std::uint8_t { byte, bit, sparse };
enum class Reuse : std::uint8_t { stored, recycled, recomputed };

/// How a stored matrix comes about.
enum class Creation : std::uint8_t { brute_force, grid_atomics, grid_sorting };

/// A point in the space of designs that run the three operators on an OpenCL device: creating the
/// matrix, detecting its vertical lines and detecting its diagonal ones.
struct Flavour {
  Layout layout = Layout::column;
  Form form = Form::byte;
  Reuse reuse = Reuse::stored;
  Index unroll = 1;
  bool optimise = true;
  Creation creation = Creation::brute_force;

  auto operator<=>(const Flavour&) const = default;
};

struct DesignOptions {
  /// The one that the options name; or under a strategy, all that they leave open. None for a
  /// design without operators. Refuses options that do not go together.
  [[nodiscard]] std::vector<Flavour> flavours() const;

  Design design = Design::tuned;
  std::optional<Layout> layout;
  std::optional<Form> form;
  std::optional<Reuse> reuse;
  std::optional<Index> unroll;
  std::optional<bool> optimise;
  std::optional<Strategy> strategy;
  Index strategy_seed = 0;
};

void declare(Options& options, DesignOptions& design);

/// As the flags that choose it.
std::string describe(const Flavour& flavour);

}  // namespace quadrat::rqa::designs

#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "core/rqa/parameters.hpp"

/// The designs of T. Rawald's thesis, and of the paper by Rawald, Sips, Marwan and Leser.
namespace quadrat::rqa::designs {

/// Says how a stored matrix comes about.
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

/// Returns the flavour that the parameters name, or under a strategy all that they leave open.
/// There is none for a design without operators. Refuses parameters that do not go together.
std::vector<Flavour> flavours_of(const Parameters& parameters);

/// Returns the flags that choose it.
std::string describe(const Flavour& flavour);

}  // namespace quadrat::rqa::designs

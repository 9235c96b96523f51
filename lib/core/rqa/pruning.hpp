#pragma once

#include <vector>

#include "core/rqa/sweeper.hpp"

/// These choose between a sweep and the tiles, by what a sample of the cells says that each costs.
namespace quadrat::rqa {

struct Band {
  Range rows;
  bool is_swept;
};

/// Divides the rows of a shard for finding lines.
std::vector<Band> choose_bands(Sweeper& sweeper, Range rows);

/// Returns whether sweeping whole columns is faster than a pass in which each of their cells costs
/// `cell_cost` cells of a tile.
bool repays_sweep(Sweeper& sweeper, Range columns, double cell_cost);

}  // namespace quadrat::rqa

#pragma once

#include <vector>

#include "core/mp/profile.hpp"

namespace quadrat::mp {

/// Returns up to `top` windows with the nearest neighbours, nearest first. All the windows of
/// these pairs that lie in one series start more than `separation` apart. A pair with one of the
/// `flat` windows counts only if there is no other.
std::vector<Index> find_motifs(const Neighbours& profile, Index top, Index separation,
                               bool is_self_join, const std::vector<Range>& flat);

/// Returns up to `top` windows with the furthest neighbours, furthest first, which start more than
/// `separation` apart. A window without a neighbour is no discord.
std::vector<Index> find_discords(const Neighbours& profile, Index top, Index separation);

bool is_among(const std::vector<Range>& runs, Index window);

}  // namespace quadrat::mp

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/mp/result.hpp"

/// The two parallel schemes of chapter 5 of G. Pfeilschifter, "Time Series Analysis with Matrix
/// Profile on HPC Systems", on any number of ranks.
namespace quadrat::mp::distributed {

enum class Scheme : std::uint8_t {
  /// Every rank holds the whole series and takes a pair of bands of diagonals. An all-reduce
  /// leaves the whole profile on each.
  bands,
  /// Every rank holds only the stretches of its triangular tiles. The ranks of each row and each
  /// column of tiles reduce their part of the profile, and send it to rank 0.
  tiles,
};
inline constexpr Names<Scheme, 2> kSchemes{{{"bands", Scheme::bands}, {"tiles", Scheme::tiles}}};

/// Called by all ranks; the profile is rank 0's. Besides those of mp::compute it enters the phases
/// "wait", for the slowest rank, and "communicate". Under `parallel_output` the profile gets there
/// through a temporary file beside that one, which the ranks write together.
PartialResult compute(const Problem& problem, Scheme scheme,
                      const std::optional<std::string>& parallel_output, Context& context);

}  // namespace quadrat::mp::distributed

#pragma once

#include <limits>
#include <string>
#include <vector>

#include "core/base/timing.hpp"
#include "core/mp/profile.hpp"

/// The ways in which the reduced profile gets from the ranks that hold it to rank 0.
namespace quadrat::mp::distributed {

/// The layout of MPI_DOUBLE_INT, whose MPI_MINLOC is just our rule: the nearer, then the first.
struct Entry {
  double distance = std::numeric_limits<double>::infinity();
  int index = -1;
};

/// A stretch of the reduced profile. All ranks list the same ones, and only its holder has entries.
struct Slice {
  Neighbours PartialProfile::* side;
  Range windows;
  int holder = 0;
  std::vector<Entry> entries;
};

/// All ranks call these two, and only rank 0 gets the slices in `whole`.
void collect_by_messages(std::vector<Slice> slices, PartialProfile& whole);

/// The thesis's parallel output: the holders write one file together through MPI-IO, in the phases
/// "file_open" and "file_write". It lies beside `output` until rank 0 has read it, in "write".
void collect_by_file(const std::vector<Slice>& slices, const std::string& output,
                     PartialProfile& whole, Phases& phases);

}  // namespace quadrat::mp::distributed

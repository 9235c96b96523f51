#pragma once

#include <mpi.h>

#include <string>
#include <vector>

#include "command/process_group.hpp"
#include "core/base/index.hpp"

namespace quadrat::mpi {

int rank(MPI_Comm communicator = MPI_COMM_WORLD);
int ranks();

/// Starts and ends MPI. A failing MPI call ends the whole job, as it does by default.
class World final : public ProcessGroup {
 public:
  World();
  ~World() override;

  [[nodiscard]] bool is_alone() const override { return ranks() == 1; }
  [[nodiscard]] bool is_leader() const override;
  [[nodiscard]] bool broadcast(bool decision) const override;
  void before_error_message() const override;
  void abort(int status) const override;
};

/// Each rank's value, on rank 0.
std::vector<double> gather(double value);

/// Returns the text of rank 0 on each rank.
std::string broadcast_text(std::string text);

/// A count for MPI, whose counts have 32 bits.
int count_of(Index size);

}  // namespace quadrat::mpi

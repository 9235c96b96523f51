#include "mpi/world.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "core/base/error.hpp"

namespace quadrat::mpi {

World::World() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
}

World::~World() {
  MPI_Finalize();
}

bool World::is_leader() const {
  return rank() == 0;
}

bool World::broadcast(bool decision) const {
  MPI_Bcast(&decision, 1, MPI_CXX_BOOL, 0, MPI_COMM_WORLD);
  return decision;
}

void World::before_error_message() const {
  // Bad input fails every rank alike. The leader then ends the job before the others repeat it.
  if (!is_leader()) std::this_thread::sleep_for(std::chrono::seconds(3));
}

void World::abort(int status) const {
  if (!is_alone()) MPI_Abort(MPI_COMM_WORLD, status);
}

int rank(MPI_Comm communicator) {
  int own = 0;
  MPI_Comm_rank(communicator, &own);
  return own;
}

int ranks() {
  int size = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  return size;
}

std::vector<double> gather(double value) {
  std::vector<double> values(rank() == 0 ? ranks() : 0);
  MPI_Gather(&value, 1, MPI_DOUBLE, values.data(), 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  return values;
}

std::string broadcast_text(std::string text) {
  int size = count_of(std::ssize(text));
  MPI_Bcast(&size, 1, MPI_INT, 0, MPI_COMM_WORLD);
  text.resize(size);
  MPI_Bcast(text.data(), size, MPI_CHAR, 0, MPI_COMM_WORLD);
  return text;
}

int count_of(Index size) {
  if (!std::in_range<int>(size)) throw Error("{} elements are too many for one MPI message", size);
  return static_cast<int>(size);
}

}  // namespace quadrat::mpi

// mpirun -n 2 ping_pong BYTES: prints the median seconds of a round trip with blocking messages.
#include <algorithm>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/timing.hpp"
#include "files/messages.hpp"
#include "mpi/world.hpp"

namespace quadrat {
namespace {

double round_trip(std::vector<char>& message) {
  const int other = 1 - mpi::rank();
  const int count = mpi::count_of(std::ssize(message));
  const Stopwatch watch;
  if (other == 1) MPI_Send(message.data(), count, MPI_BYTE, other, 0, MPI_COMM_WORLD);
  MPI_Recv(message.data(), count, MPI_BYTE, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (other == 0) MPI_Send(message.data(), count, MPI_BYTE, other, 0, MPI_COMM_WORLD);
  return watch.seconds();
}

void measure(const std::vector<std::string>& arguments) {
  const Index bytes = arguments.size() == 1 ? parse_integer(arguments[0]).value_or(0) : 0;
  if (bytes < 1 || mpi::ranks() != 2) throw InputError("run it as: mpirun -n 2 ping_pong BYTES");
  std::vector<char> message(bytes);
  std::vector<double> seconds(std::clamp<Index>((Index{1} << 26) / bytes, 11, 1001));
  std::ranges::generate(seconds, [&] { return round_trip(message); });
  std::ranges::sort(seconds);
  if (mpi::rank() == 0) fmt::print("{}\n", seconds[seconds.size() / 2]);
}

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  const quadrat::mpi::World world;
  return quadrat::exit_status_of("ping_pong", [&] { quadrat::measure({argv + 1, argv + argc}); });
}

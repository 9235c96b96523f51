#include "mpi/schemes.hpp"

#include <limits>

#include "core/mp/analysis.hpp"
#include "mpi/world.hpp"

namespace quadrat::mp::distributed {
namespace {

/// The layout of MPI_DOUBLE_INT, whose MPI_MINLOC is just our rule: the nearer, then the first.
struct Entry {
  double distance = std::numeric_limits<double>::infinity();
  int index = -1;
};

/// The best of the pieces for each window in a range.
std::vector<Entry> to_entries(Range range, const std::vector<const Neighbours*>& pieces) {
  Neighbours best(range);
  for (const Neighbours* piece : pieces) best.merge(*piece);
  std::vector<Entry> entries(range.size());
  for (Index i = 0; i < range.size(); ++i)
    entries[i] = {best.distances[i], static_cast<int>(best.indices[i])};
  return entries;
}

void merge_entries(const std::vector<Entry>& entries, Index first, Neighbours& target) {
  for (Index i = 0; i < std::ssize(entries); ++i)
    target.offer(first + i, entries[i].distance, entries[i].index);
}

void wait_for_all(Phases& phases) {
  phases.enter("wait");
  MPI_Barrier(MPI_COMM_WORLD);
  phases.enter("communicate");
}

PartialProfile by_bands(const Problem& problem, Context& context) {
  const PartialProfile own =
      compute_region(problem, paired_bands(problem, {mpi::rank(), mpi::ranks()}), context);
  wait_for_all(context.phases);
  PartialProfile whole = empty_profile(problem.row_count(), problem.is_self_join);
  for (const auto side : {&PartialProfile::of_rows, &PartialProfile::of_columns}) {
    std::vector<Entry> entries = to_entries((whole.*side).windows, {&(own.*side)});
    MPI_Allreduce(MPI_IN_PLACE, entries.data(), mpi::count_of(std::ssize(entries)), MPI_DOUBLE_INT,
                  MPI_MINLOC, MPI_COMM_WORLD);
    merge_entries(entries, 0, whole.*side);
  }
  return whole;
}

/// A row or a column of blocks, and the ranks that have pieces in it.
struct Line {
  Neighbours PartialProfile::* side;
  Range windows;
  std::vector<int> members;
  std::vector<const Neighbours*> own_pieces;
  /// The reduced profile, on the first member.
  std::vector<Entry> entries;
};

/// The rows of blocks, then the columns. Every rank works out the same members.
std::vector<Line> lines_of(const Grid& grid, const std::vector<PartialProfile>& own,
                           bool with_columns) {
  std::vector<Line> lines;
  lines.reserve(grid.block_rows() + grid.block_columns());
  for (Index row = 0; row < grid.block_rows(); ++row)
    lines.push_back({&PartialProfile::of_rows, grid.rows_of(row)});
  for (Index column = 0; column < grid.block_columns(); ++column)
    lines.push_back({&PartialProfile::of_columns, grid.columns_of(column)});
  for (int rank = 0; rank < mpi::ranks(); ++rank) {
    const std::vector<Grid::Piece> pieces = grid.pieces_of(rank);
    for (std::size_t k = 0; k < pieces.size(); ++k) {
      for (const Index number : {pieces[k].block_row, grid.block_rows() + pieces[k].block_column}) {
        Line& line = lines[number];
        if (line.members.empty() || line.members.back() != rank) line.members.push_back(rank);
        if (rank == mpi::rank()) line.own_pieces.push_back(&(own[k].*line.side));
      }
    }
  }
  if (!with_columns) lines.resize(grid.block_rows());
  std::erase_if(lines, [](const Line& line) { return line.members.empty(); });
  return lines;
}

void reduce_among_members(Line& line, int tag) {
  MPI_Group world = MPI_GROUP_NULL;
  MPI_Group group = MPI_GROUP_NULL;
  MPI_Comm members = MPI_COMM_NULL;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, mpi::count_of(std::ssize(line.members)), line.members.data(), &group);
  MPI_Comm_create_group(MPI_COMM_WORLD, group, tag, &members);

  std::vector<Entry> entries = to_entries(line.windows, line.own_pieces);
  if (mpi::rank(members) == 0) line.entries.resize(entries.size());
  MPI_Reduce(entries.data(), line.entries.data(), mpi::count_of(std::ssize(entries)),
             MPI_DOUBLE_INT, MPI_MINLOC, 0, members);

  MPI_Comm_free(&members);
  MPI_Group_free(&group);
  MPI_Group_free(&world);
}

PartialProfile by_tiles(const Problem& problem, Context& context) {
  const Grid grid(problem, mpi::ranks());
  std::vector<PartialProfile> own;
  for (const Grid::Piece& piece : grid.pieces_of(mpi::rank()))
    own.push_back(compute_region(problem, piece.region, context));
  wait_for_all(context.phases);
  // All ranks take the lines in one order, so none waits for a rank that waits for it.
  std::vector<Line> lines = lines_of(grid, own, problem.is_self_join);
  for (int number = 0; number < std::ssize(lines); ++number) {
    if (!lines[number].own_pieces.empty()) reduce_among_members(lines[number], number);
  }

  PartialProfile whole =
      empty_profile(mpi::rank() == 0 ? problem.row_count() : 0, problem.is_self_join);
  for (Line& line : lines) {
    const int holder = line.members[0];
    const int count = mpi::count_of(line.windows.size());
    if (mpi::rank() == 0) {
      line.entries.resize(count);
      if (holder != 0)
        MPI_Recv(line.entries.data(), count, MPI_DOUBLE_INT, holder, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
      merge_entries(line.entries, line.windows.begin, whole.*line.side);
    } else if (mpi::rank() == holder) {
      MPI_Send(line.entries.data(), count, MPI_DOUBLE_INT, 0, 0, MPI_COMM_WORLD);
    }
    line.entries = std::vector<Entry>();
  }
  return whole;
}

}  // namespace

PartialResult compute(const Problem& problem, Scheme scheme, Context& context) {
  PartialProfile whole =
      scheme == Scheme::bands ? by_bands(problem, context) : by_tiles(problem, context);
  whole.cells = whole_region(problem).cells();
  PartialResult result{problem.describe()};
  result.pieces.push_back(std::move(whole));
  return result;
}

}  // namespace quadrat::mp::distributed

#include "mpi/schemes.hpp"

#include "core/mp/analysis.hpp"
#include "mpi/slices.hpp"
#include "mpi/world.hpp"

namespace quadrat::mp::distributed {
namespace {

/// The best of the pieces for each window in a range.
std::vector<Entry> to_entries(Range range, const std::vector<const Neighbours*>& pieces) {
  Neighbours best(range);
  for (const Neighbours* piece : pieces) best.merge(*piece);
  std::vector<Entry> entries(range.size());
  for (Index i = 0; i < range.size(); ++i)
    entries[i] = {best.distances[i], static_cast<int>(best.indices[i])};
  return entries;
}

void wait_for_all(Phases& phases) {
  phases.enter("wait");
  MPI_Barrier(MPI_COMM_WORLD);
  phases.enter("communicate");
}

/// After the all-reduce each rank has the whole, so any number of them can hold an equal share.
std::vector<Slice> by_bands(const Problem& problem, int holders, Context& context) {
  const PartialProfile own =
      compute_region(problem, paired_bands(problem, {mpi::rank(), mpi::ranks()}), context);
  wait_for_all(context.phases);
  const Index windows = problem.row_count();
  std::vector<Slice> slices;
  for (const auto side : {&PartialProfile::of_rows, &PartialProfile::of_columns}) {
    if (side == &PartialProfile::of_columns && !problem.is_self_join) break;
    std::vector<Entry> entries = to_entries({0, windows}, {&(own.*side)});
    MPI_Allreduce(MPI_IN_PLACE, entries.data(), mpi::count_of(windows), MPI_DOUBLE_INT, MPI_MINLOC,
                  MPI_COMM_WORLD);
    for (int holder = 0; holder < holders; ++holder) {
      const Range share{windows * holder / holders, windows * (holder + 1) / holders};
      Slice& slice = slices.emplace_back(Slice{side, share, holder});
      if (holder == mpi::rank())
        slice.entries.assign(entries.begin() + share.begin, entries.begin() + share.end);
    }
  }
  return slices;
}

/// A row or a column of blocks, and the ranks that have pieces in it.
struct Line {
  Neighbours PartialProfile::* side;
  Range windows;
  std::vector<int> members;
  std::vector<const Neighbours*> own_pieces;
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

/// Returns the reduced profile on the first member.
std::vector<Entry> reduce_among_members(const Line& line, int tag) {
  MPI_Group world = MPI_GROUP_NULL;
  MPI_Group group = MPI_GROUP_NULL;
  MPI_Comm members = MPI_COMM_NULL;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, mpi::count_of(std::ssize(line.members)), line.members.data(), &group);
  MPI_Comm_create_group(MPI_COMM_WORLD, group, tag, &members);

  std::vector<Entry> entries = to_entries(line.windows, line.own_pieces);
  std::vector<Entry> reduced(mpi::rank(members) == 0 ? entries.size() : 0);
  MPI_Reduce(entries.data(), reduced.data(), mpi::count_of(std::ssize(entries)), MPI_DOUBLE_INT,
             MPI_MINLOC, 0, members);

  MPI_Comm_free(&members);
  MPI_Group_free(&group);
  MPI_Group_free(&world);
  return reduced;
}

std::vector<Slice> by_tiles(const Problem& problem, Context& context) {
  const Grid grid(problem, mpi::ranks());
  std::vector<PartialProfile> own;
  for (const Grid::Piece& piece : grid.pieces_of(mpi::rank()))
    own.push_back(compute_region(problem, piece.region, context));
  wait_for_all(context.phases);
  // All ranks take the lines in one order, so none waits for a rank that waits for it.
  std::vector<Slice> slices;
  for (const Line& line : lines_of(grid, own, problem.is_self_join)) {
    const int tag = mpi::count_of(std::ssize(slices));
    slices.push_back({line.side, line.windows, line.members[0]});
    if (!line.own_pieces.empty()) slices.back().entries = reduce_among_members(line, tag);
  }
  return slices;
}

}  // namespace

PartialResult compute(const Problem& problem, Scheme scheme,
                      const std::optional<std::string>& parallel_output, Context& context) {
  std::vector<Slice> slices = scheme == Scheme::bands
                                  ? by_bands(problem, parallel_output ? mpi::ranks() : 1, context)
                                  : by_tiles(problem, context);
  PartialProfile whole =
      empty_profile(mpi::rank() == 0 ? problem.row_count() : 0, problem.is_self_join);
  if (parallel_output) {
    collect_by_file(slices, *parallel_output, whole, context.phases);
  } else {
    collect_by_messages(std::move(slices), whole);
  }
  whole.cells = whole_region(problem).cells();
  PartialResult result{problem.describe()};
  result.pieces.push_back(std::move(whole));
  return result;
}

}  // namespace quadrat::mp::distributed

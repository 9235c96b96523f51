#include "mpi/slices.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "core/base/error.hpp"
#include "files/files.hpp"
#include "mpi/world.hpp"

namespace quadrat::mp::distributed {
namespace {

void merge_entries(const Slice& slice, const std::vector<Entry>& entries, PartialProfile& whole) {
  for (Index i = 0; i < std::ssize(entries); ++i)
    (whole.*slice.side).offer(slice.windows.begin + i, entries[i].distance, entries[i].index);
}

Index bytes_of(const Slice& slice) {
  return slice.windows.size() * Index{sizeof(Entry)};
}

/// Unlike the other calls, those on files return their errors.
void require_success(int status, const std::string& path) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> cause{};
  int length = 0;
  MPI_Error_string(status, cause.data(), &length);
  throw Error("{}: the ranks cannot write it ({}); all of them need this folder, and room in it",
              path, cause.data());
}

/// The slices follow each other in the file. In each call, every rank writes its next one.
void write_together(const std::vector<Slice>& slices, const std::string& path, Phases& phases) {
  std::vector<int> held(mpi::ranks());
  std::vector<std::pair<MPI_Offset, const Slice*>> own;
  MPI_Offset offset = 0;
  for (const Slice& slice : slices) {
    ++held[slice.holder];
    if (slice.holder == mpi::rank()) own.emplace_back(offset, &slice);
    offset += bytes_of(slice);
  }
  const Slice nothing{};
  own.resize(std::ranges::max(held), {0, &nothing});

  phases.enter("file_open");
  MPI_File file = MPI_FILE_NULL;
  // Rank 0 has created it, so this fails on a node that has another folder of that name.
  require_success(
      MPI_File_open(MPI_COMM_WORLD, path.c_str(), MPI_MODE_WRONLY, MPI_INFO_NULL, &file), path);
  phases.enter("file_write");
  for (const auto& [place, slice] : own) {
    const int bytes = mpi::count_of(bytes_of(*slice));
    MPI_Status status{};
    require_success(
        MPI_File_write_at_all(file, place, slice->entries.data(), bytes, MPI_BYTE, &status), path);
    int written = 0;
    MPI_Get_count(&status, MPI_BYTE, &written);
    require_success(bytes == 0 || written == bytes ? MPI_SUCCESS : MPI_ERR_NO_SPACE, path);
  }
  require_success(MPI_File_close(&file), path);
  MPI_Barrier(MPI_COMM_WORLD);
  phases.enter("write");
}

void read_back(const std::vector<Slice>& slices, const std::string& path, PartialProfile& whole) {
  std::ifstream file(path, std::ios::binary);
  for (const Slice& slice : slices) {
    std::vector<Entry> entries(slice.windows.size());
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): a stream reads only characters
    if (!file.read(reinterpret_cast<char*>(entries.data()), bytes_of(slice)))
      throw Error("{}: the ranks have not written all of it; check the disk's free space", path);
    merge_entries(slice, entries, whole);
  }
}

}  // namespace

void collect_by_messages(std::vector<Slice> slices, PartialProfile& whole) {
  for (Slice& slice : slices) {
    std::vector<Entry> entries = std::move(slice.entries);
    const int count = mpi::count_of(slice.windows.size());
    if (mpi::rank() == 0) {
      entries.resize(count);
      if (slice.holder != 0)
        MPI_Recv(entries.data(), count, MPI_DOUBLE_INT, slice.holder, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
      merge_entries(slice, entries, whole);
    } else if (mpi::rank() == slice.holder) {
      MPI_Send(entries.data(), count, MPI_DOUBLE_INT, 0, 0, MPI_COMM_WORLD);
    }
  }
}

void collect_by_file(const std::vector<Slice>& slices, const std::string& output,
                     PartialProfile& whole, Phases& phases) {
  if (mpi::rank() != 0) {
    write_together(slices, mpi::broadcast_text({}), phases);
    return;
  }
  with_temporary_file(std::filesystem::absolute(output), [&](const std::string& path) {
    std::ofstream(path).close();
    write_together(slices, mpi::broadcast_text(path), phases);
    read_back(slices, path, whole);
  });
}

}  // namespace quadrat::mp::distributed

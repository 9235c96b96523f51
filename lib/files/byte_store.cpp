#include "files/byte_store.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "core/base/error.hpp"
#include "files/files.hpp"

namespace quadrat {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{4} << 20;

Error no_room(const std::string& cause) {
  return Error(
      "cannot keep the input's values in a temporary file ({}); set TMPDIR to a folder with room, "
      "or give the input as .npy",
      cause);
}

}  // namespace

ByteStore::ByteStore(const std::string& path)
    : path_(path), file_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (file_ < 0) throw InputError("cannot be read ({}); check the path", system_cause());
  size_ = lseek(file_, 0, SEEK_END);
}

ByteStore::~ByteStore() {
  if (file_ >= 0) close(file_);
}

void ByteStore::append(std::span<const std::byte> bytes) {
  size_ += std::ssize(bytes);
  if (file_ < 0 && size_ > memory_limit_) move_to_file();
  if (file_ >= 0) {
    write(bytes);
    return;
  }
  while (!bytes.empty()) {
    if (memory_.empty()) memory_.emplace_back();  // a small input stays small
    if (memory_.back().size() == kPieceBytes) memory_.emplace_back().reserve(kPieceBytes);
    std::vector<std::byte>& piece = memory_.back();
    const auto part = bytes.first(std::min(bytes.size(), kPieceBytes - piece.size()));
    piece.insert(piece.end(), part.begin(), part.end());
    bytes = bytes.subspan(part.size());
  }
}

void ByteStore::read(Index offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const Index done =
        file_ < 0 ? read_piece(offset, bytes) : pread(file_, bytes.data(), bytes.size(), offset);
    if (done <= 0) {
      throw Error("{}: reading failed ({})", path_,
                  done == 0 ? "it has become shorter" : system_cause());
    }
    offset += done;
    bytes = bytes.subspan(done);
  }
}

Index ByteStore::read_piece(Index offset, std::span<std::byte> bytes) const {
  const auto rest = std::span(memory_[offset / kPieceBytes]).subspan(offset % kPieceBytes);
  const Index size = std::min(std::ssize(rest), std::ssize(bytes));
  std::copy_n(rest.begin(), size, bytes.begin());
  return size;
}

void ByteStore::move_to_file() {
  std::error_code no_folder;
  path_ = std::filesystem::temp_directory_path(no_folder) / "quadrat-XXXXXX";
  if (no_folder) throw no_room(no_folder.message());
  file_ = mkstemp(path_.data());
  if (file_ < 0) throw no_room(system_cause());
  unlink(path_.c_str());  // so that it goes with the process, however that ends
  for (const std::vector<std::byte>& piece : memory_) write(piece);
  memory_.clear();
}

void ByteStore::write(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const Index done = ::write(file_, bytes.data(), bytes.size());
    if (done < 0) throw no_room(system_cause());
    bytes = bytes.subspan(done);
  }
}

}  // namespace quadrat

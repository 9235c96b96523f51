#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/base/index.hpp"
#include "core/base/noncopyable.hpp"

namespace quadrat {

/// Bytes that any number of threads can read in any order.
class ByteStore : Noncopyable {
 public:
  /// Holds the bytes of a regular file.
  explicit ByteStore(const std::string& path);
  /// Starts empty. Once more than `memory_limit` are appended, they move to a temporary file.
  explicit ByteStore(Index memory_limit) : memory_limit_(memory_limit) {}
  ~ByteStore();

  void append(std::span<const std::byte> bytes);
  [[nodiscard]] Index size() const { return size_; }
  void read(Index offset, std::span<std::byte> bytes) const;

 private:
  [[nodiscard]] Index read_piece(Index offset, std::span<std::byte> bytes) const;
  void move_to_file();
  void write(std::span<const std::byte> bytes) const;

  std::string path_;
  int file_ = -1;
  /// They lie in pieces, so that growing copies nothing.
  std::vector<std::vector<std::byte>> memory_;
  Index memory_limit_ = 0;
  Index size_ = 0;
};

}  // namespace quadrat

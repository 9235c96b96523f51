#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/index.hpp"

namespace quadrat {

/// Bytes that any number of threads can read in any order.
class ByteStore {
 public:
  /// Those of a regular file.
  explicit ByteStore(const std::string& path);
  /// None yet. Once more than `most_in_memory` are appended, they move to a temporary file.
  explicit ByteStore(Index most_in_memory) : most_in_memory_(most_in_memory) {}
  ByteStore(const ByteStore&) = delete;
  ByteStore& operator=(const ByteStore&) = delete;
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
  /// In pieces, so that growing copies nothing.
  std::vector<std::vector<std::byte>> memory_;
  Index most_in_memory_ = 0;
  Index size_ = 0;
};

}  // namespace quadrat

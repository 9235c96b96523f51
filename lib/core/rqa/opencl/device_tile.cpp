#include "core/rqa/opencl/device_tile.hpp"

namespace quadrat::rqa::opencl {
namespace {

Word reversed(Word word) {
  word = ((word >> 1) & 0x5555555555555555) | ((word & 0x5555555555555555) << 1);
  word = ((word >> 2) & 0x3333333333333333) | ((word & 0x3333333333333333) << 2);
  word = ((word >> 4) & 0x0f0f0f0f0f0f0f0f) | ((word & 0x0f0f0f0f0f0f0f0f) << 4);
  return __builtin_bswap64(word);
}

/// Two of the device's words for each of the host's, and the margins.
Index word_count(Index columns, Index pitch) {
  return (2 * ceil_div(columns, kWordBits) + 2) * pitch;
}

}  // namespace

DeviceTile::DeviceTile(OpenClDevice& device, const Tile& largest)
    : pitch(round_up(std::max<Index>(largest.rows.size(), 1), kDeviceWordBits)) {
  const Index count = word_count(largest.columns.size(), pitch);
  // The margins may hold anything, but a simulator that checks kernels wants them set.
  words = device.is_gpu() ? device.new_buffer(count * Index{sizeof(cl_uint)})
                          : device.upload(std::vector<cl_uint>(count));
}

void DeviceTile::write(const cl::CommandQueue& queue, const BitMatrix& bits) {
  region = bits.tile();
  std::vector<cl_uint> staged(word_count(bits.columns(), pitch));
  for (Index word = 0; word < bits.words_per_row(); ++word) {
    for (Index row = 0; row < bits.rows(); ++row) {
      const Word cells = reversed(bits.row(row)[word]);
      staged[(2 * word + 1) * pitch + row] = static_cast<cl_uint>(cells >> kDeviceWordBits);
      staged[(2 * word + 2) * pitch + row] = static_cast<cl_uint>(cells);
    }
  }
  queue.enqueueWriteBuffer(words, CL_TRUE, 0, std::span(staged).size_bytes(), staged.data());
}

void DeviceTile::read(const cl::CommandQueue& queue, BitMatrix& bits) const {
  bits.reshape(region);
  std::vector<cl_uint> staged(word_count(bits.columns(), pitch));
  download(queue, words, staged);
  for (Index word = 0; word < bits.words_per_row(); ++word) {
    for (Index row = 0; row < bits.rows(); ++row) {
      const Word first = staged[(2 * word + 1) * pitch + row];
      bits.row(row)[word] =
          reversed((first << kDeviceWordBits) | staged[(2 * word + 2) * pitch + row]);
    }
  }
}

}  // namespace quadrat::rqa::opencl

#pragma once

#include <hwy/aligned_allocator.h>

#include <array>
#include <cstdint>
#include <span>

#include "core/rqa/bit_matrix.hpp"
#include "core/rqa/box.hpp"

namespace quadrat::rqa::cpu {

/// Holds the vectors of some rows side by side, so that one column is compared with many at once.
class GatheredRows {
 public:
  static constexpr Index kMaxRows = 512;
  /// It has a bit for each row.
  using Words = std::array<Word, kMaxRows / kWordBits>;

  explicit GatheredRows(const AnyComparison& comparison);

  /// With a lag of 1 it takes the row before each, or any if there is none.
  void gather(std::span<const std::int32_t> rows, Index lag);

  /// Each returns those of the `wanted` rows that it finds.
  [[nodiscard]] Words nearer_than(double threshold, Index column, const Words& wanted) const;
  [[nodiscard]] Words near_to(const Box& box, const Words& wanted) const;

  static Words first_rows(Index count) {
    Words words;
    for (Index word = 0; word < std::ssize(words); ++word)
      words[word] = low_bits(std::clamp<Index>(count - word * kWordBits, 0, kWordBits));
    return words;
  }

 private:
  const AnyComparison* comparison_;
  /// Each word of rows has its components one after the other, in the type of the comparison.
  hwy::AlignedFreeUniquePtr<double[]> samples_;  // NOLINT(*-avoid-c-arrays): Highway's type
};

}  // namespace quadrat::rqa::cpu

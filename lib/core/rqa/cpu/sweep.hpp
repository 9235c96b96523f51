#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/noncopyable.hpp"
#include "core/rqa/cpu/gathered.hpp"

namespace quadrat::rqa::cpu {

inline constexpr Index kGroupColumns = 64;

/// Each stretch of candidates has a bit for its first place, and one for its last.
struct Stretches {
  [[nodiscard]] bool empty() const { return firsts == 0; }

  /// Removes the first, and returns its places.
  Range take() {
    const Range places{origin + __builtin_ctzll(firsts), origin + __builtin_ctzll(lasts) + 1};
    firsts &= firsts - 1;
    lasts &= lasts - 1;
    return places;
  }

  Word firsts;
  Word lasts;
  Index origin;
};

/// Holds some of the rows that may recur with a group of columns, in order.
class Candidates {
 public:
  using Words = GatheredRows::Words;

  /// With a lag of 1 it is about the cell before each on its diagonal.
  Candidates(const Criteria& criteria, Index lag);

  void assign(std::span<const std::int32_t> rows);

  [[nodiscard]] const Words& all() const { return all_; }
  /// Returns those of the wanted rows that recur with the column.
  [[nodiscard]] Words recurrences(Index column, Words wanted) const;
  [[nodiscard]] const GatheredRows& of_first_criterion() const { return gathered_[0]; }

  /// Returns the stretches of neighbouring rows in one word of the cells.
  [[nodiscard]] Stretches stretches(const Words& cells, Index word) const {
    const Word joined = cells[word] & (cells[word] << 1) & follows_[word];
    return {cells[word] & ~joined, cells[word] & ~(joined >> 1), word * kWordBits};
  }

  /// Calls `visit` with the places of each stretch. The end of a word ends one too.
  void for_each_stretch(const Words& cells, const auto& visit) const {
    for (Index word = 0; word < std::ssize(cells); ++word) {
      for (Stretches rest = stretches(cells, word); !rest.empty();) visit(rest.take());
    }
  }

 private:
  const Criteria* criteria_;
  Index lag_;
  std::vector<GatheredRows> gathered_;
  Words all_{};
  /// These are the rows that come directly after the candidate before them.
  Words follows_{};
};

/// Is shown the candidates of one group of columns after the other, and belongs to one thread.
class Visitor : Noncopyable {
 public:
  using Indices = std::span<const std::int32_t>;

  virtual ~Visitor() = default;

  /// `rows` has up to GatheredRows::kMaxRows of them, after those of the last call.
  virtual void visit(Indices columns, Indices rows) = 0;
  virtual void end(Indices /*columns*/) {}
};

/// Takes a thread for each visitor. Returns how many cells they were shown.
Index sweep(const AnyComparison& comparison, Range rows, std::span<const std::int32_t> order,
            std::span<Visitor* const> visitors, Progress& progress);

}  // namespace quadrat::rqa::cpu

#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat::rqa {

/// Says how many lines there are of each length.
class Histogram {
 public:
  struct Bin {
    Index length;
    Index count;
    bool operator==(const Bin&) const = default;
  };

  void add(Index length, Index count = 1) {
    if (length >= std::ssize(counts_)) counts_.resize(length + 1);
    counts_[length] += count;
  }

  /// Returns the counts by length, for a hot loop whose lines are no longer than this.
  Index* counts_up_to(Index length) {
    if (length >= std::ssize(counts_)) counts_.resize(length + 1);
    return counts_.data();
  }

  /// Adds counts that are indexed by length.
  void add(std::span<const Index> counts) {
    for (Index length = std::ssize(counts) - 1; length > 0; --length) {
      if (counts[length] != 0) add(length, counts[length]);
    }
  }

  void add(const Histogram& other) { add(other.counts_); }

  /// The lengths that occur, shortest first.
  [[nodiscard]] std::vector<Bin> bins() const {
    std::vector<Bin> bins;
    for (Index length = 1; length < std::ssize(counts_); ++length) {
      if (counts_[length] != 0) bins.push_back({length, counts_[length]});
    }
    return bins;
  }

  [[nodiscard]] Index points() const {
    Index sum = 0;
    for (Index length = 1; length < std::ssize(counts_); ++length) sum += length * counts_[length];
    return sum;
  }

  [[nodiscard]] Index count(Index length) const {
    return length < std::ssize(counts_) ? counts_[length] : 0;
  }

  [[nodiscard]] Index lines() const { return std::reduce(counts_.begin(), counts_.end()); }

  bool operator==(const Histogram& other) const { return bins() == other.bins(); }

 private:
  std::vector<Index> counts_;
};

struct Histograms {
  Histogram diagonal;
  Histogram vertical;
  Histogram white;

  void add(const Histograms& other) {
    diagonal.add(other.diagonal);
    vertical.add(other.vertical);
    white.add(other.white);
  }

  bool operator==(const Histograms&) const = default;
};

}  // namespace quadrat::rqa

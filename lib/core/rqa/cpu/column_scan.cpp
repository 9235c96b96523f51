#include "core/rqa/cpu/kernels.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "core/base/threads.hpp"
#include "core/device/context.hpp"

namespace quadrat::rqa::cpu {
namespace {

constexpr Index kStripColumns = 512;
constexpr Index kRowsAtOnce = 512;

class StripScanner {
 public:
  StripScanner(const Criteria& criteria, Shape shape, const Parameters& parameters)
      : criteria_(&criteria), shape_(shape), parameters_(parameters), scanner_(shape, parameters) {}

  void scan_strip(Range columns) {
    columns_ = columns;
    above_.assign(ceil_div(columns.size(), kWordBits), 0);
    tracks_.assign(columns.size(), {});
    for (Index top = 0; top < shape_.rows; top += kRowsAtOnce) {
      compare(*criteria_, {overlap({0, shape_.rows}, {top, top + kRowsAtOnce}), columns}, bits_);
      for (Index row = 0; row < bits_.rows(); ++row) {
        if (parameters_.masks_columns()) clear_theiler_window(top, row);
        for (Index first = 0; first < columns.size(); first += kWordBits)
          advance(top + row, first, bits_.word_at(row, first));
      }
    }
    for (Index first = 0; first < columns.size(); first += kWordBits)
      advance(shape_.rows, first, 0);
  }

  ColumnScan finish() { return scanner_.finish(); }

 private:
  struct Track {
    Index begin = 0;
    Range last_line;
  };

  void clear_theiler_window(Index top, Index row) {
    const Index i = top + row;
    const Index reach = std::min(*parameters_.theiler, kMaxVectors);
    const Range window = overlap(columns_, {i - reach + 1, i + reach});
    for (Index j = window.begin; j < window.end; ++j) {
      if (bits_.get(row, j - columns_.begin)) scanner_.add_to_diagonals({i, i + 1}, j);
      bits_.set(row, j - columns_.begin, false);
    }
  }

  void advance(Index row, Index first, Word cells) {
    const Word above = std::exchange(above_[first / kWordBits], cells);
    for (Word begun = cells & ~above; begun != 0; begun &= begun - 1)
      tracks_[first + std::countr_zero(begun)].begin = row;
    for (Word ended = above & ~cells; ended != 0; ended &= ended - 1) {
      const Index column = first + std::countr_zero(ended);
      const Range line{tracks_[column].begin, row};
      scanner_.add_line(line, std::exchange(tracks_[column].last_line, line));
      scanner_.add_to_diagonals(line, columns_.begin + column);
    }
  }

  const Criteria* criteria_;
  Shape shape_;
  Parameters parameters_;
  ColumnScanner scanner_;
  BitMatrix bits_;
  Range columns_;
  std::vector<Word> above_;
  std::vector<Track> tracks_;
};

}  // namespace

ColumnScan scan_columns(const Criteria& criteria, Range columns, Shape shape,
                        const Parameters& parameters, const Context& context) {
  const Index strips = ceil_div(columns.size(), kStripColumns);
  std::vector<StripScanner> scanners(std::clamp<Index>(strips, 1, context.threads()),
                                     StripScanner(criteria, shape, parameters));
  Progress progress(context, strips);
  for_each_item(strips, static_cast<int>(scanners.size()), [&](int worker, Index strip) {
    const Index first = columns.begin + strip * kStripColumns;
    scanners[worker].scan_strip(overlap(columns, {first, first + kStripColumns}));
    progress.advance(1);
  });
  ColumnScan scan;
  for (StripScanner& scanner : scanners) scan.add(scanner.finish());
  return scan;
}

}  // namespace quadrat::rqa::cpu

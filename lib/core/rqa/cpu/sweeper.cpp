#include "core/rqa/sweeper.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <numeric>

#include "core/rqa/cpu/kernels.hpp"
#include "core/rqa/cpu/sweep.hpp"

namespace quadrat::rqa::cpu {
namespace {

/// Holds the columns of a density image, each in one piece and with its own lock.
struct ImageColumns {
  explicit ImageColumns(const DensityImage& image)
      : cell(image.cell), height(image.height), points(image.points.size()), locks(image.width) {}

  void add_to(DensityImage& image) const {
    constexpr Index kAtOnce = 8;
    for (Index left = 0; left < image.width; left += kAtOnce) {
      for (Index row = 0; row < height; ++row) {
        for (Index column = left; column < std::min(left + kAtOnce, image.width); ++column)
          image.points[row * image.width + column] += points[column * height + row];
      }
    }
  }

  Index cell;
  Index height;
  std::vector<Index> points;
  std::vector<std::mutex> locks;
};

class LineVisitor final : public Visitor {
 public:
  LineVisitor(const Criteria& criteria, Range rows, DiagonalLines& diagonals, PartialLines& lines,
              ImageColumns& image)
      : criteria_(criteria),
        rows_(rows),
        diagonals_(diagonals),
        column_ends_(lines.columns),
        image_(image),
        candidates_(criteria, 0),
        previous_(criteria, 1) {
    tracks_.fill({.line = {rows.begin, rows.begin}});
  }

  void visit(Indices columns, Indices rows) override {
    candidates_.assign(rows);
    previous_.assign(rows);
    for (std::size_t k = 0; k < rows.size() && image_.cell > 0; ++k)
      pixels_[k] = rows[k] / static_cast<std::int32_t>(image_.cell);
    starts_.clear();
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const Candidates::Words cells = candidates_.recurrences(columns[k], candidates_.all());
      for (Index word = 0; word < std::ssize(cells); ++word) {
        if (cells[word] != 0) add(tracks_[k], candidates_.stretches(cells, word), rows);
      }
      if (image_.cell > 0) add_to_image(columns[k], cells);
      add_starts(columns[k], rows, cells);
    }
    walk_diagonals(criteria_, starts_, diagonals_, closed.diagonal);
  }

  void end(Indices columns) override {
    for (std::size_t k = 0; k < columns.size(); ++k) {
      Track track = std::exchange(tracks_[k], {.line = {rows_.begin, rows_.begin}});
      Index last = track.line.size();
      if (track.line.end < rows_.end) {
        close_line(track);
        last = track.line.end - rows_.end;
      }
      column_ends_[columns[k]] = track.head == 0 ? Ends<Index>{last, 0} : Ends{track.head, last};
    }
  }

  Histograms closed;

 private:
  struct Track {
    /// This is the column's first run, once that has ended.
    Index head = 0;
    Range line;
  };

  void close_line(Track& track) {
    track.head == 0 ? void(track.head = track.line.size()) : closed.vertical.add(track.line.size());
  }

  void add(Track& track, Stretches stretches, Indices rows) {
    const Index last_row = rows[stretches.origin + std::bit_width(stretches.lasts) - 1];
    // Only the first stretch can continue a line, and the column's head ends with the second.
    for (bool is_first = true; !stretches.empty() && (is_first || track.head == 0);
         is_first = false) {
      const Range places = stretches.take();
      const Index begin = rows[places.begin];
      if (begin > track.line.end) {
        close_line(track);
        track.head == 0 ? void(track.head = track.line.end - begin)
                        : closed.white.add(begin - track.line.end);
        track.line.begin = begin;
      }
      track.line.end = begin + places.size();
    }
    Range line = track.line;
    Index* const vertical = closed.vertical.counts_up_to(line.size() + kWordBits);
    Index* const white = closed.white.counts_up_to(last_row - line.begin);
    while (!stretches.empty()) {
      const Range places = stretches.take();
      const Index begin = rows[places.begin];
      ++vertical[line.size()];
      ++white[begin - line.end];
      line = {begin, begin + places.size()};
    }
    track.line = line;
  }

  void add_to_image(Index column, const Candidates::Words& cells) {
    const Index pixel = column / image_.cell;
    const std::scoped_lock lock(image_.locks[pixel]);
    Index* points = &image_.points[pixel * image_.height];
    candidates_.for_each_stretch(cells, [&](Range places) {
      const Index last = pixels_[places.end - 1];
      for (; pixels_[places.begin] != last; ++places.begin) ++points[pixels_[places.begin]];
      points[last] += places.size();
    });
  }

  void add_starts(std::int32_t column, Indices rows, Candidates::Words cells) {
    const Index end = std::min(diagonals_.rows.end, column - diagonals_.offsets.begin + 1);
    if (end <= rows[0]) return;
    const Candidates::Words counted = GatheredRows::first_rows(
        end > rows.back() ? std::ssize(rows) : std::ranges::lower_bound(rows, end) - rows.begin());
    std::ranges::transform(cells, counted, cells.begin(), std::bit_and());
    Candidates::Words inner = cells;
    if (rows[0] == diagonals_.rows.begin) inner[0] &= ~Word{1};
    if (column > 0)
      std::ranges::transform(cells, previous_.recurrences(column, inner), cells.begin(),
                             std::bit_xor());
    for_each_bit(cells, [&](Index place) { starts_.push_back({rows[place], column, 0}); });
  }

  const Criteria& criteria_;
  Range rows_;
  DiagonalLines& diagonals_;
  std::span<Ends<Index>> column_ends_;
  ImageColumns& image_;
  Candidates candidates_;
  Candidates previous_;
  std::array<Track, kGroupColumns> tracks_;
  std::array<std::int32_t, GatheredRows::kMaxRows> pixels_{};
  std::vector<DiagonalLines::Line> starts_;
};

class ScanVisitor final : public Visitor {
 public:
  ScanVisitor(const Criteria& criteria, Shape shape, const Parameters& parameters)
      : scanner(shape, parameters),
        window_(parameters.masks_columns() ? std::min(*parameters.theiler, kMaxVectors) : 0),
        candidates_(criteria, 0) {}

  void visit(Indices columns, Indices rows) override {
    candidates_.assign(rows);
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const Index column = columns[k];
      candidates_.for_each_stretch(
          candidates_.recurrences(column, candidates_.all()), [&](Range places) {
            const Range stretch{rows[places.begin], rows[places.begin] + places.size()};
            scanner.add_to_diagonals(stretch, column);
            if (window_ == 0) {
              add(tracks_[k], stretch);
              return;
            }
            add(tracks_[k], overlap(stretch, {0, column - window_ + 1}));
            add(tracks_[k], overlap(stretch, {column + window_, kMaxVectors}));
          });
    }
  }

  void end(Indices /*columns*/) override {
    for (Track& track : tracks_) {
      if (!track.line.empty()) scanner.add_line(track.line, track.above);
      track = {};
    }
  }

  ColumnScanner scanner;

 private:
  struct Track {
    Range line;
    Range above;
  };

  void add(Track& track, Range stretch) {
    if (stretch.empty()) return;
    if (stretch.begin != track.line.end) {
      if (!track.line.empty()) scanner.add_line(track.line, std::exchange(track.above, track.line));
      track.line.begin = stretch.begin;
    }
    track.line.end = stretch.end;
  }

  Index window_;
  Candidates candidates_;
  std::array<Track, kGroupColumns> tracks_;
};

class CountVisitor final : public Visitor {
 public:
  CountVisitor(const Criteria& criteria, Key low, Key high)
      : counts(low, high, 1 << 15), comparison_(criteria[0].comparison), candidates_(criteria, 0) {}

  void visit(Indices columns, Indices rows) override {
    candidates_.assign(rows);
    std::visit(
        [&]<class Real>(const Comparison<Real>& typed) {
          for (const Index column : columns) {
            Candidates::Words within = candidates_.recurrences(column, candidates_.all());
            const Candidates::Words below = candidates_.of_first_criterion().nearer_than(
                from_key<Real>(counts.low), column, within);
            for (std::size_t word = 0; word < below.size(); ++word) {
              counts.below += std::popcount(below[word]);
              within[word] ^= below[word];
            }
            for_each_bit(within, [&](Index place) {
              counts.add(key_of(typed.distance(rows[place], column)), 1);
            });
          }
        },
        comparison_);
  }

  DistanceCounts counts;

 private:
  const AnyComparison& comparison_;
  Candidates candidates_;
};

class HostSweeper final : public Sweeper {
 public:
  using Sweeper::Sweeper;

  [[nodiscard]] Costs costs() const override {
    const auto terms = static_cast<double>(terms_of(criteria()[0].comparison));
    const double cell = 1 + terms / 8;
    return {.column = 4000 / cell,
            .cell = 0,
            .candidate = (2 + terms) / cell,
            .point = terms / 2 / cell,
            .vertical_line = 30 / cell,
            .diagonal_line = (150 + 20 * terms) / cell};
  }

  Index find_lines(const Tile& area, DiagonalLines& diagonals, PartialLines& lines,
                   Progress& progress) override {
    ImageColumns image(lines.image);
    std::deque<LineVisitor> visitors;
    const Index cells =
        run(area, progress, visitors, criteria(), area.rows, diagonals, lines, image);
    for (const LineVisitor& visitor : visitors) lines.closed.add(visitor.closed);
    image.add_to(lines.image);
    return cells;
  }

  ColumnScan scan_columns(Range columns) override {
    const Tile area{{0, shape().rows}, columns};
    Progress progress(context(), area.cells());
    std::deque<ScanVisitor> visitors;
    run(area, progress, visitors, criteria(), shape(), parameters());
    ColumnScan scan;
    for (ScanVisitor& visitor : visitors) scan.add(visitor.scanner.finish());
    return scan;
  }

  DistanceCounts count_distances(Key low, Key high) override {
    const Tile area{{0, shape().rows}, {0, shape().columns}};
    Progress progress(context(), area.cells());
    std::deque<CountVisitor> visitors;
    run(area, progress, visitors, criteria(), low, high);
    for (std::size_t i = 1; i < visitors.size(); ++i) visitors[0].counts.add(visitors[i].counts);
    return std::move(visitors[0].counts);
  }

 private:
  /// Makes a visitor for each thread from the arguments, and sweeps.
  Index run(const Tile& area, Progress& progress, auto& visitors, auto&&... arguments) {
    std::vector<Visitor*> each(
        std::clamp<Index>(area.columns.size() / kGroupColumns, 1, context().threads()));
    for (Visitor*& visitor : each) visitor = &visitors.emplace_back(arguments...);
    return sweep(criteria()[0].comparison, area.rows, order_of(area.columns), each, progress);
  }
};

}  // namespace

std::unique_ptr<Sweeper> make_sweeper(const Criteria& criteria, Shape shape,
                                      const Parameters& parameters, Context& context) {
  return std::make_unique<HostSweeper>(criteria, shape, parameters, context, kGroupColumns);
}

}  // namespace quadrat::rqa::cpu

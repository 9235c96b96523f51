#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/mp/channels/long_row.hpp"
#include "core/mp/result.hpp"

namespace quadrat::mp {

/// Keeps the profile of a self-join up to date while its series grows. A new row costs time in
/// proportion to the number of windows. Windows are numbered from the start of the whole series.
class Stream : Noncopyable {
 public:
  /// It goes on from a whole profile of the series. With a limit, it keeps only so many of the last
  /// rows; a window still keeps a neighbour that has since been dropped.
  Stream(const PartialResult& start, const TableView& series, std::optional<Index> limit);

  /// Takes whole rows. A value that is not finite counts as missing.
  void append(std::span<const double> values);

  [[nodiscard]] Range windows() const;
  /// These may begin before windows() does.
  [[nodiscard]] const Neighbours& left() const { return left_; }
  [[nodiscard]] const Neighbours& right() const { return right_; }

 private:
  struct Samples {
    std::vector<double> given;
    std::vector<double> filled;
    double flat_tolerance;
    double largest;
    int exponent = 0;
  };

  [[nodiscard]] Channel channel_of(Index number, Index first_window, Index room) const;
  [[nodiscard]] cpu::ChannelSide side_of(Neighbours& neighbours) const;
  /// Drops what is past the limit, makes room for as much again, and chooses the scales anew.
  void rebuild();
  void append_row(std::span<const double> row);

  Metric metric_;
  Index exclusion_;
  std::optional<Index> limit_;
  std::vector<Index> channel_order_;
  Timeline time_;
  Neighbours left_;
  Neighbours right_;
  /// These begin with the first window of `left_`, and have room for `capacity_` windows.
  std::vector<Samples> samples_;
  Channels channels_;
  Index capacity_ = 0;
  struct Kernel {
    cpu::ChannelSide newer;
    cpu::ChannelSide older;
    cpu::Diagonals diagonals;
    cpu::DeferredErrors errors;
  };
  std::unique_ptr<Kernel> kernel_;
};

}  // namespace quadrat::mp

#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "command/run.hpp"
#include "rqa/designs/options.hpp"
#include "rqa/files.hpp"
#include "rqa/suggestions.hpp"

/// The stages as tools run them. `quadrat rqa` is one after the other.
namespace quadrat::rqa {

/// The options that more than one stage goes by.
struct CommonOptions {
  void declare_options(Options& options);
  /// With the convention's comparison, unless another is given.
  [[nodiscard]] Neighbourhood chosen_neighbourhood() const;
  /// Lays a cross recurrence matrix the way round that the convention has it.
  [[nodiscard]] Trajectories oriented(Trajectories vectors) const;

  Neighbourhood neighbourhood;
  std::optional<Convention> convention;
  DeviceOptions device;
};

class EmbeddingStage {
 public:
  void declare_options(Options& options, CommonOptions& common);
  /// `fits_radii` is false if sliding windows will find their own for a rate or for neighbours.
  Trajectories execute(Run& run, const CommonOptions& common, bool fits_radii) const;

 private:
  struct SecondFile {
    std::string name;
    TableOptions table;
  };

  std::string file_;
  TableOptions table_;
  SecondFile cross_;
  SecondFile joint_;
  DelayOptions delays_;
  Preparation preparation_;
};

/// For About::swept.
inline constexpr std::array<std::string_view, 2> kRadiusFlags{"--radius", "--radius-fraction"};

class LinesStage {
 public:
  void declare_options(Options& options, CommonOptions& common);

  [[nodiscard]] bool has_windows() const { return windows_.size || windows_.step; }
  void drop_image() { lines_.others.image = 0; }

  /// Lets detect() find the lines of a later point too, which differs only in its radius.
  void work_ahead_for(LinesStage& later, const CommonOptions& common) {
    later_.push_back({&later, &common});
  }

  ShardLines detect(Run& run, const CommonOptions& common, const Trajectories& vectors,
                    Shard shard);
  ShardLines detect(Run& run, const CommonOptions& common, const Submatrix& stored,
                    const std::string& path);
  Document detect_in_windows(Run& run, const CommonOptions& common, Trajectories vectors,
                             Shard shard);
  Document analyse_by_design(Run& run, const CommonOptions& common, const Trajectories& vectors,
                             const designs::DesignOptions& design);

 private:
  struct Point {
    LinesStage* stage;
    const CommonOptions* common;
  };

  /// What one pass has found for one of its radii.
  struct Found {
    PartialLines lines;
    Index radii;
    /// These are the device and the time of the whole pass.
    DeviceOptions device;
    double seconds;
  };

  /// The later points that fit in the pass get their results too, in their stages.
  Found pass_over_distances(Run& run, const CommonOptions& common, const Trajectories& vectors,
                            const MatrixParameters& matrix, const LineParameters& lines,
                            Shard shard);
  [[nodiscard]] LineParameters resolve(const CommonOptions& common,
                                       const MatrixParameters& matrix) const;

  LineOptions lines_;
  Windows windows_;
  Execution execution_;
  std::vector<Point> later_;
  std::optional<Found> found_;
};

}  // namespace quadrat::rqa

#pragma once

#include <optional>
#include <string>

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

  Neighbourhood neighbourhood;
  std::optional<Convention> convention;
  DeviceOptions device;
};

class EmbeddingStage {
 public:
  void declare_options(Options& options, CommonOptions& common);
  Trajectories execute(Run& run, const CommonOptions& common) const;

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

class LinesStage {
 public:
  void declare_options(Options& options, CommonOptions& common);

  [[nodiscard]] bool has_windows() const { return windows_.size || windows_.step; }
  void drop_image() { lines_.others.image = 0; }

  ShardLines detect(Run& run, const CommonOptions& common, const Trajectories& vectors,
                    Shard shard);
  ShardLines detect(Run& run, const CommonOptions& common, const Submatrix& stored,
                    const std::string& path);
  Document detect_in_windows(Run& run, const CommonOptions& common, const Trajectories& vectors,
                             Shard shard);
  Document analyse_by_design(Run& run, const CommonOptions& common, const Trajectories& vectors,
                             const designs::DesignOptions& design);

 private:
  [[nodiscard]] LineParameters resolve(const CommonOptions& common,
                                       const MatrixParameters& matrix) const;

  LineOptions lines_;
  Windows windows_;
  Execution execution_;
};

}  // namespace quadrat::rqa

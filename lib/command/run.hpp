#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/timing.hpp"
#include "device/device.hpp"
#include "io/document.hpp"
#include "io/render.hpp"
#include "io/series_source.hpp"
#include "io/table.hpp"

namespace quadrat {

/// What the shared entry point took from the command line.
struct Invocation {
  std::string tool;
  std::vector<std::string> arguments;
  std::string output;
  bool json = false;
  bool quiet = false;
  /// False on all but one of the processes that run it together.
  bool leads = true;
};

/// One run of one tool. Inputs are read and results written through it, so that every file
/// records how it was made without any tool having to.
class Run {
 public:
  explicit Run(Invocation invocation);

  /// Any file, to be read a stretch at a time.
  TableSource open_table(const std::string& name, const TableOptions& options);
  Table read_table(const std::string& name, const TableOptions& options);
  /// One column of any file, in memory. Notes how many of its values are missing.
  SeriesSource read_series(const std::string& name, const TableOptions& options);
  /// A series file, to be read a stretch at a time.
  SeriesSource open_series(const std::string& path);
  Document read(const std::string& path);

  /// Begins the phase "setup", which is for starting a device and building its kernels.
  Device choose_device(const DeviceOptions& options, double one_core_seconds);
  Phases& phases() { return phases_; }

  [[nodiscard]] bool writes_hdf5() const;
  /// Checks a further output as it does the result's. Call it before reading any input.
  void announce_output(const std::string& path);

  /// Writes the result where the command line says, and prints its summary.
  void finish(Document result, Presentation (*present)(const Document&) = nullptr);

  /// More about how it ran, for the provenance and the JSON.
  void add_facts(const Record& facts) { facts_.update(facts); }

  /// The HDF5 file that it has written, without its datasets.
  [[nodiscard]] const StoredDocument& written() const { return written_; }

  /// Prints the record under --json, and else the text.
  void print(const Record& record, const std::string& text) const;

 private:
  /// The digest is asked for only if a file is to record it.
  struct LazyInput {
    std::string path;
    std::function<std::string()> digest;
    Record reading = Record::object();
  };

  TableSource add_table(OpenedTable opened);
  void add_input(LazyInput input);
  void note_gaps(const SeriesSource& series) const;
  [[nodiscard]] Provenance provenance() const;

  Invocation invocation_;
  Phases phases_;
  std::vector<LazyInput> inputs_;
  std::vector<std::string> outputs_;
  Record facts_ = Record::object();
  StoredDocument written_;
  Device device_{.kind = Device::Kind::cpu, .name = "cpu"};
};

/// The file that is there, if running the invocation again would only make the same: a whole one,
/// from this very executable, these arguments and inputs that have not changed.
std::optional<StoredDocument> up_to_date_output(const Invocation& invocation);

}  // namespace quadrat

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/timing.hpp"
#include "command/outputs.hpp"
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
  /// These are the files that it reads, and those that it writes beside `output`.
  std::vector<std::string> inputs;
  std::vector<OutputFile> further_outputs;
  bool force = false;
  bool json = false;
  bool quiet = false;
  /// False on all but one of the processes that run it together.
  bool leads = true;
};

/// One run of one tool. Inputs are read and results written through it, so that every file
/// records how it was made without any tool having to.
class Run {
 public:
  explicit Run(Invocation invocation) : invocation_(std::move(invocation)) {}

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
  /// Chooses the device of `execution` and calls `work`. If `auto` has taken a GPU that turns out
  /// to be busy or too small, the work begins again on the CPU.
  auto on_device(const DeviceOptions& options, double one_core_seconds, auto& execution,
                 const auto& work) {
    execution.device = choose_device(options, one_core_seconds);
    try {
      return work();
    } catch (const DeviceError& error) {
      if (options.device != "auto") throw;
      note(fmt::format("the CPU takes over from {}", error.what()));
      execution.device = choose_device({"cpu", options.threads}, 0);
      return work();
    }
  }
  Phases& phases() { return phases_; }

  [[nodiscard]] bool writes_hdf5() const;
  /// Returns the times of the series that it has read, or that its input files pass on.
  [[nodiscard]] const Timelines& times() const { return times_; }
  /// Writes the result where the command line says, and prints its summary.
  void finish(Document result,
              Presentation (*present)(const Document&, const Timelines&) = nullptr);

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
  void add_time(const std::string& name, const Timeline& time);
  void note_gaps(const SeriesSource& series) const;
  [[nodiscard]] Provenance provenance() const;

  Invocation invocation_;
  Phases phases_;
  std::vector<LazyInput> inputs_;
  Timelines times_;
  Record facts_ = Record::object();
  StoredDocument written_;
  Device device_{.kind = Device::Kind::cpu, .name = "cpu"};
};

/// The file that is there, if running the invocation again would only make the same: a whole one,
/// from this very executable, these arguments and inputs that have not changed.
std::optional<StoredDocument> up_to_date_output(const Invocation& invocation);

}  // namespace quadrat

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/device/context.hpp"
#include "core/series/table.hpp"
#include "files/document.hpp"
#include "files/messages.hpp"
#include "files/outputs.hpp"
#include "files/render.hpp"
#include "files/shards.hpp"
#include "input/input.hpp"

namespace quadrat {

/// Holds what the shared entry point took from the command line.
struct CommandLine {
  std::string tool;
  std::vector<std::string> arguments;
  std::string output;
  /// These are the files that it reads, and those that it writes beside `output`.
  std::vector<std::string> inputs;
  std::vector<OutputFile> further_outputs;
  bool force = false;
  bool json = false;
  bool verbose = false;
  bool quiet = false;
  /// False on all but one of the processes that run it together.
  bool is_leader = true;
  /// These go into the provenance as they are.
  Record facts = Record::object();
  /// A call from Python prints and writes nothing, and its result is all that a file would hold.
  bool is_in_python = false;
  /// These take the place of the files of their names.
  std::map<std::string, Frame> frames;
};

/// One run of one tool. Inputs are read and results written through it, so that every file
/// records how it was made without any tool having to.
class Invocation {
 public:
  explicit Invocation(CommandLine line);

  /// Any file, to be read a stretch at a time.
  TableView open_table(const std::string& name, const TableOptions& options);
  /// Keeps all that it reads of a text file in memory.
  TableView read_table(const std::string& name, const TableOptions& options);
  /// The columns of any file, in memory and with a digest of their values.
  TableView read_series(const std::string& name, const TableOptions& options);
  /// A series file, to be read a stretch at a time.
  TableView open_series(const std::string& path);
  Document read(const std::string& path);
  /// Returns what tells some inputs apart, without the folder and the ending that they share.
  [[nodiscard]] std::vector<std::string> short_names(std::vector<std::string> names) const;
  /// Merges a complete set of shards, given in any order. Begins the phase "compute".
  auto read_shards(const std::vector<std::string>& paths, std::string_view kind,
                   std::string_view made_by, const auto& decode) {
    return merge_shards(complete_set_in_order(paths, kind, made_by), decode,
                        [this](const std::string& path) {
                          context_.phases.enter("read");
                          Document shard = read(path);
                          context_.phases.enter("compute");
                          return shard;
                        });
  }

  /// It prints notes and progress, and what it records goes into the provenance.
  Context& context() { return context_; }
  Context& context(const DeviceOptions& request) {
    context_.request = request;
    return context_;
  }

  [[nodiscard]] const std::string& output() const { return line_.output; }
  [[nodiscard]] bool writes_hdf5() const;
  /// Returns the times of the series that it has read, or that its input files pass on.
  [[nodiscard]] const Timelines& times() const { return times_; }
  /// Writes the result where the command line says, and prints its summary.
  void finish(Document result,
              Presentation (*present)(const Document&, const Timelines&) = nullptr);

  /// Returns the HDF5 file that it has written, without its datasets. In Python it is the whole
  /// result, without a digest.
  [[nodiscard]] StoredDocument take_written() { return std::move(written_); }
  [[nodiscard]] std::vector<std::string> notes() const { return notes_.lines(); }

  /// Prints the record under --json, and else the text.
  void print(const Record& record, const std::string& text) const;

 private:
  /// The digest is asked for only if a file is to record it.
  struct LazyInput {
    std::string path;
    std::function<std::string()> digest;
    Record reading = Record::object();
    std::optional<TableView> to_copy;
  };

  TableView open(const std::string& name, const TableOptions& options, Index memory_limit);
  void add_time(const std::string& name, const Timeline& time);

  /// Returns what the call has counted and timed, and the launch settings that it had.
  [[nodiscard]] Record statistics() const;
  [[nodiscard]] Provenance provenance() const;

  CommandLine line_;
  Notes notes_;
  Context context_;
  std::vector<LazyInput> inputs_;
  Timelines times_;

  StoredDocument written_;
};

/// The file that is there, if running the invocation again would only make the same: a whole one,
/// from this very executable, these arguments and inputs that have not changed.
std::optional<StoredDocument> up_to_date_output(const CommandLine& line);

}  // namespace quadrat

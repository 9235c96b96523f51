#include "command/batch.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <map>
#include <utility>

#include "base/host.hpp"
#include "base/text.hpp"
#include "command/point.hpp"
#include "io/batch_file.hpp"
#include "io/lineage.hpp"

namespace quadrat {
namespace {

/// A point of a batch, until its turn.
struct Entry {
  BatchPoint source;
  std::optional<Point> point;
  /// Why there is no point.
  std::exception_ptr refusal;
  /// Its file, if that is up to date.
  std::optional<StoredDocument> kept;
};

class Batch {
 public:
  Batch(const About& about, const CommandFactory& make, const Team& team, std::string path,
        bool force)
      : about_(about), make_(make), team_(team), path_(std::move(path)), force_(force) {}

  /// Checks all points before the first one runs, and stops at a failure.
  void run(bool json) const {
    std::vector<Entry> entries = read_entries();
    for (const Entry& entry : entries) {
      if (entry.refusal) blaming(place_of(entry), [&] { std::rethrow_exception(entry.refusal); });
    }
    Record outcomes = Record::array();
    for_each_sweep(entries, [&](std::span<Entry> rest) {
      const Record& outcome = outcomes.emplace_back(bring_first_up_to_date(rest));
      if (json || !team_.leads()) return;
      fmt::print("{}: {}\n", rest[0].source.output,
                 outcome["computed"] == true ? "computed" : "up to date");
    });
    if (json && team_.leads()) fmt::print("{}\n", to_json({{"points", outcomes}}));
  }

  /// Reports each point as it ends, so that a crash loses no more than one.
  void run_with_journal() const {
    std::vector<Entry> entries = read_entries();
    for_each_sweep(entries, [&](std::span<Entry> rest) {
      Record outcome;
      try {
        outcome = bring_first_up_to_date(rest);
      } catch (const InputError& error) {
        if (!team_.is_alone()) throw;  // the others may be waiting for this one
        outcome = {{"output", rest[0].source.output}, {"error", one_line(error.what())}};
      }
      if (team_.leads()) fmt::print("{}\n", to_json(outcome));
      std::fflush(stdout);
    });
  }

 private:
  [[nodiscard]] std::string place_of(const Entry& entry) const {
    return fmt::format("{}: line {}", path_, entry.source.line);
  }

  [[nodiscard]] std::vector<Entry> read_entries() const {
    std::vector<Entry> entries;
    for (BatchPoint& source : read_batch_file(path_)) {
      Entry& entry = entries.emplace_back(Entry{std::move(source)});
      try {
        Point point = point_of(entry.source);
        point.check_outputs();
        entry.point = std::move(point);
      } catch (const InputError&) {
        entry.refusal = std::current_exception();
      }
    }
    if (team_.leads()) refuse_clashes(entries);
    return entries;
  }

  /// No two points may write one file, and none may replace what an earlier one reads. A point may
  /// read what an earlier one writes, unless that takes the place of a file from elsewhere.
  void refuse_clashes(const std::vector<Entry>& entries) const {
    std::map<std::string, const Entry*> readers;
    std::map<std::string, const Entry*> writers;
    for (const Entry& entry : entries) {
      if (!entry.point) continue;
      const Invocation& invocation = entry.point->invocation;
      const auto refuse = [&](const std::string& path, std::string_view role, const Entry& other) {
        throw InputError("{}: {} is also {} of line {}; choose another name", place_of(entry), path,
                         role, other.source.line);
      };
      for (const std::string& path : invocation.inputs) {
        const auto writer = writers.find(identity_of(path));
        if (writer != writers.end() && replaces_other_data(*writer->second))
          refuse(path, "the output", *writer->second);
        readers.emplace(identity_of(path), &entry);
      }
      std::vector<std::string> outputs{invocation.output};
      for (const OutputFile& further : invocation.further_outputs) outputs.push_back(further.path);
      for (const std::string& path : outputs) {
        if (const auto reader = readers.find(identity_of(path)); reader != readers.end())
          refuse(path, "an input", *reader->second);
        if (const auto [writer, is_new] = writers.emplace(identity_of(path), &entry); !is_new)
          refuse(path, "the output", *writer->second);
      }
    }
  }

  /// Whether its output is there already, and was made from another file than its input.
  static bool replaces_other_data(const Entry& entry) {
    if (!entry.point || entry.point->invocation.force || !is_document(entry.source.output))
      return false;
    const Provenance earlier = read_description(entry.source.output).provenance;
    const std::vector<std::string>& inputs = entry.point->invocation.inputs;
    return earlier.inputs.empty() != inputs.empty() ||
           (!inputs.empty() && !is_same_file(earlier.inputs[0].path, inputs[0]));
  }

  [[nodiscard]] Point point_of(const BatchPoint& source) const {
    std::optional<Point> point = parse(about_, make_, source.arguments);
    if (!point || source.output.empty()) throw InputError("each point needs an output");
    point->invocation.quiet = true;
    point->invocation.force = point->invocation.force || force_;
    point->invocation.leads = team_.leads();
    return std::move(*point);
  }

  /// Whether the two have their own outputs, and other values of a swept flag, and are else alike.
  [[nodiscard]] bool can_share(const BatchPoint& first, const BatchPoint& second) const {
    const auto flag_of = [](std::string_view word) { return word.substr(0, word.find('=')); };
    if (first.arguments.size() != second.arguments.size() || first.output == second.output)
      return false;
    bool sweeps = false;
    bool is_input = false;
    for (std::size_t i = 0; i < first.arguments.size(); ++i) {
      const std::string_view flag = flag_of(first.arguments[i]);
      is_input = is_input || flag == "--";
      if (first.arguments[i] == second.arguments[i]) continue;
      if (is_input || flag != flag_of(second.arguments[i])) return false;
      if (flag == "--output") continue;
      if (std::ranges::count(about_.swept, flag) == 0) return false;
      sweeps = true;
    }
    return sweeps;
  }

  /// Calls `take` for each entry, with the later ones of its sweep behind it.
  template <class Take>
  void for_each_sweep(std::span<Entry> entries, const Take& take) const {
    constexpr std::size_t kLongestSweep = 64;
    while (!entries.empty()) {
      std::size_t size = 1;
      while (size < std::min(entries.size(), kLongestSweep) &&
             can_share(entries[0].source, entries[size].source))
        ++size;
      for (Entry& entry : entries.first(size)) {
        if (entry.point && team_.leads()) entry.kept = up_to_date_output(entry.point->invocation);
      }
      for (; size > 0; --size, entries = entries.subspan(1)) {
        take(entries.first(size));
        entries[0] = {};
      }
    }
  }

  /// Computes it unless its file is up to date, and says what the file holds.
  [[nodiscard]] Record bring_first_up_to_date(std::span<Entry> sweep) const {
    Entry& entry = sweep[0];
    if (!entry.point) std::rethrow_exception(entry.refusal);
    for (Entry& later : sweep.subspan(1)) {
      if (later.point && !later.kept) entry.point->command->work_ahead_for(*later.point->command);
    }
    const bool is_due = team_.follow(!entry.kept);
    if (is_due) restart_peak_memory();
    const StoredDocument file =
        is_due ? entry.point->execute() : entry.kept.value_or(StoredDocument());
    Record inputs = Record::array();
    for (const Input& input : file.provenance.inputs) inputs.push_back(input.digest);
    return {{"output", entry.source.output},
            {"digest", file.digest},
            {"computed", is_due},
            {"parameters", file.content.parameters},
            {"summary", file.content.summary},
            {"provenance", file.provenance.facts},
            {"seconds", file.provenance.seconds},
            {"input_digests", inputs}};
  }

  const About& about_;
  const CommandFactory& make_;
  const Team& team_;
  std::string path_;
  bool force_;
};

/// Else each point gets its buffers fresh from the kernel, which takes longer than a small point.
void keep_freed_memory() {
#ifdef __GLIBC__
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has begun
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

}  // namespace

void run_batch(About about, const CommandFactory& make, const Team& team,
               const std::vector<std::string>& arguments) {
  std::string path;
  bool json = false;
  bool journal = false;
  bool separately = false;
  bool force = false;
  Options options(about.name, about.purpose, about.example);
  options.text("--batch", "POINTS.yaml", path, kBatchHelp);
  options.toggle("--journal", journal,
                 "Print a line of JSON as each point ends, and go on past one that is refused");
  options.toggle("--separately", separately, "Let no point do the work of later ones with its own");
  declare_force(options, force);
  declare_json(options, json);
  if (!options.parse(arguments)) return;
  if (separately) about.swept = {};
  keep_freed_memory();
  const Batch batch(about, make, team, path, force);
  journal ? batch.run_with_journal() : batch.run(json);
}

bool asks_for_batch(const std::vector<std::string>& arguments) {
  return std::any_of(
      arguments.begin(), std::ranges::find(arguments, "--"),
      [](const std::string& word) { return word == "--batch" || word.starts_with("--batch="); });
}

}  // namespace quadrat

#include "command/run.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <limits>
#include <utility>

#include "base/build.hpp"
#include "base/host.hpp"
#include "base/text.hpp"
#include "command/settings_cache.hpp"
#include "io/files.hpp"
#include "io/input.hpp"
#include "io/render.hpp"
#include "io/sha256.hpp"
#include "io/shards.hpp"

namespace quadrat {
namespace {

const std::string& executable_digest() {
  static const std::string digest = sha256_of_file("/proc/self/exe");
  return digest;
}

std::string command_line(const Invocation& invocation) {
  std::string line = "quadrat " + invocation.tool;
  for (const std::string& argument : invocation.arguments) line += ' ' + shell_word(argument);
  return line;
}

bool is_csv(const std::string& path) {
  return lower_case(path).ends_with(".csv");
}

std::string digests_of(const std::vector<OutputFile>& files) {
  std::vector<std::string> digests(files.size());
  std::ranges::transform(files, digests.begin(), sha256_of_file, &OutputFile::path);
  return fmt::to_string(fmt::join(digests, " "));
}

/// The names are looked up afresh, since a link or the working folder may have changed. A pipe
/// would be used up by looking.
bool has_same_inputs(const Invocation& invocation, const Provenance& recorded) {
  std::vector<std::string> now;
  std::ranges::transform(invocation.inputs, std::back_inserter(now), [](const std::string& path) {
    return std::filesystem::is_regular_file(path) ? input_digest(path) : "";
  });
  std::vector<std::string> then;
  std::ranges::transform(recorded.inputs, std::back_inserter(then), &Input::digest);
  if (now == then) return true;
  // Shards are read in their own order.
  return std::ranges::is_permutation(now, then) && is_document(invocation.inputs[0]) &&
         read_heading(invocation.inputs[0]).content.parameters.contains("shards");
}

}  // namespace

void Run::add_time(const std::string& name, const Timeline& time) {
  (inputs_.empty() ? times_.first : times_.second) = time;
  if (time.jumps.empty() || !invocation_.leads) return;
  const Index row = time.jumps[0].row;
  note(fmt::format(
      "{}: time jumps from {} to {} at row {}{}", name, time.text(row - 1), time.text(row), row,
      time.jumps.size() == 1 ? "" : fmt::format(", the first of {} jumps", time.jumps.size())));
}

TableSource Run::add_table(OpenedTable opened) {
  add_time(opened.table.name, opened.table.time);
  inputs_.push_back({std::move(opened.path), std::move(opened.digest), std::move(opened.reading)});
  return std::move(opened.table);
}

TableSource Run::open_table(const std::string& name, const TableOptions& options) {
  return add_table(quadrat::open_table(name, options, {.digest = writes_hdf5()}));
}

Table Run::read_table(const std::string& name, const TableOptions& options) {
  const Keeping all{.most_in_memory = std::numeric_limits<Index>::max(), .digest = writes_hdf5()};
  return add_table(quadrat::open_table(name, options, all)).load();
}

void Run::note_gaps(const SeriesSource& series) const {
  if (series.missing == 0 || series.missing == series.length || !invocation_.leads) return;
  note(fmt::format("{}: {} of its {} values are missing; the windows that touch them are skipped",
                   series.name, series.missing, series.length));
}

SeriesSource Run::read_series(const std::string& name, const TableOptions& options) {
  SeriesSource series = series_in_memory(read_table(name, options), name, options.prefix);
  note_gaps(series);
  return series;
}

SeriesSource Run::open_series(const std::string& path) {
  SeriesSource series = quadrat::open_series(path);
  add_time(path, series.time);
  inputs_.push_back({path, [digest = series.digest] { return digest; }});
  note_gaps(series);
  return series;
}

Document Run::read(const std::string& path) {
  StoredDocument stored = read_document(path);
  Timelines times = decoding(path, [&] { return Timelines::take_from(stored.content.arrays); });
  if (!times.empty()) times_ = std::move(times);
  inputs_.push_back({path, [digest = stored.digest] { return digest; }});
  return std::move(stored.content);
}

Device Run::choose_device(const DeviceOptions& options, double one_core_seconds) {
  phases_.enter("setup");
  device_ = quadrat::choose_device(options, one_core_seconds);
  device_.settings = load_settings(device_);
  if (!device_.settings.empty()) facts_["launch_settings"] = to_json(device_.settings);
  return device_;
}

bool Run::writes_hdf5() const {
  return !invocation_.output.empty() && !is_csv(invocation_.output);
}

Provenance Run::provenance() const {
  Provenance provenance{.facts = {{"tool", invocation_.tool},
                                  {"version", kVersion},
                                  {"build", kBuild},
                                  {"executable", executable_digest()},
                                  {"command", command_line(invocation_)},
                                  {"created", utc_now()},
                                  {"host", host_name()},
                                  {"processor", processor_name()},
                                  {"device", device_.name},
                                  {"threads", device_.threads},
                                  {"peak_memory_bytes", peak_memory_bytes()}}};
  for (const LazyInput& input : inputs_)
    provenance.inputs.push_back({input.path, input.digest(), input.reading});
  provenance.seconds = phases_.seconds();
  provenance.facts.update(facts_);
  if (!invocation_.further_outputs.empty())
    provenance.facts["further_outputs"] = digests_of(invocation_.further_outputs);
  return provenance;
}

void Run::finish(Document result, Presentation (*present)(const Document&, const Timelines&)) {
  phases_.enter("write");
  if (holds_times(result)) times_.store_in(result.arrays);
  const Presentation presentation = present != nullptr ? present(result, times_) : Presentation();
  const auto describe = [this] { return written_.provenance = provenance(); };
  const std::string digest =
      writes_hdf5() ? write_document(invocation_.output, result, describe) : content_digest(result);
  written_.content = {result.kind, result.parameters, result.summary};
  written_.digest = digest;
  if (is_csv(invocation_.output)) {
    write_text_file(invocation_.output, [&](std::ostream& file) {
      print_csv(file, presentation.csv.value_or(as_listing(result.summary)));
    });
  }
  if (invocation_.quiet) return;

  Record report = std::move(result.summary);
  report["device"] = device_.name;
  report.update(facts_);
  report.update(presentation.details);
  if (!invocation_.json) {
    std::cout << render_text(report);
    for (const Listing& listing : presentation.lists) print_text(std::cout, listing);
    return;
  }
  for (const Listing& listing : presentation.lists) report.erase(listing.name);
  report.update({{"threads", device_.threads},
                 {"parameters", result.parameters},
                 {"digest", digest},
                 {"seconds", phases_.seconds()},
                 {"peak_memory_bytes", peak_memory_bytes()}});
  print_json(std::cout, report, presentation.lists);
}

void Run::print(const Record& record, const std::string& text) const {
  if (!invocation_.quiet) fmt::print("{}", invocation_.json ? to_json(record) + '\n' : text);
}

std::optional<StoredDocument> up_to_date_output(const Invocation& invocation) {
  try {
    StoredDocument stored = verify_document(invocation.output);
    const Provenance& recorded = stored.provenance;
    const bool is_current =
        recorded.facts.value("executable", "") == executable_digest() &&
        recorded.facts.value("command", "") == command_line(invocation) &&
        has_same_inputs(invocation, recorded) &&
        recorded.facts.value("further_outputs", "") == digests_of(invocation.further_outputs);
    return is_current ? std::optional(std::move(stored)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // absent or damaged
  }
}

}  // namespace quadrat

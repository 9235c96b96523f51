#include "command/invocation.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <limits>
#include <utility>

#include "core/base/build.hpp"
#include "core/base/host.hpp"
#include "core/base/text.hpp"
#include "files/files.hpp"
#include "files/installation.hpp"
#include "files/messages.hpp"
#include "files/render.hpp"
#include "files/settings_cache.hpp"
#include "files/sha256.hpp"
#include "files/shards.hpp"
#include "files/summary.hpp"
#include "input/input.hpp"

namespace quadrat {
namespace {

/// A streamed series may be larger than the memory. An audit then ends short of it.
constexpr Index kMaxCopiedValues = Index{1} << 22;
constexpr Index kNoMemoryLimit = std::numeric_limits<Index>::max();

std::string command_line(const CommandLine& line) {
  std::string text = "quadrat " + line.tool;
  for (const std::string& argument : line.arguments) text += ' ' + shell_word(argument);
  return text;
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
bool has_same_inputs(const CommandLine& line, const Provenance& recorded) {
  std::vector<std::string> now;
  std::ranges::transform(line.inputs, std::back_inserter(now), [](const std::string& path) {
    return std::filesystem::is_regular_file(path) ? input_digest(path) : "";
  });
  std::vector<std::string> then;
  std::ranges::transform(recorded.inputs, std::back_inserter(then), &Input::digest);
  if (now == then) return true;
  // Shards are read in their own order.
  return std::ranges::is_permutation(now, then) && is_document(line.inputs[0]) &&
         read_heading(line.inputs[0]).content.parameters.contains("shards");
}

}  // namespace

Invocation::Invocation(CommandLine line) : line_(std::move(line)), notes_(!line_.is_in_python) {
  context_.load_settings = load_settings;
  if (!line_.is_leader) return;
  context_.on_note = [this](std::string_view message) { notes_.add(message); };
  context_.on_progress = progress_meter();
}

Record Invocation::statistics() const {
  Record facts = Record::object();
  if (!context_.device.settings.empty())
    facts["launch_settings"] = to_json(context_.device.settings);
  facts.update(context_.statistics);
  return facts;
}

void Invocation::add_time(const std::string& name, const Timeline& time) {
  if (inputs_.size() < 2) (inputs_.empty() ? times_.first : times_.second) = time;
  if (time.jumps.empty()) return;
  const Index row = time.jumps[0].row;
  context_.note(
      "{}: time jumps from {} to {} at row {}{}", name, time.text(row - 1), time.text(row), row,
      time.jumps.size() == 1 ? "" : fmt::format(", the first of {} jumps", time.jumps.size()));
}

TableView Invocation::open(const std::string& name, const TableOptions& options,
                           Index memory_limit) {
  if (const auto frame = line_.frames.find(name); frame != line_.frames.end()) {
    TableView table = open_frame(name, frame->second, options);
    add_time(name, table.time);
    LazyInput input{std::string(kInMemory), [] { return std::string(); }, {{"raw", true}}};
    if (memory_limit == kNoMemoryLimit || table.rows * table.columns <= kMaxCopiedValues) {
      input.reading["copy"] = inputs_.size();
      input.to_copy = table;
    }
    inputs_.push_back(std::move(input));
    return table;
  }
  OpenedTable opened = quadrat::open_table(name, options, {memory_limit, writes_hdf5()});
  add_time(opened.table.name, opened.table.time);
  inputs_.push_back({std::move(opened.path), std::move(opened.digest), std::move(opened.reading)});
  return std::move(opened.table);
}

TableView Invocation::open_table(const std::string& name, const TableOptions& options) {
  return open(name, options, Buffering().memory_limit);
}

TableView Invocation::read_table(const std::string& name, const TableOptions& options) {
  return open(name, options, kNoMemoryLimit);
}

TableView Invocation::read_series(const std::string& name, const TableOptions& options) {
  return series_in_memory(read_table(name, options));
}

TableView Invocation::open_series(const std::string& path) {
  TableView series = quadrat::open_series(path);
  add_time(path, series.time);
  inputs_.push_back({path, [digest = series.digest] { return digest; }});

  return series;
}

Document Invocation::read(const std::string& path) {
  StoredDocument stored = read_document(path);
  Timelines times = decoding(path, [&] { return take_timelines(stored.content.arrays); });
  if (!times.empty()) times_ = std::move(times);
  inputs_.push_back({path, [digest = stored.digest] { return digest; }});
  return std::move(stored.content);
}

std::vector<std::string> Invocation::short_names(std::vector<std::string> names) const {
  if (line_.frames.contains(names[0])) return names;
  std::string folder = names[0].substr(0, names[0].rfind('/') + 1);
  std::string ending = std::filesystem::path(names[0]).extension();
  for (const std::string& name : names) {
    if (!name.starts_with(folder)) folder.clear();
    if (!name.ends_with(ending)) ending.clear();
  }
  for (std::string& name : names)
    name = name.substr(folder.size(), name.size() - folder.size() - ending.size());
  return names;
}

bool Invocation::writes_hdf5() const {
  return line_.is_in_python || (!line_.output.empty() && !is_csv(line_.output));
}

Provenance Invocation::provenance() const {
  Provenance provenance{.facts = {{"tool", line_.tool},
                                  {"version", kVersion},
                                  {"build", kBuild},
                                  {"executable", executable_digest()},
                                  {"command", command_line(line_)},
                                  {"created", utc_now()},
                                  {"host", host_name()},
                                  {"processor", processor_name()},
                                  {"device", context_.device.name},
                                  {"threads", context_.device.threads},
                                  {"peak_memory_bytes", peak_memory_bytes()}}};
  for (const LazyInput& input : inputs_)
    provenance.inputs.push_back({input.path, input.digest(), input.reading,
                                 input.to_copy ? arrays_of_table(*input.to_copy) : Arrays()});
  provenance.seconds = context_.phases.seconds();
  provenance.facts.update(statistics());
  provenance.facts.update(line_.facts);
  if (const std::vector<std::string> lines = notes(); !lines.empty())
    provenance.facts["notes"] = fmt::to_string(fmt::join(lines, "\n"));
  if (!line_.further_outputs.empty())
    provenance.facts["further_outputs"] = digests_of(line_.further_outputs);
  return provenance;
}

void Invocation::finish(Document result,
                        Presentation (*present)(const Document&, const Timelines&)) {
  context_.phases.enter("write");
  if (holds_times(result)) store_timelines(times_, result.arrays);
  if (line_.is_in_python) {
    written_ = {std::move(result), "", provenance()};
    return;
  }
  const Presentation presentation = present != nullptr ? present(result, times_) : Presentation();
  const auto describe = [this] { return written_.provenance = provenance(); };
  const std::string digest =
      writes_hdf5() ? write_document(line_.output, result, describe) : content_digest(result);
  written_.content = {result.kind, result.parameters, result.summary};
  written_.digest = digest;
  if (is_csv(line_.output)) {
    write_text_file(line_.output, [&](std::ostream& file) {
      print_csv(file, presentation.csv.value_or(as_listing(result.summary)));
    });
  }
  if (line_.quiet) return;

  Record report = std::move(result.summary);
  for (const std::string& key : presentation.regrouped) report.erase(key);
  report["device"] = context_.device.name;
  if (line_.json || line_.verbose) report.update(statistics());
  report.update(presentation.details);
  if (!line_.json) {
    print_summary(std::cout, std::move(report), presentation.lists, line_.verbose);
    return;
  }
  for (const Listing& listing : presentation.lists) report.erase(listing.name);
  report.update({{"threads", context_.device.threads},
                 {"parameters", result.parameters},
                 {"digest", digest},
                 {"seconds", context_.phases.seconds()},
                 {"peak_memory_bytes", peak_memory_bytes()}});
  print_json(std::cout, report, presentation.lists);
}

void Invocation::print(const Record& record, const std::string& text) const {
  if (!line_.quiet) fmt::print("{}", line_.json ? to_json(record) + '\n' : text);
}

std::optional<StoredDocument> up_to_date_output(const CommandLine& line) {
  try {
    StoredDocument stored = verify_document(line.output);
    const Provenance& recorded = stored.provenance;
    const bool is_current =
        recorded.facts.value("executable", "") == executable_digest() &&
        recorded.facts.value("command", "") == command_line(line) &&
        has_same_inputs(line, recorded) &&
        recorded.facts.value("further_outputs", "") == digests_of(line.further_outputs);
    return is_current ? std::optional(std::move(stored)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // absent or damaged
  }
}

}  // namespace quadrat

#include "command/run.hpp"

#include <algorithm>
#include <filesystem>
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

}  // namespace

Run::Run(Invocation invocation) : invocation_(std::move(invocation)) {
  if (!invocation_.output.empty()) announce_output(invocation_.output);
}

void Run::announce_output(const std::string& path) {
  if (invocation_.leads) require_writable(path);
  const auto place = [](const std::string& name) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name));
  };
  if (std::ranges::any_of(outputs_, [&](const auto& other) { return place(other) == place(path); }))
    throw InputError("{}: is named for two outputs; choose another name", path);
  outputs_.push_back(path);
}

void Run::add_input(LazyInput input) {
  for (const std::string& output : outputs_) {
    std::error_code no_such_file;
    if (std::filesystem::equivalent(input.path, output, no_such_file))
      throw InputError("{}: is an input, and the result would replace it; choose another name",
                       output);
  }
  inputs_.push_back(std::move(input));
}

TableSource Run::add_table(OpenedTable opened) {
  add_input({std::move(opened.path), std::move(opened.digest), std::move(opened.reading)});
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
  SeriesSource series = series_in_memory(read_table(name, options), name);
  note_gaps(series);
  return series;
}

SeriesSource Run::open_series(const std::string& path) {
  SeriesSource series = quadrat::open_series(path);
  add_input({path, [digest = series.digest] { return digest; }});
  note_gaps(series);
  return series;
}

Document Run::read(const std::string& path) {
  StoredDocument stored = read_document(path);
  add_input({path, [digest = stored.digest] { return digest; }});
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
  return provenance;
}

void Run::finish(Document result, Presentation (*present)(const Document&)) {
  phases_.enter("write");
  const Presentation presentation = present != nullptr ? present(result) : Presentation();
  const auto describe = [this] { return written_.provenance = provenance(); };
  const std::string digest =
      writes_hdf5() ? write_document(invocation_.output, result, describe) : content_digest(result);
  written_.content = {result.kind, result.parameters, result.summary};
  written_.digest = digest;
  if (is_csv(invocation_.output)) {
    write_text_file(invocation_.output, presentation.csv != nullptr ? presentation.csv(result)
                                                                    : render_csv(result.summary));
  }

  Record report = std::move(result.summary);
  report["device"] = device_.name;
  report.update(facts_);
  report.update(presentation.details);
  const std::string text = invocation_.json || invocation_.quiet ? "" : render_text(report);
  report.update({{"threads", device_.threads},
                 {"parameters", result.parameters},
                 {"digest", digest},
                 {"seconds", phases_.seconds()},
                 {"peak_memory_bytes", peak_memory_bytes()}});
  print(report, text);
}

void Run::print(const Record& record, const std::string& text) const {
  if (!invocation_.quiet) fmt::print("{}", invocation_.json ? to_json(record) + '\n' : text);
}

std::optional<StoredDocument> up_to_date_output(const Invocation& invocation) {
  try {
    StoredDocument stored = verify_document(invocation.output);
    const Provenance& recorded = stored.provenance;
    const bool is_current = recorded.facts.value("executable", "") == executable_digest() &&
                            recorded.facts.value("command", "") == command_line(invocation) &&
                            std::ranges::all_of(recorded.inputs, [](const Input& input) {
                              return input_digest(input.path) == input.digest;
                            });
    return is_current ? std::optional(std::move(stored)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // absent or damaged
  }
}

}  // namespace quadrat

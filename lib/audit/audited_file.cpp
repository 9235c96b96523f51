#include "audit/audited_file.hpp"

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "files/messages.hpp"
#include "files/shards.hpp"

namespace quadrat::audit {
namespace {

void expect_none(const std::vector<Difference>& found, std::string_view source) {
  if (found.empty()) return;
  throw InputError("its {} is {}, where {} {}", found[0].place, shown(found[0].first), source,
                   shown(found[0].second));
}

/// Quadrat 0.1 guessed the encoding of text, so not all that it read can be read again.
bool is_readable(const Input& input) {
  if (!std::filesystem::is_regular_file(input.path)) return false;
  if (!input.is_raw() || !input.reading.contains("format_1")) return true;
  try {
    reopen_table(input);
    return true;
  } catch (const InputError& error) {
    note(fmt::format("the audit checks only the digest of this raw data of format 1: {}",
                     error.what()));
    return false;
  }
}

}  // namespace

AuditedFile::AuditedFile(std::string path, StoredDocument stored, const Budget& budget)
    : path_(std::move(path)),
      stored_(std::move(stored)),
      parameters_(parameters_of(stored_.content)),
      budget_(budget),
      cpu_(Context::on({.name = "cpu", .threads = budget.threads})),
      // The digest goes into the seed, so that no one can tell which values will be looked at
      // before writing them.
      random_(std::accumulate(stored_.digest.begin(), stored_.digest.end(),
                              static_cast<std::uint64_t>(budget.seed),
                              [](std::uint64_t mixed, char c) { return mixed * 131 + c; })),
      has_inputs_(std::ranges::all_of(inputs(), is_readable)) {
  if (content().kind != kSeriesKind) times_ = take_timelines(stored_.content.arrays);
}

bool AuditedFile::is_made_by(std::string_view tool) const {
  return stored_.provenance.facts.value("tool", "") == tool;
}

void AuditedFile::expect_times() const {
  if (!has_inputs() || inputs().empty() || !holds_times(content())) return;
  const auto is_series = [](const Input& source) {
    return !source.reading.empty() || read_heading(source.path).content.kind == kSeriesKind;
  };
  Timelines given;
  if (is_series(input(0))) {
    // Reading raw data once more only to find no times would double the cost of most audits.
    if (times_.empty() && std::ranges::any_of(inputs(), &Input::is_raw)) return;
    given = {reopen_table(input(0)).time,
             inputs().size() > 1 ? reopen_table(input(1)).time : Timeline()};
  } else {
    given = read_timelines(input(0).path);
  }
  expect(times_ == given, "its times are not those of {}", input(0).path);
}

const Input& AuditedFile::input(std::size_t number) const {
  expect(number < inputs().size(), "it lists {} inputs, and needs more", inputs().size());
  return inputs()[number];
}

TableView AuditedFile::series(std::size_t number) const {
  const Input& source = input(number);
  return source.reading.empty() ? open_series(source.path) : series_in_memory(reopen_table(source));
}

std::vector<std::string> AuditedFile::shards(std::string_view kind,
                                             std::string_view made_by) const {
  std::vector<std::string> paths{input(0).path};
  for (const Input& shard : std::span(inputs()).subspan(1)) paths.push_back(shard.path);
  return complete_set_in_order(paths, kind, made_by);
}

bool AuditedFile::affords_whole(double seconds) const {
  // Where the time depends on the data, the file's own is the better guess.
  if (stored_.provenance.facts.value("device", "") == "cpu")
    seconds = std::max(seconds, core_seconds(stored_.provenance));
  return budget_.is_full || seconds <= budget_.seconds;
}

std::vector<Index> AuditedFile::sample(Range items, double seconds_each, double share) {
  if (items.empty()) return {};
  const auto count = static_cast<Index>(
      std::clamp(share * budget_.seconds / seconds_each, 1.0, static_cast<double>(items.size())));
  // One from each of so many equal parts, which spreads them and repeats none.
  std::vector<Index> chosen(count);
  const double width = static_cast<double>(items.size()) / static_cast<double>(count);
  const auto edge = [&](Index part) {
    return part == count ? items.size() : static_cast<Index>(width * static_cast<double>(part));
  };
  for (Index part = 0; part < count; ++part) {
    const auto size = static_cast<double>(edge(part + 1) - edge(part));
    chosen[part] = items.begin + edge(part) + static_cast<Index>(random_.uniform() * size);
  }
  return chosen;
}

void AuditedFile::expect_equal(Document other, const ComparisonTolerance& tolerances,
                               std::string_view source) const {
  const Record all = other.parameters;
  for (const auto& entry : all.items()) {
    if (!content().parameters.contains(entry.key())) other.parameters.erase(entry.key());
  }
  expect_none(differences(content(), other, tolerances), source);
}

void AuditedFile::expect_same(Document again, const ComparisonTolerance& tolerances) {
  expect_equal(std::move(again), tolerances, "computing it again gives");
  count_as_recomputed();
}

void AuditedFile::expect_same_digest(const Document& again) {
  expect(content_digest(again) == digest(), "making it again gives other values");
  count_as_recomputed();
}

void AuditedFile::expect_consistent(Document derived, const ComparisonTolerance& tolerances) const {
  expect_equal(std::move(derived), tolerances, "the rest of it implies");
}

void AuditedFile::expect_samples(const TableView& series, const std::string& dataset) const {
  if (!content().arrays.contains(dataset)) return;
  expect_none(differences({.arrays = {{dataset, content().arrays.at(dataset)}}},
                          {.arrays = {{dataset, as_samples(series)}}}, {}),
              "its input has");
}

double core_seconds(const Provenance& provenance) {
  const Record& facts = provenance.facts;
  return provenance.seconds.value("compute", 0.0) * facts.value("threads", 1.0) *
         facts.value("ranks", 1.0);
}

}  // namespace quadrat::audit

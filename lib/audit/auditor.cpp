#include "audit/auditor.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "audit/kinds.hpp"
#include "audit/study_table.hpp"
#include "core/base/threads.hpp"
#include "core/device/context.hpp"
#include "files/files.hpp"
#include "files/hdf5.hpp"
#include "files/lineage.hpp"
#include "files/messages.hpp"
#include "files/sha256.hpp"
#include "files/shards.hpp"

namespace quadrat {
namespace {

namespace fs = std::filesystem;

using audit::expect;

/// A file's budget is a share of its own compute time, and its part of a common second, which
/// covers a small run in full.
constexpr double kShareOfCompute = 0.02;
constexpr double kCommonSeconds = 1;
constexpr double kMinSeconds = 1e-3;

/// A damaged one counts, since it may have been ours.
bool may_be_ours(const fs::path& path) {
  if (path.extension() != ".h5" && path.extension() != ".hdf5") return false;
  try {
    return !hdf5::is_hdf5(path) || is_document(path);
  } catch (const InputError&) {
    return true;
  }
}

class Auditor {
 public:
  explicit Auditor(const AuditOptions& options) : options_(options) {}

  AuditReport run(const std::string& path) && {
    try {
      fs::is_directory(path) ? check_folder(path) : check_with_inputs({path});
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      // A file's content is not to be trusted, so whatever it causes is its fault.
      std::string_view cause = error.what();
      if (cause.starts_with(suspect_ + ": ")) cause.remove_prefix(suspect_.size() + 2);
      report_.wrong_file = suspect_;
      report_.cause = cause;
    }
    return std::move(report_);
  }

 private:
  void check_folder(const std::string& folder) {
    std::vector<StudyTable> tables;
    std::vector<std::string> roots;
    for (const std::string& path : study_tables_in(folder)) {
      suspect_ = path;
      expect(fs::exists(path), "it is missing");
      const StudyTable& table = tables.emplace_back(read_study_table(path));
      for (const StudyTable::Row& row : table.rows) {
        if (std::string file = table.file_of(row); !file.empty()) roots.push_back(std::move(file));
      }
    }
    suspect_ = folder;
    if (tables.empty()) std::ranges::copy(unseen_files(folder), std::back_inserter(roots));
    check_with_inputs(roots);
    check_coverage();
    for (const StudyTable& table : tables) check_table(table);
    for (const std::string& path : unseen_files(tables.empty() ? folder : folder + "/data")) {
      suspect_ = path;
      verify_document(path);
      ++report_.unused_files;
    }
    check_crate(folder);
  }

  /// An exported folder lists a digest for every file, the figures and pages too.
  void check_crate(const fs::path& folder) {
    suspect_ = (folder / "ro-crate-metadata.json").lexically_normal();
    if (!fs::exists(suspect_)) return;
    const Record crate = Record::parse(read_file(suspect_));
    for (const Record& entity : crate.at("@graph")) {
      if (!entity.contains("sha256")) continue;
      suspect_ = (folder / entity.at("name").get<std::string>()).lexically_normal();
      expect(fs::is_regular_file(suspect_), "it is missing");
      expect(entity["sha256"] == sha256_of_file(suspect_), "it was changed after the export");
    }
  }

  [[nodiscard]] std::set<std::string> unseen_files(const std::string& folder) const {
    std::set<std::string> paths;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, absent)) {
      if (entry.is_regular_file() && !passed_.contains(identity_of(entry.path())) &&
          !raw_digests_.contains(identity_of(entry.path())) && may_be_ours(entry.path()))
        paths.insert(entry.path().lexically_normal());
    }
    return paths;
  }

  void check_with_inputs(const std::vector<std::string>& roots) {
    lineage_ = lineage_of(roots);
    Context context;
    context.on_progress = progress_meter();
    Progress progress(context, std::ssize(lineage_));
    for (const Ancestor& file : lineage_) {
      suspect_ = file.path;
      expect(fs::exists(file.path), "it is missing");
      expect(file.fault.empty(), "{}", file.fault);
      // A series may be larger than the memory.
      StoredDocument stored = file.stored.content.kind == kSeriesKind ? verify_document(file.path)
                                                                      : read_document(file.path);
      stored.provenance = file.stored.provenance;
      for (const Input& input : stored.provenance.inputs) check_link(input, file.path);
      suspect_ = file.path;
      examine(file.path, std::move(stored));
      passed_[identity_of(file.path)] = &file.stored;
      ++report_.files;
      progress.advance(1);
    }
  }

  void check_link(const Input& input, const std::string& made) {
    suspect_ = input.path;
    if (input.is_copied()) {
      read_copy(input);
      ++report_.raw_files;
      return;
    }
    const std::string identity = identity_of(input.path);
    if (input.is_raw() && !raw_digests_.contains(identity)) {
      const bool is_there = fs::is_regular_file(input.path);
      raw_digests_[identity] = is_there ? raw_digest(input.path) : "";
      ++(is_there ? report_.raw_files : report_.raw_files_absent);
      if (!is_there) note(input.path + ": this raw data is absent, so the audit ends short of it");
    }
    expect(input.is_raw() || passed_.contains(identity), "it is among its own inputs");
    const std::string& digest = input.is_raw() ? raw_digests_[identity] : passed_[identity]->digest;
    expect(digest.empty() || digest == input.digest,
           "it was changed or replaced after {} was made from it", made);
  }

  void examine(const std::string& path, StoredDocument stored) {
    const Kind& kind = kind_named(stored.content.kind, path);
    const audit::Budget budget{
        .seconds = kShareOfCompute * audit::core_seconds(stored.provenance) +
                   std::max(kCommonSeconds / static_cast<double>(lineage_.size()), kMinSeconds),
        .is_full = options_.full,
        .threads = static_cast<int>(options_.threads.value_or(default_threads())),
        .seed = options_.seed};
    audit::AuditedFile file(path, std::move(stored), budget);
    file.expect_times();
    kind.examine(file);
    if (file.is_recomputed()) ++report_.recomputed;
  }

  /// A result vouches for its own shards. This is for those that have not been joined.
  void check_coverage() {
    std::map<std::string, std::map<Index, const Ancestor*>> jobs;
    for (const Ancestor& file : lineage_) {
      const Document& content = file.stored.content;
      if (!content.parameters.contains("shards")) continue;
      const Shard shard = shard_of(content);
      jobs[to_json({content.kind, without_shard(content.parameters), shard.count})][shard.index] =
          &file;
    }
    for (const auto& [job, shards] : jobs) {
      const Ancestor& first = *shards.begin()->second;
      suspect_ = first.path;
      const Index count = shard_of(first.stored.content).count;
      for (Index index = 0; index < count; ++index)
        expect(shards.contains(index), "its set is missing shard {}/{}", index, count);
    }
  }

  void check_table(const StudyTable& table) {
    // The rows of a file's windows follow each other, and need its datasets.
    StoredDocument whole;
    for (const StudyTable::Row& row : table.rows) {
      const std::string path = table.file_of(row);
      suspect_ = table.path;
      if (!row.cells.contains("digest")) continue;
      expect(!path.empty(), "line {} has a digest and no file", row.line);
      const StoredDocument& stored = *passed_.at(identity_of(path));
      suspect_ = path;
      expect(row.cells["digest"] == stored.digest,
             "it is not the file that line {} of {} was made from", row.line, table.path);
      suspect_ = table.path;
      const bool is_of_window = row.cells.contains(kWindowColumn);
      if (is_of_window && whole.digest != stored.digest) whole = read_document(path);
      check_row(row, is_of_window ? whole.content : stored.content, path);
      ++report_.table_rows;
    }
    check_against_study(table, suspect_);
  }

  AuditOptions options_;
  AuditReport report_;
  /// The file to blame if a check fails now.
  std::string suspect_;
  std::vector<Ancestor> lineage_;
  /// These two go by identity_of(). An absent raw file has an empty digest.
  std::map<std::string, const StoredDocument*> passed_;
  std::map<std::string, std::string> raw_digests_;
};

}  // namespace

AuditReport audit_path(const std::string& path, const AuditOptions& options) {
  if (!fs::is_directory(path)) require_readable(path);
  AuditReport report = Auditor(options).run(path);
  if (report.files == 0 && report.wrong_file.empty())
    throw InputError("{}: holds no result to audit; name the output folder of a run", path);
  return report;
}

}  // namespace quadrat

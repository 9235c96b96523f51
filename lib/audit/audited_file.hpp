#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/device/context.hpp"
#include "core/series/random.hpp"
#include "files/differences.hpp"
#include "input/input.hpp"

namespace quadrat::audit {

/// Ends the examination of a file that is wrong. The message says how, and leaves out its name.
template <class... Args>
void expect(bool holds, fmt::format_string<Args...> fault, Args&&... args) {
  if (!holds) throw InputError(fault, std::forward<Args>(args)...);
}

/// Holds what may be spent on recomputing one file.
struct Budget {
  /// This is time on one core.
  double seconds = 0;
  /// This says whether to recompute all of it on the tuned path, whatever that takes.
  bool is_full = false;
  int threads = 1;
  Index seed = 0;
};

/// One file whose digest and inputs have passed, as its analysis gets it to judge its content. A
/// digest shows that a file is as it was written; nothing in it can be trusted yet.
class AuditedFile {
 public:
  AuditedFile(std::string path, StoredDocument stored, const Budget& budget);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// A series comes without its values.
  [[nodiscard]] const Document& content() const { return stored_.content; }
  /// These include the defaults that a file of format 1 leaves out.
  [[nodiscard]] const Record& parameters() const { return parameters_; }
  [[nodiscard]] const std::string& digest() const { return stored_.digest; }
  [[nodiscard]] bool is_made_by(std::string_view tool) const;
  /// The content comes without these, unless it is a series.
  [[nodiscard]] const Timelines& times() const { return times_; }
  /// Requires that they be those of its inputs.
  void expect_times() const;

  /// False if raw data has not come along. Then only the invariants can be checked.
  [[nodiscard]] bool has_inputs() const { return has_inputs_; }
  [[nodiscard]] const std::vector<Input>& inputs() const { return stored_.provenance.inputs; }
  [[nodiscard]] const Input& input(std::size_t number) const;
  [[nodiscard]] TableView series(std::size_t number) const;
  /// Its inputs in order. They must be all the shards of one job, each once.
  [[nodiscard]] std::vector<std::string> shards(std::string_view kind,
                                                std::string_view made_by) const;

  [[nodiscard]] double budget_seconds() const { return budget_.seconds; }
  /// Returns whether to compute it all again, given an estimate for one core.
  [[nodiscard]] bool affords_whole(double seconds) const;
  Context& cpu() { return cpu_; }
  /// A seeded choice that takes about `share` of the budget, ascending: all the items if it
  /// stretches to that, and at least one.
  std::vector<Index> sample(Range items, double seconds_each, double share);

  /// Requires that the file say the same as a document computed again, and so vouches for it all.
  void expect_same(Document again, const ComparisonTolerance& tolerances = {});
  void expect_same_digest(const Document& again);
  /// Does the same for a document made from parts of the file itself, which vouches for no more.
  void expect_consistent(Document derived, const ComparisonTolerance& tolerances = {}) const;
  /// If it has a copy of its series for the plots.
  void expect_samples(const TableView& series, const std::string& dataset = "samples") const;
  void count_as_recomputed() { is_recomputed_ = true; }
  [[nodiscard]] bool is_recomputed() const { return is_recomputed_; }

 private:
  /// Compares only the parameters that the file states, since an earlier version stored fewer.
  void expect_equal(Document other, const ComparisonTolerance& tolerances,
                    std::string_view source) const;

  std::string path_;
  StoredDocument stored_;
  Record parameters_;
  Budget budget_;
  Context cpu_;
  Random random_;
  Timelines times_;
  bool has_inputs_;
  bool is_recomputed_ = false;
};

/// Returns what a file says that its computation took, summed over its threads and ranks.
double core_seconds(const Provenance& provenance);

}  // namespace quadrat::audit

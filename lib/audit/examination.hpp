#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "device/device.hpp"
#include "io/differences.hpp"
#include "io/series_source.hpp"
#include "series/random.hpp"

namespace quadrat::audit {

/// Ends the examination of a file that is wrong. The message says how, and leaves out its name.
template <class... Args>
void expect(bool holds, fmt::format_string<Args...> fault, Args&&... args) {
  if (!holds) throw InputError(fault, std::forward<Args>(args)...);
}

/// What may be spent on recomputing one file.
struct Allowance {
  /// Of one core.
  double seconds = 0;
  /// Whether to recompute all of it on the tuned path, whatever that takes.
  bool is_full = false;
  int threads = 1;
  Index seed = 0;
};

/// One file whose digest and inputs have passed, as its analysis gets it to judge its content. A
/// digest shows that a file is as it was written; nothing in it can be trusted yet.
class Examination {
 public:
  Examination(std::string path, StoredDocument stored, const Allowance& allowance);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// A series comes without its values.
  [[nodiscard]] const Document& content() const { return stored_.content; }
  [[nodiscard]] const Record& parameters() const { return stored_.content.parameters; }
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
  [[nodiscard]] SeriesSource series(std::size_t number) const;
  /// Its inputs in order. They must be all the shards of one job, each once.
  [[nodiscard]] std::vector<std::string> shards(std::string_view kind,
                                                std::string_view made_by) const;

  [[nodiscard]] double seconds_allowed() const { return allowance_.seconds; }
  /// Whether to compute it all again, given an estimate for one core.
  [[nodiscard]] bool affords_whole(double seconds) const;
  [[nodiscard]] Device cpu() const;
  /// A seeded choice that takes about `share` of the allowance, ascending: all the items if it
  /// stretches to that, and at least one.
  std::vector<Index> sample(Range items, double seconds_each, double share);

  /// Requires that the file say the same as a document computed again, and so vouches for it all.
  void expect_same(const Document& again, const Leeway& leeway = {});
  void expect_same_digest(const Document& again);
  /// The same for a document made from parts of the file itself, which vouches for no more.
  void expect_consistent(const Document& derived, const Leeway& leeway = {}) const;
  /// If it has a copy of its series for the plots.
  void expect_samples(const SampleSource& series) const;
  void count_as_recomputed() { is_recomputed_ = true; }
  [[nodiscard]] bool is_recomputed() const { return is_recomputed_; }

 private:
  std::string path_;
  StoredDocument stored_;
  Allowance allowance_;
  Random random_;
  Timelines times_;
  bool has_inputs_;
  bool is_recomputed_ = false;
};

/// What a file says that its computation took, summed over its threads and ranks.
double core_seconds(const Provenance& provenance);

}  // namespace quadrat::audit

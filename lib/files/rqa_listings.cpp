#include "files/rqa.hpp"

#include "core/rqa/bootstrap.hpp"
#include "core/rqa/significance.hpp"
#include "core/rqa/windows.hpp"

namespace quadrat::rqa {
namespace {

/// HDF5 keeps the summary flat. This gathers keys such as DET_p under their measures.
void regroup_statistics(const Record& summary, const Parameters& parameters, Presentation& shown) {
  const auto regroup = [&](const std::string& key, Record& target) {
    target = summary.at(key);
    shown.regrouped.push_back(key);
  };
  const Record bounds = parameters.window ? Record::object() : blank_bounds(parameters);
  for (const auto& entry : bounds.items()) {
    const std::string& key = entry.key();
    const std::size_t cut = key.rfind('_');
    regroup(key, shown.details["confidence"][key.substr(0, cut)][key.substr(cut + 1)]);
  }
  for (const std::string& name : tested_measures(parameters)) {
    Record& test = shown.details["significance"][name];
    test["value"] = summary.at(name);
    if (summary.contains(name + "_tested")) regroup(name + "_tested", test["value"]);
    for (const std::string ending : Significance::kEndings)
      regroup(name + ending, test[ending.substr(ending.rfind('_') + 1)]);
  }
}

Listing list_windows(const Document& result, const Matrix& matrix, const Timelines& times) {
  Listing windows{"windows", result.summary.at("window_count")};
  const Record blank = blank_window(matrix);
  for (const auto& entry : blank.items()) windows.add(result, entry.key());
  for (const std::string& name : tested_measures(matrix.parameters)) {
    for (const char* ending : Significance::kEndings) windows.add(result, name + ending);
  }
  const WindowStarts starts(matrix, times);
  windows.add_time("time", starts.time, starts);
  return windows;
}

Listing list_profile(const Document& result, const Parameters& parameters) {
  const Index max_lag = parameters.max_lag.value_or(0);
  Listing profile{"profile", 2 * max_lag + 1};
  profile.columns.push_back({"lag", [max_lag](Index row) { return Scalar(row - max_lag); }});
  const auto add = [&](const std::string& ending) {
    result.require<double>("lag_rate" + ending, {profile.rows});
    profile.add(result, "lag_rate" + ending);
    profile.columns.back().name = "rate" + ending;
  };
  add("");
  if (parameters.surrogates) std::ranges::for_each(Significance::kEndings, add);
  return profile;
}

}  // namespace

Presentation present(const Document& result, const Timelines& times) {
  Presentation shown;
  const auto parameters = from_record<Parameters>(result.parameters);
  regroup_statistics(result.summary, parameters, shown);
  if (parameters.rate && parameters.radius) shown.details["radius"] = *parameters.radius;
  if (result.kind == kWindowsKind) {
    shown.lists = {list_windows(result, Matrix::from(result.parameters), times)};
    shown.csv = shown.lists[0];
  } else if (parameters.max_lag) {
    shown.lists = {list_profile(result, parameters)};
  }
  return shown;
}

}  // namespace quadrat::rqa

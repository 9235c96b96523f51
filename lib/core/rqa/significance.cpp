#include "core/rqa/significance.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <semaphore>

#include "core/base/numbers.hpp"
#include "core/rqa/measurement.hpp"
#include "core/rqa/windows.hpp"

namespace quadrat::rqa {
namespace {

/// Returns how many of the lowest ranks, and of the highest, are significant.
Index ranks_in_tail(Index surrogates, double confidence_level) {
  // The margin keeps 1 - 0.9 from falling short of a tenth.
  return static_cast<Index>((1 - confidence_level) / 2 * static_cast<double>(surrogates + 1) +
                            1e-9);
}

/// Lets only a few threads use a GPU at once, since each needs memory there for its tiles.
struct GpuSlots {
  void lock() { free.acquire(); }
  void unlock() { free.release(); }

  std::counting_semaphore<> free{4};
};

/// Adds an array for each member of Significance, with a value for each of the observed ones.
void add_band(const std::string& name, std::span<const double> observed,
              std::span<const SurrogateTest::Values> surrogates, double level, Arrays& arrays) {
  std::array<std::vector<double>, Significance::kEndings.size()> band;
  std::vector<double> others(surrogates.size());
  for (std::size_t place = 0; place < observed.size(); ++place) {
    std::ranges::transform(surrogates, others.begin(),
                           [&](const auto& values) { return values.at(name)[place]; });
    const std::array members = Significance(observed[place], others, level).members();
    for (std::size_t k = 0; k < band.size(); ++k) band[k].push_back(members[k]);
  }
  for (std::size_t k = 0; k < band.size(); ++k)
    arrays[name + Significance::kEndings[k]] = as_vector(std::move(band[k]));
}

}  // namespace

Significance::Significance(double value, std::vector<double> of_surrogates, double confidence_level)
    : p(kMissingValue), mean(mean_of_defined(of_surrogates)), low(kMissingValue), high(low) {
  std::erase_if(of_surrogates, is_missing);
  if (of_surrogates.empty()) return;
  std::ranges::sort(of_surrogates);
  const Index count = std::ssize(of_surrogates);
  const Index rank = std::max<Index>(ranks_in_tail(count, confidence_level), 1);
  low = of_surrogates[rank - 1];
  high = of_surrogates[count - rank];
  if (is_missing(value)) return;
  const auto [first, end] = std::ranges::equal_range(of_surrogates, value);
  const Index as_extreme = std::min(end - of_surrogates.begin(), of_surrogates.end() - first);
  p = std::min(1.0, 2 * static_cast<double>(1 + as_extreme) / static_cast<double>(count + 1));
}

std::vector<std::string> tested_measures(const Parameters& parameters) {
  std::vector<std::string> names;
  if (!parameters.surrogates) return names;
  const Record blank = blank_measures(parameters);
  for (const auto& entry : blank.items()) {
    const std::string& name = entry.key();
    // Where RR is fixed, only ties and rounding would tell the series from its surrogates.
    if (name == "RR" && parameters.needs_fitting()) continue;
    if (name != "vectors" && name != "recurrence_points" && name != "peak_lag" &&
        !name.ends_with("_lines"))
      names.push_back(name);
  }
  return names;
}

SurrogateTest::SurrogateTest(const Problem& problem, Context& context)
    : surrogates_(problem, context),
      is_of_stretch_(surrogates_.original().first.vectors() < problem.matrix.vectors) {
  const Parameters& parameters = problem.matrix.parameters;
  const Index count = parameters.surrogates.value_or(0);
  const Index each = parameters.window
                         ? window_count(problem.matrix) * std::ssize(tested_measures(parameters))
                         : 2 * parameters.max_lag.value_or(0);
  constexpr Index kMaxValues = Index{1} << 27;
  if (count * each > kMaxValues)
    throw InputError(
        "--surrogates {}: at most {} fit in memory with so many windows or lags; give fewer, a "
        "longer --step or a smaller --max-lag",
        count, kMaxValues / each);
  if (const double level = parameters.confidence_level.value_or(1);
      level < 1 && ranks_in_tail(count, level) == 0)
    context.note(
        "with {} surrogates no p-value can be as low as {:.3g}, and the bounds are their extremes; "
        "give --surrogates {:.0f} or more",
        count, 1 - level, std::ceil(2 / (1 - level) - 1 - 1e-6));
}

SurrogateTest::Values SurrogateTest::values_of(Trajectories vectors, Context& context) const {
  const Matrix& matrix = surrogates_.matrix();
  Values values;
  if (matrix.parameters.window) {
    const Arrays windows = measure_windows(vectors, matrix, {}, context);
    for (const std::string& name : tested_measures(matrix.parameters))
      values[name] = as_reals(windows.at(name));
    return values;
  }
  const Measurement found = measure_afresh(std::move(vectors), matrix, 0, context);
  for (const std::string& name : tested_measures(matrix.parameters))
    values[name] = {found.measures.value(name, kMissingValue)};
  if (matrix.parameters.max_lag) values["lag_rate"] = as_reals(found.arrays.at("lag_rate"));
  return values;
}

SurrogateTest::Values SurrogateTest::measure(Index number, Context& context) const {
  Surrogates::Workspace workspace;
  return values_of(surrogates_.make(number, workspace), context);
}

std::vector<SurrogateTest::Values> SurrogateTest::measure_all(Context& context) const {
  const Index count = surrogates_.matrix().parameters.surrogates.value_or(0);
  // Threads take a surrogate each, if there are enough. For a GPU they make the next ones while it
  // works.
  Device device = context.device;
  const bool is_shared =
      device.is_gpu() || (device.kind == Device::Kind::cpu && count >= device.threads);
  const int workers = is_shared ? std::exchange(device.threads, 1) : 1;
  std::vector<Surrogates::Workspace> workspaces(workers);
  std::vector<Values> all(count);
  GpuSlots slots;
  Progress progress(context, count);
  for_each_item(count, workers, [&](int worker, Index number) {
    Trajectories vectors = surrogates_.make(number, workspaces[worker]);
    std::unique_lock slot(slots, std::defer_lock);
    if (device.is_gpu()) slot.lock();
    Context own = Context::on(device);
    own.stop = context.stop;
    all[number] = values_of(std::move(vectors), own);
    progress.advance(1);
  });
  return all;
}

void SurrogateTest::add_significance(Result& result, Context& context) const {
  context.phases.enter("compute");
  const Parameters& parameters = surrogates_.matrix().parameters;
  const double level = parameters.confidence_level.value_or(1);
  const std::vector<Values> surrogates = measure_all(context);
  Context own = Context::on(context.device);
  own.stop = context.stop;
  const Values observed = values_of(surrogates_.original(), own);

  if (is_of_stretch_) {
    result.summary["tested_first_row"] = surrogates_.first_row();
    result.summary["tested_rows"] = surrogates_.original().first.length();
  }
  for (const std::string& name : tested_measures(parameters)) {
    std::vector<double> means(surrogates.size());
    std::ranges::transform(surrogates, means.begin(),
                           [&](const Values& values) { return mean_of_defined(values.at(name)); });
    const double value = mean_of_defined(observed.at(name));
    if (is_of_stretch_) result.summary[name + "_tested"] = value;
    const std::array members = Significance(value, means, level).members();
    for (std::size_t k = 0; k < members.size(); ++k)
      result.summary[name + Significance::kEndings[k]] = members[k];
    result.arrays["surrogate_" + name] = as_vector(std::move(means));
    if (parameters.window) add_band(name, observed.at(name), surrogates, level, result.arrays);
  }
  if (observed.contains("lag_rate"))
    add_band("lag_rate", observed.at("lag_rate"), surrogates, level, result.arrays);
}

}  // namespace quadrat::rqa

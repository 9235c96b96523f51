#include "core/series/generators.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/portable_math.hpp"
#include "core/series/random.hpp"

namespace quadrat {
namespace {

/// The Rössler system with a = b = 0.25 and c = 4, by the classical Runge-Kutta method.
class Rossler {
 public:
  explicit Rossler(Random& random)
      : state_{1 + random.uniform(), random.uniform(), random.uniform()} {
    for (int step = 0; step < kStepsToAttractor; ++step) (*this)();
  }

  double operator()() {
    const State k1 = velocity(state_);
    const State k2 = velocity(moved(k1, kStep / 2));
    const State k3 = velocity(moved(k2, kStep / 2));
    const State k4 = velocity(moved(k3, kStep));
    for (std::size_t i = 0; i < state_.size(); ++i)
      state_[i] += kStep / 6 * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]);
    return state_[0];
  }

 private:
  using State = std::array<double, 3>;
  static constexpr double kStep = 0.05;
  static constexpr int kStepsToAttractor = 2000;

  static State velocity(const State& state) {
    const auto [x, y, z] = state;
    return {-y - z, x + 0.25 * y, 0.25 + z * (x - 4)};
  }

  [[nodiscard]] State moved(const State& speed, double time) const {
    return {state_[0] + time * speed[0], state_[1] + time * speed[1], state_[2] + time * speed[2]};
  }

  State state_;
};

/// A pattern of random integers over and over, with every fifth copy replaced by zeros.
std::function<double()> repeats(Random& random) {
  std::vector<double> pattern(500);
  std::ranges::generate(pattern, [&] { return std::floor(100 * random.uniform()); });
  return [pattern, next = std::size_t{0}]() mutable {
    const std::size_t i = next++;
    return i / pattern.size() % 5 == 4 ? 0 : pattern[i % pattern.size()];
  };
}

class Loop {
 public:
  Loop(const std::vector<double>& recording, Random& random)
      : recording_(recording), random_(&random), last_(static_cast<double>(recording.size() - 1)) {
    const auto count = static_cast<double>(recording.size());
    const double mean = std::accumulate(recording.begin(), recording.end(), 0.0) / count;
    for (const double sample : recording) noise_ += (sample - mean) * (sample - mean);
    noise_ = kNoise * std::sqrt(noise_ / count);
  }

  double operator()() {
    if (time_ >= last_) {
      time_ = 0;
      step_ = 1 / (1 + kStretch * (2 * random_->uniform() - 1));
    }
    const auto before = static_cast<std::size_t>(time_);
    const double share = time_ - static_cast<double>(before);
    time_ += step_;
    return recording_[before] + share * (recording_[before + 1] - recording_[before]) +
           noise_ * random_->normal();
  }

 private:
  static constexpr double kStretch = 0.05;
  static constexpr double kNoise = 0.05;

  std::span<const double> recording_;
  Random* random_;
  double last_;
  double noise_ = 0;
  double time_ = last_;
  double step_ = 1;
};

/// Puts a copy of one stretch in each of the other quarters of the series, without a jump.
void plant_motif(std::vector<double>& values, Index length, Random& random) {
  constexpr Index kCopies = 4;
  const Index quarter = std::ssize(values) / kCopies;
  if (length > quarter) throw InputError("--motif {}: give at most a quarter of --length", length);
  const auto start_in = [&](Index copy) {
    return copy * quarter +
           static_cast<Index>(random.uniform() * static_cast<double>(quarter - length + 1));
  };
  const Index original = start_in(0);
  for (Index copy = 1; copy < kCopies; ++copy) {
    const Index start = start_in(copy);
    const double level = values[start] - values[original];
    const double jump = values[original + length - 1] + level - values[start + length - 1];
    for (Index i = start; i < std::ssize(values); ++i)
      values[i] = i < start + length ? values[original + i - start] + level : values[i] + jump;
  }
}

std::function<double()> sampler(const GeneratorOptions& options, Random& random) {
  if (!options.generator) return Loop(options.loop, random);
  const double period = options.period;
  switch (*options.generator) {
    case Generator::uniform:
      return [&random] { return random.uniform(); };
    case Generator::normal:
      return [&random] { return random.normal(); };
    case Generator::exponential:
      return [&random] { return random.exponential(); };
    case Generator::cauchy:
      return [&random] { return random.cauchy(); };
    case Generator::walk:
      return [&random, x = 0.0]() mutable { return x += random.normal(); };
    case Generator::weather:
      return [&random, x = 0.0]() mutable { return x = 0.98 * x + 0.8 * random.normal(); };
    case Generator::sine:
      return [period, time = 0.0]() mutable { return portable::sin_turns(time++ / period); };
    case Generator::rossler:
      return Rossler(random);
    case Generator::repeats:
      return repeats(random);
    case Generator::linear_gaussian:
      break;
  }
  throw Error("unknown generator");
}

void write_rows(const GeneratorOptions& options, Index columns, const ValueSink& sink) {
  Random random(options.seed);
  const LinearModel model = linear_model_of(options, random);
  const Index step = rows_per_piece(columns);
  std::vector<double> rows;
  for (Index first = 0; first < options.length; first += step) {
    rows.resize(std::min(step, options.length - first) * columns);
    model.sample(rows, random);
    sink(rows);
  }
}

}  // namespace

void GeneratorOptions::check() const {
  checked(*this);
  if (generator.has_value() != loop.empty())
    throw InputError("give either --generator or --loop; see 'quadrat generate --help'");
  if (period.is_given() && generator != Generator::sine)
    throw InputError("--period applies to the sine alone; leave it out");
  const bool is_model = generator == Generator::linear_gaussian;
  if (is_model && (!variables || drift != 0 || motif))
    throw InputError("linear-gaussian needs --variables, and takes neither --drift nor --motif");
  if (!is_model && (degree.is_given() || hidden.is_given()))
    throw InputError("--degree and --hidden apply to linear-gaussian alone; leave them out");
  if (!is_model && variables && (drift != 0 || motif || !loop.empty()))
    throw InputError("--variables takes no --drift, --motif or --loop; leave them out");
  if (!network.values.empty() &&
      (!is_model || degree.is_given() || hidden.is_given() || network.rows() != network.columns))
    throw InputError(
        "--network takes a square matrix and linear-gaussian, and neither --degree nor --hidden");
  if (loop.size() == 1 || !std::ranges::all_of(loop, [](double x) { return std::isfinite(x); }))
    throw InputError("--loop needs two values or more, and none missing; choose others");
}

Record GeneratorOptions::describe() const {
  Record record = {{"generator", "loop"}};
  record.update(to_record(*this));
  if (generator != Generator::sine) record.erase("period");
  const bool is_drawn = generator == Generator::linear_gaussian && network.values.empty();
  if (!is_drawn) record.erase("degree");
  if (!is_drawn) record.erase("hidden");
  if (!network.values.empty()) record["network_variables"] = network.columns;
  return record;
}

LinearModel linear_model_of(const GeneratorOptions& options, Random& random) {
  if (!options.network.values.empty())
    return {options.network.values, options.variables.value_or(0), random};
  return {options.variables.value_or(0), options.degree, options.hidden, random};
}

void generate(const GeneratorOptions& options, const ValueSink& sink) {
  options.check();
  if (options.generator == Generator::linear_gaussian) {
    write_rows(options, options.variables.value_or(1), sink);
    return;
  }
  Random random(options.seed);
  const Index columns = options.variables.value_or(1);
  std::vector<std::function<double()>> samplers(columns);
  std::ranges::generate(samplers, [&] { return sampler(options, random); });
  const double slope = options.drift / static_cast<double>(std::max<Index>(options.length - 1, 1));
  const Index step = options.motif ? options.length : rows_per_piece(columns);
  std::vector<double> values;
  for (Index first = 0; first < options.length; first += step) {
    values.resize(std::min(step, options.length - first) * columns);
    for (auto value = values.begin(); value != values.end();) {
      for (const auto& next : samplers) *value++ = next();
    }
    if (options.motif) plant_motif(values, *options.motif, random);
    if (options.drift != 0) {
      for (Index i = 0; i < std::ssize(values); ++i)
        values[i] += slope * static_cast<double>(first + i);
    }
    sink(values);
  }
}

std::vector<double> generate(const GeneratorOptions& options) {
  std::vector<double> all;
  generate(options, [&](std::span<const double> values) {
    all.insert(all.end(), values.begin(), values.end());
  });
  return all;
}

}  // namespace quadrat

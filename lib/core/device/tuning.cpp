#include "core/device/tuning.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "core/base/error.hpp"
#include "core/base/numbers.hpp"
#include "core/base/timing.hpp"
#include "core/device/tuner.hpp"

namespace quadrat {
namespace {

constexpr Index kRounds = 3;
/// A smaller gain may be noise.
constexpr double kMinGain = 1.03;

void require_same(const std::vector<double>& found, const std::vector<double>& expected,
                  std::string_view source) {
  const auto is_near = [](double a, double b) {
    return a == b || std::abs(a - b) <= kDistanceTolerance;
  };
  if (!std::ranges::equal(found, expected, is_near))
    throw Error("its answer is not that of {}", source);
}

Device with(Device device, const Attempt& attempt) {
  if (attempt.value) device.settings[attempt.setting] = *attempt.value;
  return device;
}

class Measurement {
 public:
  Measurement(const TuningProblem& tuning_problem, const Device& device)
      : problem_(tuning_problem),
        checked_(tuning_problem.check({.kind = Device::Kind::reference})),
        loaded_(tuning_problem.load(device)) {
    if (const std::string fault = fault_of([&] { check(device); }); !fault.empty())
      throw Error("{}: {}; use another --device", device.name, fault);
  }

  /// Returns the usual value's attempt first.
  std::vector<Attempt> turn(const LaunchSetting& setting, Device& device) const {
    std::vector<Attempt> attempts{{std::string(setting.name)}};
    for (const Index value : setting.candidates) {
      if (value > 0) attempts.push_back({std::string(setting.name), value});
    }
    // This also builds the kernels.
    for (Attempt& attempt : attempts)
      attempt.fault = fault_of([&] { check(with(device, attempt)); });

    Tuner tuner(std::ssize(attempts), Strategy::random, 0);
    for (Index step = 0; step < kRounds * std::ssize(attempts); ++step) {
      const Index number = tuner.choose();
      tuner.report(number, time(attempts[number], device));
    }
    const Attempt& best = attempts[tuner.best()];
    if (kMinGain * best.seconds < attempts[0].seconds) device = with(device, best);
    return attempts;
  }

 private:
  static std::string fault_of(const std::function<void()>& action) {
    try {
      action();
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

  void check(const Device& device) const {
    require_same(problem_.check(device), checked_, "the reference");
  }

  /// One round. Infinite once the attempt has a fault.
  double time(Attempt& attempt, const Device& device) const {
    const Stopwatch watch;
    if (attempt.fault.empty()) {
      attempt.fault = fault_of([&] {
        require_same(problem_.load(with(device, attempt)), loaded_, "the usual settings");
      });
    }
    if (!attempt.fault.empty()) {
      attempt.seconds = std::numeric_limits<double>::quiet_NaN();
      return std::numeric_limits<double>::infinity();
    }
    attempt.seconds += watch.seconds() / kRounds;
    return watch.seconds();
  }

  const TuningProblem& problem_;
  std::vector<double> checked_;
  std::vector<double> loaded_;
};

}  // namespace

std::vector<Attempt> tune(const TuningProblem& tuning_problem, Device& device) {
  if (tuning_problem.settings.empty()) return {};
  const Measurement measurement(tuning_problem, device);
  std::vector<Attempt> all;
  for (const LaunchSetting& setting : tuning_problem.settings)
    std::ranges::move(measurement.turn(setting, device), std::back_inserter(all));
  return all;
}

}  // namespace quadrat

#include <limits>

#include "bccd/tuning.hpp"
#include "command/command.hpp"
#include "command/settings_cache.hpp"
#include "dtw/tuning.hpp"
#include "mp/tuning.hpp"
#include "rqa/tuning.hpp"

namespace quadrat {
namespace {

enum class Analysis : std::uint8_t { rqa, mp, dtw, bccd };
constexpr Names<Analysis, 4> kAnalyses{{{"rqa", Analysis::rqa},
                                        {"mp", Analysis::mp},
                                        {"dtw", Analysis::dtw},
                                        {"bccd", Analysis::bccd}}};
constexpr std::array kTrials{rqa::trial, mp::trial, dtw::trial, bccd::trial};

Record describe(const Attempt& attempt, const Device& tuned) {
  const auto set = tuned.settings.find(attempt.knob);
  return {{"setting", attempt.knob},
          {"value", attempt.value ? Record(*attempt.value) : Record()},
          {"seconds", attempt.seconds},
          {"chosen", set == tuned.settings.end() ? !attempt.value : attempt.value == set->second},
          {"fault", attempt.fault.empty() ? Record() : Record(attempt.fault)}};
}

class Tune final : public Command {
 public:
  void declare_options(Options& options) override {
    options.choice("--analysis", only_, kAnalyses, "Tune this one alone");
    options.toggle("--reset", reset_, "Go back to the usual settings, and measure nothing");
    declare(options, device_);
  }

  void execute(Run& run) override {
    Device device = run.choose_device(device_, std::numeric_limits<double>::infinity());
    if (device.kind == Device::Kind::reference)
      throw InputError("the reference has no settings; give another --device");
    Record attempts = Record::array();
    for (const auto& [name, analysis] : kAnalyses) {
      if (only_.value_or(analysis) != analysis) continue;
      const std::string prefix = fmt::format("{}-", name);
      std::erase_if(device.settings,
                    [&](const auto& set) { return set.first.starts_with(prefix); });
      if (!reset_) {
        for (const Attempt& attempt : tune(kTrials[static_cast<int>(analysis)](device), device))
          attempts.push_back(describe(attempt, device));
      }
      save_settings(device);
    }
    const Record report = {{"device", device.name},
                           {"file", settings_path(device)},
                           {"settings", device.settings},
                           {"attempts", attempts}};
    run.print(report, render_text(report));
  }

 private:
  std::optional<Analysis> only_;
  bool reset_ = false;
  DeviceOptions device_;
};

constexpr About kAbout{"tune", "Find the fastest launch settings for a device, and keep them",
                       "quadrat tune --device gpu", Output::none};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Tune>(quadrat::kAbout, argc, argv);
}

#include <limits>

#include "command/command.hpp"
#include "core/bccd/tuning.hpp"
#include "core/dtw/tuning.hpp"
#include "core/mp/tuning.hpp"
#include "core/rqa/tuning.hpp"
#include "files/settings_cache.hpp"

namespace quadrat {
namespace {

enum class Analysis : std::uint8_t { rqa, mp, dtw, bccd };
constexpr Names<Analysis, 4> kAnalyses{{{"rqa", Analysis::rqa},
                                        {"mp", Analysis::mp},
                                        {"dtw", Analysis::dtw},
                                        {"bccd", Analysis::bccd}}};
constexpr std::array kTuningProblems{rqa::tuning_problem, mp::tuning_problem, dtw::tuning_problem,
                                     bccd::tuning_problem};

Record describe(const Attempt& attempt, const Device& tuned) {
  const auto set = tuned.settings.find(attempt.setting);
  return {{"setting", attempt.setting},
          {"value", attempt.value ? Record(*attempt.value) : Record()},
          {"seconds", attempt.seconds},
          {"chosen", set == tuned.settings.end() ? !attempt.value : attempt.value == set->second},
          {"fault", attempt.fault.empty() ? Record() : Record(attempt.fault)}};
}

class Tune final : public Command {
 public:
  void declare_options(Options& options) override {
    options.add({{"analysis", only_, kAnalyses, "Tune only this analysis"},
                 {"reset", reset_, "Go back to the default settings, and measure nothing"}});
    options.add(device_.fields());
  }

  void execute(Invocation& invocation) override {
    invocation.context(device_).choose_device(std::numeric_limits<double>::infinity());
    Device device = invocation.context().device;
    if (device.kind == Device::Kind::reference)
      throw InputError("the reference has no settings; give another --device");
    Record attempts = Record::array();
    for (const auto& [name, analysis] : kAnalyses) {
      if (only_.value_or(analysis) != analysis) continue;
      const std::string prefix = fmt::format("{}-", name);
      std::erase_if(device.settings,
                    [&](const auto& set) { return set.first.starts_with(prefix); });
      if (!reset_) {
        for (const Attempt& attempt :
             tune(kTuningProblems[static_cast<int>(analysis)](device), device))
          attempts.push_back(describe(attempt, device));
      }
      save_settings(device);
    }
    const Record report = {{"device", device.name},
                           {"file", settings_path(device)},
                           {"settings", device.settings},
                           {"attempts", attempts}};
    invocation.print(report, render_text(report));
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

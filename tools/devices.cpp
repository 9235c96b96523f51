#include "command/command.hpp"

namespace quadrat {
namespace {

class Devices final : public Command {
 public:
  void declare_options(Options& options) override {
    options.add({{"device",
                  only_,
                  "List only the devices that fit this, and fail if there is none",
                  {.placeholder = "DEVICE"}}});
  }

  void execute(Invocation& invocation) override {
    Record devices = Record::array();
    std::string text;
    for (const DeviceInfo& device :
         only_.empty() ? list_devices() : list_devices(choose_device({.device = only_}, 0))) {
      devices.push_back(
          {{"name", device.name}, {"type", device.type}, {"description", device.description}});
      text += fmt::format("{}\n  {}: {}\n", device.name, device.type, device.description);
    }
    invocation.print({{"devices", devices}}, text);
  }

 private:
  std::string only_;
};

constexpr About kAbout{"devices", "List the values that --device can take on this machine",
                       "quadrat devices", Output::none};

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::run_command<quadrat::Devices>(quadrat::kAbout, argc, argv);
}

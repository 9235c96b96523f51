#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/index.hpp"
#include "base/names.hpp"

namespace CLI {
class App;
}

namespace quadrat {

/// The command line of one tool. Each declaration binds a flag to a variable that must outlive
/// parse(); the variable's value at that moment is the default. CLI11 stays behind this class,
/// so that values are read and refused in one way, and its header is compiled once.
class Options {
 public:
  /// Stores a flag's value, or throws an InputError that says what is wrong with it.
  using Parser = std::function<void(const std::string&)>;

  struct Bounds {
    Index least = 0;
    Index most = std::numeric_limits<Index>::max();
  };

  enum class Need : std::uint8_t { optional, required };

  Options(const std::string& tool, const std::string& purpose, const std::string& example);
  Options(const Options&) = delete;
  Options& operator=(const Options&) = delete;
  ~Options();

  /// These three name the files that the tool reads.
  void argument(const std::string& name, std::string& value, const std::string& help);
  void arguments(const std::string& name, std::vector<std::string>& values,
                 const std::string& help);
  void input(const std::string& flag, const std::string& placeholder, std::string& value,
             const std::string& help, Need need = Need::optional);

  void text(const std::string& flag, const std::string& placeholder, std::string& value,
            const std::string& help, Need need = Need::optional);
  void toggle(const std::string& flag, bool& value, const std::string& help);
  void integer(const std::string& flag, Index& value, Bounds bounds, const std::string& help,
               Need need = Need::optional);
  void integer(const std::string& flag, std::optional<Index>& value, Bounds bounds,
               const std::string& help);
  /// Takes a finite number that is at least `least`.
  void real(const std::string& flag, std::optional<double>& value, double least,
            const std::string& help);
  void real(const std::string& flag, double& value, double least, double most,
            const std::string& help);
  void custom(const std::string& flag, const std::string& placeholder, const Parser& parser,
              const std::string& help, Need need = Need::optional);

  /// `Target` is the enumeration, or an optional one.
  template <class Target, class Enum, std::size_t Count>
  void choice(const std::string& flag, Target& value, const Names<Enum, Count>& names,
              const std::string& help) {
    std::vector<std::string_view> words;
    for (const auto& entry : names) words.push_back(entry.first);
    std::string_view preset;
    if (const std::optional<Enum> current = value) preset = name_of(names, *current);
    one_of(flag, words, preset, [&value, names](Index i) { value = names[i].second; }, help);
  }

  /// Returns false if the arguments asked for help or the version, which are then printed.
  [[nodiscard]] bool parse(const std::vector<std::string>& arguments);
  /// Returns the files to read that the arguments have named.
  [[nodiscard]] std::vector<std::string> inputs() const;

 private:
  void one_of(const std::string& flag, const std::vector<std::string_view>& words,
              std::string_view preset, const std::function<void(Index)>& pick,
              const std::string& help);

  std::unique_ptr<CLI::App> app_;
  std::vector<const std::string*> inputs_;
  std::vector<const std::vector<std::string>*> input_lists_;
};

}  // namespace quadrat

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/fields.hpp"
#include "core/base/noncopyable.hpp"
#include "core/base/shard.hpp"
#include "input/table_options.hpp"

namespace quadrat {

/// This is the command line of one tool. Each flag is bound to a variable that must outlive
/// parse(), and whose value at that moment is the default. CLI11 stays behind this class, so that
/// its header is compiled once.
class Options : Noncopyable {
 public:
  /// Stores a flag's value, or throws an InputError that says what is wrong with it.
  using Parser = std::function<void(const std::string&)>;

  enum class Need : std::uint8_t { optional, required };

  struct Flag {
    enum class Form : std::uint8_t { value, toggle, argument, arguments, values };

    /// It has its dashes, as in "-o,--output", unless it is an argument.
    std::string name;
    Form form;
    std::string placeholder;
    std::string help;
    Parser parser;
    Need need = Need::optional;
    std::optional<Field> field;
    bool names_input = false;
    /// It is there if the flag takes several inputs.
    std::vector<std::string>* items = nullptr;
  };

  Options(std::string tool, std::string purpose, std::string example)
      : tool_(std::move(tool)), purpose_(std::move(purpose)), example_(std::move(example)) {}

  /// Adds a flag for each field that belongs to one of the stages.
  void add(const Fields& fields, Stages stages = kAllStages, const std::string& prefix = "");
  void add(Shard& shard);
  /// Adds these groups of flags for reading a table. Those of a second file get its prefix.
  void add(TableOptions& table, Stages groups);
  void custom(const std::string& flag, const std::string& placeholder, const Parser& parser,
              const std::string& help, Need need = Need::optional);

  /// These four name the files that the tool reads.
  void argument(const std::string& name, std::string& value, const std::string& help);
  void arguments(const std::string& name, std::vector<std::string>& values,
                 const std::string& help);
  void input(const std::string& flag, const std::string& placeholder, std::string& value,
             const std::string& help, Need need = Need::optional);
  /// The flag is required and may be repeated. A name with * or ? stands for the files that match.
  void repeated_input(const std::string& flag, const std::string& placeholder,
                      std::vector<std::string>& values, const std::string& help);

  /// Returns false if the arguments asked for help or the version, which are then printed.
  [[nodiscard]] bool parse(const std::vector<std::string>& arguments);
  /// Sets one flag in the place of parse(). The value is its text, or the items of a list.
  void assign(const std::string& name, const Record& value);

  [[nodiscard]] const std::vector<Flag>& flags() const { return flags_; }
  /// Returns the files to read that the arguments have named.
  [[nodiscard]] std::vector<std::string> inputs() const;

 private:
  std::string tool_;
  std::string purpose_;
  std::string example_;
  std::vector<Flag> flags_;
  std::vector<const std::string*> inputs_;
};

inline constexpr Stages kSeriesFlags = kSelectionFlags | kFormatFlags | kTimeFlags;
inline constexpr Stages kChannelFlags = kSeriesFlags | kAllColumnsFlag | kDropFlag;

/// Returns the help for an argument that names a table in any format.
std::string help_for_input(std::string_view content);

}  // namespace quadrat

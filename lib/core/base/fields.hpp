#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/base/names.hpp"
#include "core/base/record.hpp"

namespace quadrat {

template <class Value>
struct Default {
  Value value;
};

/// A member whose default may be replaced later, as by a convention, unless the user has given it.
template <class Value>
class Defaulted {
 public:
  using value_type = Value;

  template <class Literal>
  constexpr Defaulted(Default<Literal> initial) : value_(initial.value) {}
  constexpr Defaulted(Value given) : value_(given), is_given_(true) {}

  constexpr operator Value() const { return value_; }
  constexpr Value operator*() const { return value_; }
  [[nodiscard]] constexpr bool is_given() const { return is_given_; }
  constexpr void default_to(Value other) { *this = is_given_ ? value_ : other; }

 private:
  Value value_;
  bool is_given_ = false;
};

/// Says what a parameter changes.
enum class Role : std::uint8_t {
  /// It is part of the question, and files store it.
  answer,
  /// It chooses a way to answer the same question that may be less exact, and files store it.
  method,
  /// It changes only the speed and the memory, and files leave it out.
  execution
};

/// An analysis can run in stages, each in a tool of its own. A set of them has a bit for each.
using Stages = unsigned;
inline constexpr Stages kEmbed = 1;
inline constexpr Stages kBuildMatrix = 2;
inline constexpr Stages kCompute = 4;
inline constexpr Stages kFinish = 8;
/// Stands for what works only if the whole analysis runs in one call.
inline constexpr Stages kOneStep = 16;
inline constexpr Stages kAllStages = ~0U;

/// A whole number has this value where the user has written the keyword of its field.
inline constexpr Index kKeyword = std::numeric_limits<Index>::min();

struct FieldRules {
  double min = 0;
  double max = std::numeric_limits<double>::infinity();
  bool excludes_min = false;
  bool is_required = false;
  Role role = Role::answer;
  Stages stages = kCompute;
  /// This word may stand in place of a whole number.
  std::string_view keyword;
  /// Text must match this regular expression.
  const char* pattern = nullptr;
  /// Says what a valid value is, if the bounds alone do not.
  std::string_view expected;
  /// The help shows this in place of the value.
  std::string_view placeholder;
  /// By default the flag is the name with hyphens. It is empty for a field that has no flag.
  std::optional<std::string_view> flag;
};

/// One row of a table of parameters. It refers to a member, which has the type and the default.
/// Flags, validation, stored parameters and the schema of studies all follow from these tables.
class Field {
 public:
  enum class Type : std::uint8_t { toggle, integer, real, text, list, choice };

  /// The member is a bool, Index, double, string or vector of strings, and may be optional.
  template <class Member>
  Field(std::string_view key, Member& member, std::string_view text, const FieldRules& own = {})
      : name(key), help(text), rules(own) {
    using Value = decltype(unwrap(member));
    type = type_of(Value());
    get_ = [&member] {
      const std::optional<Value> value = member;
      return value ? Record(*value) : Record();
    };
    set_ = [&member](const Record& value) { member = value.get<Value>(); };
  }

  template <class Member, class Enum, std::size_t Count>
  Field(std::string_view key, Member& member, const Names<Enum, Count>& names,
        std::string_view text, const FieldRules& own = {})
      : name(key), help(text), rules(own), type(Type::choice) {
    for (const auto& entry : names) choices.push_back(entry.first);
    get_ = [&member, &names] {
      const std::optional<Enum> value = member;
      return value ? number_or_text(name_of(names, *value)) : Record();
    };
    set_ = [&member, &names](const Record& place) { member = names[place.get<Index>()].second; };
  }

  /// Returns the flag without its leading dashes.
  [[nodiscard]] std::string flag() const;
  /// Returns null if the member is not set.
  [[nodiscard]] Record value() const;
  /// Each of these throws an InputError that says what a valid value is.
  void check(const Record& given) const;
  void assign(const Record& given) const;
  void parse(std::string_view text) const;
  /// Returns the JSON Schema of one value.
  [[nodiscard]] Record schema() const;

  std::string_view name;
  std::string_view help;
  FieldRules rules;
  Type type;
  std::vector<std::string_view> choices;

 private:
  template <class Value>
  static Value unwrap(const Value&);
  template <class Value>
  static Value unwrap(const std::optional<Value>&);
  template <class Value>
  static Value unwrap(const Defaulted<Value>&);
  static Type type_of(bool) { return Type::toggle; }
  static Type type_of(Index) { return Type::integer; }
  static Type type_of(double) { return Type::real; }
  static Type type_of(const std::string&) { return Type::text; }
  static Type type_of(const std::vector<std::string>&) { return Type::list; }
  static Record number_or_text(std::string_view word);

  [[nodiscard]] bool accepts(const Record& given) const;
  [[nodiscard]] std::string expected() const;

  std::function<Record()> get_;
  std::function<void(const Record&)> set_;
};

using Fields = std::vector<Field>;

/// Refuses a value outside its bounds, and names its flag.
void check_fields(const Fields& fields);
/// Returns what a file of these stages stores: every value that is set and can change the answer.
Record stored_values(const Fields& fields, Stages stages = kAllStages);
/// Sets the fields that the record names, and leaves the others.
void read_fields(const Fields& fields, const Record& record);

/// These three do the same for a struct with a member function fields().
template <class Parameters>
Parameters checked(Parameters parameters) {
  check_fields(parameters.fields());
  return parameters;
}

template <class Parameters>
Record to_record(Parameters parameters, Stages stages = kAllStages) {
  return stored_values(parameters.fields(), stages);
}

template <class Parameters>
Parameters from_record(const Record& record, Parameters defaults = {}) {
  read_fields(defaults.fields(), record);
  return defaults;
}

}  // namespace quadrat

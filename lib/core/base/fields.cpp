#include "core/base/fields.hpp"

#include <fmt/ranges.h>
#include <regex.h>
#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace quadrat {
namespace {

bool matches(const std::string& text, const char* pattern) {
  regex_t compiled;
  if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0) throw std::bad_alloc();
  const bool found = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return found;
}

}  // namespace

Record Field::number_or_text(std::string_view word) {
  const std::optional<Index> number = parse_integer(word);
  return number ? Record(*number) : Record(word);
}

std::string Field::flag() const {
  std::string text(rules.flag.value_or(name));
  std::ranges::replace(text, '_', '-');
  return text;
}

Record Field::value() const {
  const Record held = get_();
  if (held.is_boolean()) return held == true ? 1 : 0;  // HDF5 has no booleans
  if (!rules.keyword.empty() && held == kKeyword) return rules.keyword;
  const bool is_empty = type == Type::text ? held == Record(std::string()) : held.empty();
  return is_empty ? Record() : held;
}

bool Field::accepts(const Record& given) const {
  const auto is_text = [&](const Record& item) {
    return item.is_string() && item != Record(std::string()) &&
           (rules.pattern == nullptr || matches(item, rules.pattern));
  };
  if (type == Type::toggle) return given.is_boolean() || given == 0 || given == 1;
  if (type == Type::text) return is_text(given);
  if (type == Type::list) return given.is_array() && std::ranges::all_of(given, is_text);
  if (type == Type::choice) return std::ranges::count(choices, given, number_or_text) > 0;
  if (given.is_string()) return !rules.keyword.empty() && given == Record(rules.keyword);
  if (type == Type::integer ? !given.is_number_integer() : !given.is_number()) return false;
  const double number = given;
  return (rules.excludes_min ? number > rules.min : number >= rules.min) && number <= rules.max;
}

std::string Field::expected() const {
  if (!rules.expected.empty()) return std::string(rules.expected);
  if (type == Type::toggle) return "true or false";
  if (type == Type::text) return "a value";
  if (type == Type::list) return "names or numbers between commas";
  if (type == Type::choice) return fmt::format("one of {}", fmt::join(choices, ", "));
  std::string text = type == Type::integer ? "a whole number " : "a number ";
  if (std::isinf(rules.max)) {
    text += fmt::format("that is {} {}", rules.excludes_min ? "above" : "at least", rules.min);
  } else {
    text += rules.excludes_min ? fmt::format("above {} and at most {}", rules.min, rules.max)
                               : fmt::format("from {} to {}", rules.min, rules.max);
  }
  return rules.keyword.empty() ? text : fmt::format("{}, or '{}'", text, rules.keyword);
}

void Field::check(const Record& given) const {
  if (!accepts(given)) throw InputError("give {}", expected());
}

void Field::assign(const Record& given) const {
  check(given);
  if (type == Type::choice) {
    set_(std::ranges::find(choices, given, number_or_text) - choices.begin());
  } else if (type == Type::toggle) {
    set_(given == true || given == 1);
  } else {
    set_(type == Type::integer && given.is_string() ? Record(kKeyword) : given);
  }
}

void Field::parse(std::string_view text) const {
  Record given = type == Type::text ? Record(text) : number_or_text(text);
  if (type == Type::real) {
    const double number = parse_real(text).value_or(std::nan(""));
    if (!std::isfinite(number)) throw InputError("give a finite number");
    given = number;
  } else if (type == Type::list) {
    given = Record::array();
    for (const std::string_view item : split(text, ',')) given.push_back(trim(item));
  }
  assign(given);
}

Record Field::schema() const {
  if (type == Type::toggle) return {{"type", "boolean"}};
  Record schema = Record::object();
  if (type == Type::choice) {
    for (const std::string_view word : choices) schema["enum"].push_back(number_or_text(word));
  } else if (type == Type::text || type == Type::list) {
    // YAML makes a number of a name such as 2020.
    const Record scalar =
        rules.pattern != nullptr ? Record("string") : Record::array({"string", "number"});
    schema = {{"type", scalar}, {"minLength", 1}};
    if (type == Type::list) {
      schema["items"] = {{"type", scalar}};
      schema["type"].push_back("array");
    }
    if (rules.pattern != nullptr)
      schema.update({{"pattern", rules.pattern}, {"description", expected()}});
  } else {
    schema["type"] = type == Type::integer ? "integer" : "number";
    if (std::isfinite(rules.min))
      schema[rules.excludes_min ? "exclusiveMinimum" : "minimum"] = rules.min;
    if (std::isfinite(rules.max)) schema["maximum"] = rules.max;
    if (rules.keyword.empty()) return schema;
    schema.update({{"type", Record::array({"integer", "string"})},
                   {"pattern", fmt::format("^{}$", rules.keyword)},
                   {"description", fmt::format("a whole number or '{}'", rules.keyword)}});
  }
  return schema;
}

void check_fields(const Fields& fields) {
  for (const Field& field : fields) {
    const Record value = field.value();
    if (value.is_null()) continue;
    try {
      field.check(value);
    } catch (const InputError& error) {
      throw InputError("--{} {}: {}", field.flag(), to_json(value), error.what());
    }
  }
}

Record stored_values(const Fields& fields, Stages stages) {
  Record record = Record::object();
  for (const Field& field : fields) {
    if (field.rules.role == Role::execution || (field.rules.stages & stages) == 0) continue;
    if (Record value = field.value(); !value.is_null())
      record[std::string(field.name)] = std::move(value);
  }
  return record;
}

void read_fields(const Fields& fields, const Record& record) {
  for (const Field& field : fields) {
    const auto given = record.find(std::string(field.name));
    if (given == record.end()) continue;
    with_error_context(fmt::format("{} is out of range", field.name),
                       [&] { field.assign(*given); });
  }
}

}  // namespace quadrat

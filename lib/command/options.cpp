#include "command/options.hpp"

#include <fmt/ranges.h>

#include <glob.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <utility>

#include "core/base/build.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace quadrat {
namespace {

std::string placeholder_of(const Field& field) {
  if (!field.rules.placeholder.empty()) return std::string(field.rules.placeholder);
  if (field.type == Field::Type::choice) return fmt::to_string(fmt::join(field.choices, "|"));
  if (!field.rules.keyword.empty()) return fmt::format("N|{}", field.rules.keyword);
  return field.type == Field::Type::integer ? "N" : "X";
}

std::string help_of(const Field& field) {
  const Record value = field.value();
  if (value.is_null() || field.rules.is_required || field.help.find("(default:") != kNotFound)
    return std::string(field.help);
  return fmt::format(
      "{} (default: {})", field.help,
      value.is_string() ? value.get<std::string>() : fmt::to_string(value.get<double>()));
}

std::string help_entry(const CLI::Option& option) {
  constexpr std::size_t kIndent = 30;
  constexpr std::size_t kWidth = 100;
  std::string name = option.get_name(option.get_positional());
  if (!option.get_snames().empty()) name = fmt::format("-{}, {}", option.get_snames()[0], name);
  if (option.get_expected_min() > 0 && !option.get_positional())
    name += ' ' + option.get_type_name();
  std::string help = option.get_description();
  if (option.get_required() && !option.get_positional()) help += " (required)";

  std::string text;
  std::string line = "  " + name;
  if (line.size() + 1 >= kIndent) text += std::exchange(line, "") + '\n';
  for (const std::string_view word : split(help, ' ')) {
    if (line.size() + word.size() >= kWidth) text += std::exchange(line, "") + '\n';
    line = fmt::format("{:{}} {}", line, kIndent - 1, word);
  }
  return text + line + '\n';
}

std::string help_of(const CLI::App& app, const std::string& example) {
  std::string usage = app.get_name();
  std::string entries;
  std::string about_itself;
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_positional())
      usage +=
          fmt::format(" {}{}", option->get_name(true), option->get_allow_extra_args() ? "..." : "");
    const bool is_common = option == app.get_help_ptr() || option == app.get_version_ptr();
    (is_common ? about_itself : entries) += help_entry(*option);
  }
  return fmt::format("Usage: {} [FLAGS]\n\n{}\n\n{}{}\nExample: {}\n", usage, app.get_description(),
                     entries, about_itself, example);
}

void read_value(const Options::Flag& flag, const std::string& text) {
  try {
    flag.parser(text);
  } catch (const InputError& error) {
    throw InputError("{} {}: {}", flag.name.substr(flag.name.find("--")), excerpt(text),
                     error.what());
  }
}

void declare(CLI::App& app, const Options::Flag& flag, std::optional<bool>& toggle) {
  using Form = Options::Flag::Form;
  if (flag.form == Form::toggle) {
    app.add_flag(flag.name, toggle, flag.help);
    return;
  }
  const auto read_one = [&flag](const std::string& text) { read_value(flag, text); };
  const auto read_all = [&flag](const std::vector<std::string>& texts) {
    for (const std::string& text : texts)
      flag.form == Form::values ? read_value(flag, text) : flag.parser(text);
  };
  CLI::Option* option =
      flag.form == Form::arguments || flag.form == Form::values
          ? app.add_option_function<std::vector<std::string>>(flag.name, read_all, flag.help)
          : app.add_option_function<std::string>(flag.name, read_one, flag.help);
  option->type_name(flag.placeholder)->required(flag.need == Options::Need::required);
  // Otherwise it would take the tool's own argument as a further value.
  if (flag.form == Form::values) option->allow_extra_args(false);
}

/// A name stands for itself if a file has it.
std::vector<std::string> matching_files(const std::string& name) {
  if (name.empty()) throw InputError("give a value");
  std::error_code absent;
  if (name.find_first_of("*?") == kNotFound || std::filesystem::exists(name, absent)) return {name};
  glob_t found{};
  // NOLINTNEXTLINE(concurrency-mt-unsafe): only expanding a tilde is unsafe
  const int status = glob(name.c_str(), 0, nullptr, &found);
  std::vector<std::string> names(found.gl_pathv,
                                 found.gl_pathv + (status == 0 ? found.gl_pathc : 0));
  globfree(&found);
  if (names.empty()) throw InputError("no file matches this pattern");
  std::ranges::sort(names);
  return names;
}

}  // namespace

void Options::argument(const std::string& name, std::string& value, const std::string& help) {
  flags_.push_back({name,
                    Flag::Form::argument,
                    "",
                    help,
                    [&value](const std::string& text) { value = text; },
                    Need::required,
                    {},
                    true});
  inputs_.push_back(&value);
}

void Options::arguments(const std::string& name, std::vector<std::string>& values,
                        const std::string& help) {
  flags_.push_back({name,
                    Flag::Form::arguments,
                    "",
                    help,
                    [&values](const std::string& text) { values.push_back(text); },
                    Need::required,
                    {},
                    true,
                    &values});
}

void Options::input(const std::string& flag, const std::string& placeholder, std::string& value,
                    const std::string& help, Need need) {
  const Field field("", value, "");
  custom(flag, placeholder, [field](const std::string& text) { field.parse(text); }, help, need);
  flags_.back().names_input = true;
  inputs_.push_back(&value);
}

void Options::repeated_input(const std::string& flag, const std::string& placeholder,
                             std::vector<std::string>& values, const std::string& help) {
  const auto add_files = [&values](const std::string& text) {
    std::ranges::copy(matching_files(text), std::back_inserter(values));
  };
  flags_.push_back(
      {flag, Flag::Form::values, placeholder, help, add_files, Need::required, {}, true, &values});
}

std::vector<std::string> Options::inputs() const {
  std::vector<std::string> names;
  for (const std::string* name : inputs_) {
    if (!name->empty()) names.push_back(*name);
  }
  for (const Flag& flag : flags_) {
    if (flag.items != nullptr) names.insert(names.end(), flag.items->begin(), flag.items->end());
  }
  return names;
}

void Options::add(const Fields& fields, Stages stages, const std::string& prefix) {
  for (const Field& field : fields) {
    if (field.flag().empty() || (field.rules.stages & stages) == 0) continue;
    const std::string flag = "--" + prefix + field.flag();
    const bool is_toggle = field.type == Field::Type::toggle;
    flags_.push_back({flag, is_toggle ? Flag::Form::toggle : Flag::Form::value,
                      placeholder_of(field), is_toggle ? std::string(field.help) : help_of(field),
                      [field](const std::string& text) { field.parse(text); },
                      field.rules.is_required ? Need::required : Need::optional, field});
  }
}

void Options::add(Shard& shard) {
  custom(
      "--shard", "I/N", [&shard](const std::string& text) { shard = parse_shard(text); },
      "Compute shard I of N equal shards, counted from 0 (default: 0/1)");
}

void Options::add(TableOptions& table, Stages groups) {
  add(table.fields(), groups & kSelectionFlags, table.prefix);
  custom(
      "--" + table.prefix + "rows", "A:B",
      [&table](const std::string& text) { table.parse_rows(text); },
      "The rows of values to read, from A up to but not including B, counted from 0");
  add(table.fields(), groups & ~kSelectionFlags, table.prefix);
}

std::string help_for_input(std::string_view content) {
  return fmt::format(
      "{}: text, .npy or another format; FILE:/DATASET; a series file; or - for standard input",
      content);
}

void Options::custom(const std::string& flag, const std::string& placeholder, const Parser& parser,
                     const std::string& help, Need need) {
  flags_.push_back({flag, Flag::Form::value, placeholder, help, parser, need});
}

void Options::assign(const std::string& name, const Record& value) {
  const auto flag = std::ranges::find(flags_, name, &Flag::name);
  if (flag == flags_.end()) throw InputError("{} has no {}", tool_, name);
  if (const std::optional<Field>& field = flag->field; field && !value.is_string()) {
    with_error_context(name, [&] { field->assign(value); });
  } else if (flag->items != nullptr && value.is_array()) {
    *flag->items = value.get<std::vector<std::string>>();
  } else {
    read_value(*flag, value);
  }
}

bool Options::parse(const std::vector<std::string>& arguments) {
  CLI::App app(purpose_, "quadrat " + tool_);
  app.set_help_flag("-h,--help", "Show this help");
  app.set_version_flag("--version", fmt::format("quadrat {}", kVersion), "Show the version");
  // The formatter is ours, since the library's does not wrap in some versions, and differs between
  // them.
  app.formatter_fn([this](const CLI::App* own, const std::string&, CLI::AppFormatMode) {
    return help_of(*own, example_);
  });
  std::vector<std::optional<bool>> toggles(flags_.size());
  for (std::size_t i = 0; i < flags_.size(); ++i) declare(app, flags_[i], toggles[i]);
  try {
    std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());  // as CLI11 wants them
    app.parse(reversed);
    for (std::size_t i = 0; i < flags_.size(); ++i) {
      if (const std::optional<bool> given = toggles[i]) assign(flags_[i].name, *given);
    }
    return true;
  } catch (const CLI::Success& request) {
    app.exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional() && option->get_items_expected_max() == 1 && option->count() > 1)
        throw InputError("{} was given twice; give it once", option->get_name());
    }
    throw InputError("{}; see '{} --help'", error.what(), app.get_name());
  }
}

}  // namespace quadrat

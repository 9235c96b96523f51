#include "base/options.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <utility>

#include "base/build.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace quadrat {
namespace {

Index integer_within(const std::string& text, Options::Bounds bounds) {
  const std::optional<Index> value = parse_integer(text);
  if (value && *value >= bounds.least && *value <= bounds.most) return *value;
  if (bounds.most == Options::Bounds().most) {
    throw InputError("give a whole number that is at least {}", bounds.least);
  }
  throw InputError("give a whole number from {} to {}", bounds.least, bounds.most);
}

template <class Value>
std::string with_default(const std::string& help, const Value& value) {
  return fmt::format("{} (default: {})", help, value);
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

}  // namespace

Options::Options(const std::string& tool, const std::string& purpose, const std::string& example)
    : app_(std::make_unique<CLI::App>(purpose, "quadrat " + tool)) {
  app_->set_help_flag("-h,--help", "Show this help");
  app_->set_version_flag("--version", fmt::format("quadrat {}", kVersion), "Show the version");
  // Ours, since the library's does not wrap in some versions, and differs between them.
  app_->formatter_fn([example](const CLI::App* app, const std::string&, CLI::AppFormatMode) {
    return help_of(*app, example);
  });
}

Options::~Options() = default;

void Options::argument(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->type_name("")->required();
  inputs_.push_back(&value);
}

void Options::arguments(const std::string& name, std::vector<std::string>& values,
                        const std::string& help) {
  app_->add_option(name, values, help)->type_name("")->required();
  input_lists_.push_back(&values);
}

void Options::input(const std::string& flag, const std::string& placeholder, std::string& value,
                    const std::string& help, Need need) {
  text(flag, placeholder, value, help, need);
  inputs_.push_back(&value);
}

std::vector<std::string> Options::inputs() const {
  std::vector<std::string> names;
  for (const std::string* name : inputs_) {
    if (!name->empty()) names.push_back(*name);
  }
  for (const auto* list : input_lists_) names.insert(names.end(), list->begin(), list->end());
  return names;
}

void Options::text(const std::string& flag, const std::string& placeholder, std::string& value,
                   const std::string& help, Need need) {
  const auto parser = [&value](const std::string& text) {
    if (text.empty()) throw InputError("give a value");
    value = text;
  };
  custom(flag, placeholder, parser, help, need);
}

void Options::toggle(const std::string& flag, bool& value, const std::string& help) {
  app_->add_flag(flag, value, help);
}

void Options::integer(const std::string& flag, Index& value, Bounds bounds, const std::string& help,
                      Need need) {
  custom(
      flag, "N",
      [&value, bounds](const std::string& text) { value = integer_within(text, bounds); },
      need == Need::required ? help : with_default(help, value), need);
}

void Options::integer(const std::string& flag, std::optional<Index>& value, Bounds bounds,
                      const std::string& help) {
  custom(
      flag, "N",
      [&value, bounds](const std::string& text) { value = integer_within(text, bounds); }, help);
}

void Options::real(const std::string& flag, std::optional<double>& value, double least,
                   const std::string& help) {
  const auto parser = [&value, least](const std::string& text) {
    value = parse_real(text);
    if (!value || !std::isfinite(*value)) throw InputError("give a finite number");
    if (*value < least) throw InputError("give a number that is at least {}", least);
  };
  custom(flag, "X", parser, help);
}

void Options::real(const std::string& flag, double& value, double least, double most,
                   const std::string& help) {
  const auto parser = [&value, least, most](const std::string& text) {
    const std::optional<double> given = parse_real(text);
    if (!(given >= least && given <= most))
      throw InputError("give a number from {} to {}", least, most);
    value = given.value_or(value);
  };
  custom(flag, "X", parser, with_default(help, value));
}

void Options::custom(const std::string& flag, const std::string& placeholder, const Parser& parser,
                     const std::string& help, Need need) {
  const std::string long_flag = flag.substr(flag.find("--"));
  const auto parse_and_blame = [parser, long_flag](const std::string& text) {
    try {
      parser(text);
    } catch (const InputError& error) {
      throw InputError("{} {}: {}", long_flag, excerpt(text), error.what());
    }
  };
  app_->add_option_function<std::string>(flag, parse_and_blame, help)
      ->type_name(placeholder)
      ->required(need == Need::required);
}

void Options::one_of(const std::string& flag, const std::vector<std::string_view>& words,
                     std::string_view preset, const std::function<void(Index)>& pick,
                     const std::string& help) {
  const auto parser = [words, pick](const std::string& text) {
    const auto word = std::ranges::find(words, text);
    if (word == words.end()) throw InputError("give one of {}", fmt::join(words, ", "));
    pick(word - words.begin());
  };
  custom(flag, fmt::format("{}", fmt::join(words, "|")), parser,
         preset.empty() ? help : with_default(help, preset));
}

bool Options::parse(const std::vector<std::string>& arguments) {
  try {
    std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());  // as CLI11 wants them
    app_->parse(reversed);
    return true;
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; see '{} --help'", error.what(), app_->get_name());
  }
}

}  // namespace quadrat

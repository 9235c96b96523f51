#include "base/options.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <cmath>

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

}  // namespace

Options::Options(const std::string& tool, const std::string& purpose, const std::string& example)
    : app_(std::make_unique<CLI::App>(purpose, "quadrat " + tool)) {
  app_->set_version_flag("--version", fmt::format("quadrat {}", kVersion));
  app_->footer("Example:\n  " + example);
}

Options::~Options() = default;

void Options::argument(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->type_name("")->required();
}

void Options::arguments(const std::string& name, std::vector<std::string>& values,
                        const std::string& help) {
  app_->add_option(name, values, help)->type_name("")->required();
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

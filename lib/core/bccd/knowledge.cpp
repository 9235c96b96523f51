
#include <algorithm>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/bccd/inference.hpp"
#include "core/series/columns.hpp"

namespace quadrat::bccd {
namespace {

Range variables_named(std::string_view text, const std::vector<std::string>& names) {
  const std::string name(trim(text));
  if (name == "*") return {0, std::ssize(names)};
  // Unlike for --column a name goes before a position, since a column without a header has its
  // number in the file for a name.
  Index found = std::ranges::find(names, name) - names.begin();
  if (found == std::ssize(names)) {
    std::vector<ColumnInfo> columns(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) columns[i].names = {names[i]};
    found = with_error_context("the table", [&] { return find_column(columns, name); });
  }
  return {found, found + 1};
}

std::vector<Statement> statements_in(std::string_view item, Kind kind,
                                     const std::vector<std::string>& names) {
  const std::size_t colon = item.find(':');
  if (colon == std::string_view::npos) throw InputError("give CAUSE:EFFECT");
  const Range causes = variables_named(item.substr(0, colon), names);
  const Range effects = variables_named(item.substr(colon + 1), names);
  std::vector<Statement> statements;
  for (Index a = causes.begin; a < causes.end; ++a) {
    for (Index b = effects.begin; b < effects.end; ++b) {
      if (a != b) statements.push_back({kind, static_cast<Variable>(a), static_cast<Variable>(b)});
    }
  }
  if (statements.empty()) throw InputError("give two different variables");
  return statements;
}

}  // namespace

std::vector<Statement> knowledge_of(const Parameters& parameters,
                                    const std::vector<std::string>& names) {
  std::vector<Statement> all;
  Inference known(std::ssize(names));
  const auto add = [&](std::string_view flag, std::string_view list, Kind kind) {
    if (list.empty()) return;
    for (const std::string_view item : split(list, ',')) {
      with_error_context(fmt::format("{} {}", flag, excerpt(item)), [&] {
        for (const Statement statement : statements_in(item, kind, names)) {
          if (!known.accept(statement, 1))
            throw InputError("contradicts the other knowledge; correct one of them");
          all.push_back(statement);
        }
      });
    }
  };
  add("--cause", parameters.cause, Kind::cause);
  add("--not-cause", parameters.not_cause, Kind::not_cause);
  return all;
}

}  // namespace quadrat::bccd

#include "core/bccd/knowledge.hpp"

#include <algorithm>
#include <functional>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/bccd/inference.hpp"
#include "core/series/columns.hpp"

namespace quadrat::bccd {
namespace {

using ColumnNames = std::vector<std::string>;

Range variables_named(std::string_view text, const ColumnNames& names) {
  if (trim(text) == "*") return {0, std::ssize(names)};
  const Index found = variable_named(text, names);
  return {found, found + 1};
}

/// Calls `take` for each pair of a list such as a:b,*:c.
void for_each_pair(std::string_view flag, std::string_view list, const ColumnNames& names,
                   const std::function<void(Pair)>& take) {
  if (list.empty()) return;
  for (const std::string_view item : split(list, ',')) {
    with_error_context(fmt::format("{} {}", flag, excerpt(item)), [&] {
      const std::size_t colon = item.find(':');
      if (colon == kNotFound) throw InputError("give CAUSE:EFFECT");
      const Range causes = variables_named(item.substr(0, colon), names);
      const Range effects = variables_named(item.substr(colon + 1), names);
      if (causes == effects && causes.size() == 1) throw InputError("give two different variables");
      for (Index a = causes.begin; a < causes.end; ++a) {
        for (Index b = effects.begin; b < effects.end; ++b) {
          if (a != b) take({static_cast<Variable>(a), static_cast<Variable>(b)});
        }
      }
    });
  }
}

/// Returns the tier of each variable, or -1.
std::vector<Index> tiers_in(std::string_view text, const ColumnNames& names) {
  std::vector<Index> tiers(names.size(), -1);
  Index of_others = -1;
  const std::vector<std::string_view> lists = split(text, ';');
  if (lists.size() < 2)
    throw InputError("give two or more tiers with ; between them, such as 'a,b;c'");
  for (Index tier = 0; tier < std::ssize(lists); ++tier) {
    for (const std::string_view name : split(lists[tier], ',')) {
      Index& own = trim(name) == "*" ? of_others : tiers[variable_named(name, names)];
      if (own >= 0)
        throw InputError("{} stands in it twice; give it one tier", excerpt(trim(name)));
      own = tier;
    }
  }
  std::ranges::replace(tiers, Index{-1}, of_others);
  return tiers;
}

}  // namespace

Knowledge knowledge_of(const Parameters& parameters, const ColumnNames& names, bool is_published) {
  if (is_published && !(parameters.forbid.empty() && parameters.require.empty()))
    throw InputError(
        "the published method cannot forbid or require an edge; give --cause or --not-cause, or "
        "take the default method");
  Knowledge knowledge;
  if (parameters.cause.empty() && parameters.not_cause.empty() && parameters.tiers.empty() &&
      parameters.forbid.empty() && parameters.require.empty())
    return knowledge;
  Inference known(std::ssize(names));
  const auto require_consistent = [](bool holds) {
    if (!holds) throw InputError("contradicts the other knowledge; correct one of them");
  };
  const auto state = [&](Kind kind, Pair pair) {
    require_consistent(known.accept({kind, pair.a, pair.b}, 1));
    knowledge.statements.push_back({kind, pair.a, pair.b});
  };
  for_each_pair("--cause", parameters.cause, names, std::bind_front(state, Kind::cause));
  for_each_pair("--not-cause", parameters.not_cause, names,
                std::bind_front(state, Kind::not_cause));
  with_error_context("--tiers", [&] {
    const std::vector<Index> tiers =
        parameters.tiers.empty() ? std::vector<Index>() : tiers_in(parameters.tiers, names);
    for (Variable a = 0; a < std::ssize(tiers); ++a) {
      for (Variable b = 0; b < std::ssize(tiers); ++b) {
        if (tiers[b] >= 0 && tiers[a] > tiers[b]) state(Kind::not_cause, {a, b});
      }
    }
  });
  for_each_pair("--forbid", parameters.forbid, names,
                [&](Pair pair) { knowledge.forbidden.push_back(pair); });
  std::ranges::sort(knowledge.forbidden);
  for_each_pair("--require", parameters.require, names, [&](Pair pair) {
    require_consistent(known.accept({Kind::cause, pair.a, pair.b}, 1) &&
                       !std::ranges::binary_search(knowledge.forbidden, pair));
    knowledge.required.push_back(pair);
  });
  return knowledge;
}

Variable variable_named(std::string_view text, const ColumnNames& names) {
  const std::string name(trim(text));
  // Unlike for --column a name goes before a position, since a column without a header has its
  // number in the file for a name.
  Index found = std::ranges::find(names, name) - names.begin();
  if (found == std::ssize(names)) {
    std::vector<ColumnInfo> columns(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) columns[i].names = {names[i]};
    found = with_error_context("the table", [&] { return find_column(columns, name); });
  }
  return static_cast<Variable>(found);
}

}  // namespace quadrat::bccd

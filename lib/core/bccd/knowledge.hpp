#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/bccd/graph.hpp"
#include "core/bccd/parameters.hpp"

namespace quadrat::bccd {

/// Holds what the user knows.
struct Knowledge {
  [[nodiscard]] bool empty() const {
    return statements.empty() && forbidden.empty() && required.empty();
  }

  /// These say what causes what, and what does not. The tiers are among them.
  std::vector<Statement> statements;
  /// These are edges a -> b.
  std::vector<Pair> forbidden;
  std::vector<Pair> required;
};

/// Refuses unknown names, knowledge that contradicts itself, and any that the method cannot follow.
Knowledge knowledge_of(const Parameters& parameters, const std::vector<std::string>& names,
                       bool is_published = false);

/// Finds a variable by its name, or else by its position.
Variable variable_named(std::string_view text, const std::vector<std::string>& names);

}  // namespace quadrat::bccd

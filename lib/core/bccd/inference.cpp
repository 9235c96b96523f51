#include "core/bccd/inference.hpp"

#include <algorithm>

namespace quadrat::bccd {

Inference::Inference(Index variables)
    : variables_(static_cast<Variable>(variables)),
      matrix_(variables * variables),
      links_(variables) {}

bool Inference::accept(Statement statement, double reliability) {
  reliability_ = reliability;
  added_.clear();
  is_contradicted_ = false;
  derive(statement);
  Index followed = 0;
  while (followed < std::ssize(added_) && !is_contradicted_) {
    const auto [kind, a, b, c] = added_[followed++];
    if (kind == Kind::cause) follow_cause(a, b);
    if (kind == Kind::not_cause) follow_not_cause(a, b);
    if (kind == Kind::cause_or) follow_cause_or(a, b, c);
  }
  if (!is_contradicted_) return true;
  for (Index i = std::ssize(added_) - 1; i >= 0; --i) retract(added_[i], i < followed);
  return false;
}

void Inference::derive(Statement fact) {
  const auto [kind, a, b, c] = fact;
  if (kind == Kind::cause_or) {
    // Nothing follows from it that does not from a known cause.
    if (cell(a, b) > 0 || cell(a, c) > 0) return;
    if (cell(a, b) < 0 || cell(a, c) < 0) {
      derive({Kind::cause, a, cell(a, b) < 0 ? c : b});
    } else if (disjunctions_.insert(fact.key()).second) {
      added_.push_back(fact);
    }
  } else if (kind == Kind::cause || kind == Kind::not_cause) {
    const double sign = kind == Kind::cause ? 1 : -1;
    if (cell(a, b) * sign < 0) is_contradicted_ = true;
    if (cell(a, b) != 0) return;
    cell(a, b) = sign * reliability_;
    added_.push_back(fact);
  }
}

void Inference::derive_one_of(Variable cause, std::initializer_list<Variable> effects) {
  Variable first = kNone;
  Variable second = kNone;
  for (const Variable effect : effects) {
    if (effect == kNone || effect == cause || effect == first || effect == second) continue;
    if (second != kNone) return;
    (first == kNone ? first : second) = effect;
  }
  if (second != kNone) {
    derive({Kind::cause_or, cause, std::min(first, second), std::max(first, second)});
  } else if (first != kNone) {
    derive({Kind::cause, cause, first});
  }
}

void Inference::replace_effect(Variable cause, Variable effect, Variable other) {
  for (const Variable next : links_[effect].effects) derive_one_of(cause, {other, next});
  for (const auto [one, two] : links_[effect].either_effects)
    derive_one_of(cause, {other, one, two});
}

void Inference::replace_cause(Variable cause, Variable effect, Variable other) {
  for (const Variable earlier : links_[cause].causes) derive_one_of(earlier, {effect, other});
  for (const auto [earlier, instead] : links_[cause].either_causes)
    derive_one_of(earlier, {instead, effect, other});
}

void Inference::follow_cause(Variable a, Variable b) {
  links_[a].effects.push_back(b);
  links_[b].causes.push_back(a);
  derive({Kind::not_cause, b, a});
  for (Variable other = 0; other < variables_; ++other) {
    if (other == a || other == b) continue;
    if (cell(a, other) < 0) derive({Kind::not_cause, b, other});
    if (cell(other, b) < 0) derive({Kind::not_cause, other, a});
  }
  replace_effect(a, b, kNone);
  replace_cause(a, b, kNone);
}

void Inference::follow_not_cause(Variable a, Variable b) {
  for (const auto [one, two] : links_[a].either_effects) {
    if (one == b || two == b) derive({Kind::cause, a, one == b ? two : one});
  }
  for (const Variable effect : links_[a].effects) derive({Kind::not_cause, effect, b});
  for (const Variable cause : links_[b].causes) derive({Kind::not_cause, a, cause});
}

void Inference::follow_cause_or(Variable a, Variable b, Variable c) {
  links_[a].either_effects.push_back({b, c});
  links_[b].either_causes.push_back({a, c});
  links_[c].either_causes.push_back({a, b});
  replace_effect(a, b, c);
  replace_effect(a, c, b);
  replace_cause(a, b, c);
}

void Inference::retract(Statement fact, bool was_followed) {
  const auto [kind, a, b, c] = fact;
  if (kind == Kind::cause_or) {
    disjunctions_.erase(fact.key());
  } else {
    cell(a, b) = 0;
  }
  if (was_followed && kind == Kind::cause) {
    links_[a].effects.pop_back();
    links_[b].causes.pop_back();
  } else if (was_followed && kind == Kind::cause_or) {
    links_[a].either_effects.pop_back();
    links_[b].either_causes.pop_back();
    links_[c].either_causes.pop_back();
  }
}

}  // namespace quadrat::bccd

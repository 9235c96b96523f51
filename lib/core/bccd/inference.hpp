#pragma once

#include <cstdint>
#include <initializer_list>
#include <unordered_set>
#include <vector>

#include "core/base/index.hpp"
#include "core/bccd/graph.hpp"

namespace quadrat::bccd {

/// The accepted causal statements, with all that follows from them by these rules:
///
/// 1. If a causes b, b does not cause a.
/// 2. If a causes b or c, and not b, it causes c.
/// 3. What a does not cause, nothing that a causes does.
/// 4. If a does not cause c, it causes nothing that does.
/// 5. If a causes one of some variables, any of them can be replaced by those of which it causes
///    one, leaving out a. The result is kept if it has one or two members.
///
/// Each new fact is combined once with those that share a variable with it. So the work goes with
/// what a statement adds, and not with all that is known.
class Inference {
 public:
  explicit Inference(Index variables);

  /// Returns false, and changes nothing, if the statement contradicts those before it. What it adds
  /// gets its reliability, which must be positive.
  bool accept(Statement statement, double reliability);

  /// Returns a matrix that has at (a, b): the reliability of "a causes b", or minus that of "a does
  /// not cause b", or 0.
  [[nodiscard]] const std::vector<double>& matrix() const { return matrix_; }

 private:
  /// The facts that have been combined with the others, by one of their variables.
  struct Links {
    std::vector<Variable> effects;
    std::vector<Variable> causes;
    /// It causes one of the two.
    std::vector<Pair> either_effects;
    /// The first causes it or the second.
    std::vector<Pair> either_causes;
  };

  double& cell(Index a, Index b) { return matrix_[a * variables_ + b]; }

  void derive(Statement fact);
  /// kNone may stand among the effects.
  void derive_one_of(Variable cause, std::initializer_list<Variable> effects);
  /// Rule 5 for the fact that `cause` causes `effect` or `other`, with `effect` replaced.
  void replace_effect(Variable cause, Variable effect, Variable other);
  /// Rule 5 for the facts in which `cause` is an effect, with it replaced by these.
  void replace_cause(Variable cause, Variable effect, Variable other);

  void follow_cause(Variable a, Variable b);
  void follow_not_cause(Variable a, Variable b);
  void follow_cause_or(Variable a, Variable b, Variable c);
  void retract(Statement fact, bool was_followed);

  Variable variables_;
  std::vector<double> matrix_;
  std::unordered_set<std::uint64_t> disjunctions_;
  std::vector<Links> links_;

  double reliability_ = 0;
  std::vector<Statement> added_;
  bool is_contradicted_ = false;
};

}  // namespace quadrat::bccd

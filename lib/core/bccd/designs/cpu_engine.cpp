#include "core/bccd/designs/engine.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/bccd/designs/tables.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bccd/designs/cpu_engine.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {
namespace {

using Tag = hn::ScalableTag<double>;
using Vector = hn::Vec<Tag>;
constexpr Index kSets = kLanes<double>;

class SetLanes {
 public:
  SetLanes(const bccd::Bge& bge, const bccd::BayesFactors& constants, int size)
      : bge_(bge), constants_(constants), size_(size), tables_(bccd::tables_for(size)) {}

  /// Takes at most a set for each lane.
  void score(std::span<const bccd::VariableSet> sets, double* probabilities) {
    load_entries(sets);
    find_factors();
    find_floor();
    const std::size_t statements = tables_.statements.size();
    for (std::size_t i = 0; i < statements; ++i) sums_[i] = hn::Zero(Tag());
    const Vector total = sum_subtree(0, hn::Set(Tag(), 1));
    for (std::size_t i = 0; i < statements; ++i) {
      hn::StoreU(hn::Div(sums_[i], total), Tag(), lanes_.data());
      for (std::size_t set = 0; set < sets.size(); ++set)
        probabilities[set * statements + i] = lanes_[set];
    }
  }

 private:
  void load_entries(std::span<const bccd::VariableSet> sets) {
    Index count = 0;
    for (int row = 0; row < size_; ++row) {
      for (int column = 0; column <= row; ++column) {
        for (Index lane = 0; lane < kSets; ++lane) {
          const bccd::VariableSet& set = sets[std::min(lane, std::ssize(sets) - 1)];
          lanes_[lane] = bge_.posterior[set[column] * bge_.variables + set[row]];
        }
        entries_[count++] = hn::LoadU(Tag(), lanes_.data());
      }
    }
    for (const auto [xy, xz, yz, zz] : tables_.eliminations)
      entries_[count++] =
          hn::Sub(entries_[xy], hn::Div(hn::Mul(entries_[xz], entries_[yz]), entries_[zz]));
  }

  /// Each step is taken for all removals, since one alone would wait for the step before.
  void find_factors() {
    const Vector one = hn::Set(Tag(), 1);
    const std::size_t count = tables_.removals.size();
    std::array<Vector, bccd::kMaxRemovals> squares;
    std::array<Vector, bccd::kMaxRemovals> roots;
    for (std::size_t i = 0; i < count; ++i) {
      const bccd::Removal& removal = tables_.removals[i];
      const Vector variances = hn::Mul(entries_[removal.xx], entries_[removal.yy]);
      const Vector explained =
          hn::Div(hn::Mul(entries_[removal.xy], entries_[removal.xy]), variances);
      squares[i] = roots[i] = hn::Sqrt(hn::Max(hn::Sub(one, explained), hn::Zero(Tag())));
      factors_[i] = hn::Mul(hn::Set(Tag(), constants_.coefficients[removal.other_parents]),
                            hn::Sqrt(variances));
      for (unsigned k = 0; k < removal.other_parents; ++k)
        factors_[i] = hn::Mul(factors_[i], roots[i]);
    }
    for (auto whole = static_cast<Index>(constants_.exponent); whole != 0; whole /= 2) {
      for (std::size_t i = 0; i < count; ++i) {
        if (whole % 2 != 0) factors_[i] = hn::Mul(factors_[i], squares[i]);
        squares[i] = hn::Mul(squares[i], squares[i]);
      }
    }
    double rest = std::fmod(constants_.exponent, 1);
    while (rest != 0) {
      for (std::size_t i = 0; i < count; ++i) {
        roots[i] = hn::Sqrt(roots[i]);
        if (rest >= 0.5) factors_[i] = hn::Mul(factors_[i], roots[i]);
      }
      rest = std::fmod(2 * rest, 1);
    }
    factors_[count] = one;
  }

  void find_floor() {
    const std::span removals = tables_.removals;
    Vector lift = hn::Set(Tag(), 1);
    for (std::size_t i = 0; i < removals.size();) {
      Vector most = hn::Set(Tag(), 1);
      for (const unsigned pair = removals[i].pair; i < removals.size() && removals[i].pair == pair;
           ++i)
        most = hn::Max(most, factors_[i]);
      lift = hn::Mul(lift, most);
    }
    floor_ = hn::Div(hn::Set(Tag(), constants_.floor), lift);
  }

  /// A lane that would have skipped the subtree adds zeros, so no set affects another.
  Vector sum_subtree(unsigned place, Vector likelihood) {
    const bccd::TreeNode* const tree = tables_.tree.data();
    const bccd::TreeNode node = tree[place];
    Vector total = hn::Mul(likelihood, hn::Set(Tag(), node.weight));
    for (unsigned child = place + 1; child < node.end; child = tree[child].end) {
      const Vector smaller = hn::Mul(likelihood, factors_[tree[child].removal]);
      const auto matters = hn::Gt(smaller, floor_);
      if (!hn::AllFalse(Tag(), matters))
        total = hn::Add(total, sum_subtree(child, hn::IfThenElseZero(matters, smaller)));
    }
    for (const int gain :
         tables_.gains.subspan(node.first_gain, tree[place + 1].first_gain - node.first_gain))
      sums_[gain] = hn::Add(sums_[gain], total);
    return total;
  }

  std::array<Vector, bccd::kMaxEntries> entries_;
  std::array<Vector, bccd::kMaxRemovals + 1> factors_;
  std::array<Vector, bccd::kMaxStatements> sums_;
  Vector floor_;
  std::array<double, kSets> lanes_{};
  const bccd::Bge& bge_;
  const bccd::BayesFactors& constants_;
  int size_;
  bccd::Tables tables_;
};

void score_in_lanes(const bccd::Bge& bge, const bccd::BayesFactors& constants, int size,
                    std::span<const bccd::VariableSet> sets, std::span<double> probabilities) {
  SetLanes lanes(bge, constants, size);
  const Index statements = std::ssize(bccd::tables_for(size).statements);
  for (Index first = 0; first < std::ssize(sets); first += kSets) {
    lanes.score(sets.subspan(first, std::min(kSets, std::ssize(sets) - first)),
                &probabilities[first * statements]);
  }
}

}  // namespace
}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat {

HWY_EXPORT(score_in_lanes);

namespace bccd::cpu {
namespace {

class CpuEngine final : public Engine {
 public:
  CpuEngine(const Bge& bge, const BayesFactors& factors) : bge_(bge), factors_(factors) {}

  std::span<const double> score(int size, std::span<const VariableSet> sets) override {
    probabilities_.resize(sets.size() * tables_for(size).statements.size());
    HWY_DYNAMIC_DISPATCH(score_in_lanes)(bge_, factors_, size, sets, probabilities_);
    return probabilities_;
  }

 private:
  const Bge& bge_;
  BayesFactors factors_;
  std::vector<double> probabilities_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(const Bge& bge, const BayesFactors& factors) {
  return std::make_unique<CpuEngine>(bge, factors);
}

}  // namespace bccd::cpu
}  // namespace quadrat
#endif

#include "core/rqa/cpu/gathered.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rqa/cpu/gathered.cpp"
#include <hwy/foreach_target.h>

#include "core/rqa/cpu/distances-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::rqa::cpu::HWY_NAMESPACE {
namespace {

/// Keeps the rows that are nearer than the threshold. `difference(k, samples)` takes a vector of
/// their component k.
template <Metric kMetric, class Real>
HWY_INLINE void keep_passing(const void* gathered, Index terms, double threshold,
                             const auto& difference, GatheredRows::Words& words) {
  const hn::ScalableTag<Real> tag;
  const auto limit = hn::Set(tag, static_cast<Real>(threshold));
  const auto* samples = static_cast<const Real*>(gathered);
  for (Word& word : words) {
    if (word != 0) {
      word &= passing_cells<kMetric, Real>(
          terms,
          [&](Index k, Index cell)
              HWY_ATTR { return difference(k, hn::Load(tag, samples + k * kWordBits + cell)); },
          [&](Index) HWY_ATTR { return limit; });
    }
    samples += terms * kWordBits;
  }
}

void keep_near_column(const AnyComparison& comparison, const void* gathered, Index column,
                      double threshold, GatheredRows::Words& words) {
  with_metric(comparison, [&]<class Real>(const Comparison<Real>& typed, auto metric) HWY_ATTR {
    const hn::ScalableTag<Real> tag;
    const Real* own = &typed.samples[typed.first_column + column];
    const Index* offsets = typed.offsets.data();
    const auto difference = [=](Index k, auto samples) HWY_ATTR {
      return hn::Sub(hn::Set(tag, own[offsets[k]]), samples);
    };
    keep_passing<metric(), Real>(gathered, std::ssize(typed.offsets), threshold, difference, words);
  });
}

void keep_near_box(const AnyComparison& comparison, const void* gathered, const Box& box,
                   GatheredRows::Words& words) {
  with_metric(comparison, [&]<class Real>(const Comparison<Real>& typed, auto metric) HWY_ATTR {
    const hn::ScalableTag<Real> tag;
    const auto difference = [&](Index k, auto samples) HWY_ATTR {
      const auto least = hn::Set(tag, static_cast<Real>(box.least[k]));
      const auto most = hn::Set(tag, static_cast<Real>(box.most[k]));
      return hn::Sub(samples, hn::Min(hn::Max(samples, least), most));
    };
    keep_passing<metric(), Real>(gathered, std::ssize(typed.offsets), box.reach, difference, words);
  });
}

}  // namespace
}  // namespace quadrat::rqa::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::rqa::cpu {

HWY_EXPORT(keep_near_column);
HWY_EXPORT(keep_near_box);

GatheredRows::GatheredRows(const AnyComparison& comparison)
    : comparison_(&comparison),
      samples_(hwy::AllocateAligned<double>(kMaxRows * terms_of(comparison))) {
  std::fill_n(samples_.get(), kMaxRows * terms_of(comparison), 0);
}

void GatheredRows::gather(std::span<const std::int32_t> rows, Index lag) {
  std::visit(
      [&]<class Real>(const Comparison<Real>& typed) {
        void* const memory = samples_.get();
        auto* target = static_cast<Real*>(memory);
        for (Index first = 0; first < std::ssize(rows); first += kWordBits) {
          const std::span word = rows.subspan(first, std::min(kWordBits, std::ssize(rows) - first));
          for (const Index offset : typed.offsets) {
            const Real* component = &typed.samples[offset];
            for (std::size_t k = 0; k < word.size(); ++k)
              target[k] = component[std::max<Index>(word[k] - lag, 0)];
            target += kWordBits;
          }
        }
      },
      *comparison_);
}

GatheredRows::Words GatheredRows::nearer_than(double threshold, Index column,
                                              const Words& wanted) const {
  Words found = wanted;
  HWY_DYNAMIC_DISPATCH(keep_near_column)(*comparison_, samples_.get(), column, threshold, found);
  return found;
}

GatheredRows::Words GatheredRows::near_to(const Box& box, const Words& wanted) const {
  Words found = wanted;
  HWY_DYNAMIC_DISPATCH(keep_near_box)(*comparison_, samples_.get(), box, found);
  return found;
}

}  // namespace quadrat::rqa::cpu
#endif

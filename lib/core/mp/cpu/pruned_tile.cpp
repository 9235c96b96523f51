// Only this kernel gains from that target, which multiplies and adds integers in one instruction.
#define HWY_WANT_AVX3_DL

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "core/base/threads.hpp"
#include "core/mp/cpu/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mp/cpu/pruned_tile.cpp"
#include <hwy/foreach_target.h>

#include "core/mp/cpu/lower_bound-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::mp::cpu::HWY_NAMESPACE {
namespace {

/// This many runs share the loads of their row, and hide each other's latency.
constexpr Index kRunsAtOnce = 4;
/// The first covariance of a run is added up in this many vectors, which make four lanes or more.
constexpr Index kSums = kFloatLanes == 1 ? 4 : 2;

/// Adds to each lane all those before it.
class PrefixSum {
 public:
  PrefixSum() {
    for (Index round = 0; round < kRounds; ++round) {
      for (Index lane = 0; lane < kFloatLanes; ++lane) {
        const Index source = lane - (Index{1} << round);
        sources_[round][lane] = static_cast<std::int32_t>(std::max<Index>(source, 0));
        factors_[round][lane] = source >= 0 ? 1 : 0;
      }
    }
    last_.fill(kFloatLanes - 1);
  }

  HWY_INLINE Floats operator()(Floats values) const {
    const FloatTag tag;
    for (Index round = 0; round < kRounds; ++round) {
      values = hn::MulAdd(lanes(values, sources_[round]), hn::LoadU(tag, factors_[round].data()),
                          values);
    }
    return values;
  }

  /// Returns the last lane in all lanes.
  [[nodiscard]] HWY_INLINE Floats last(Floats values) const { return lanes(values, last_); }

 private:
  using Sources = std::array<std::int32_t, kFloatLanes>;
  static constexpr Index kRounds = std::countr_zero<std::uint64_t>(kFloatLanes);

  static HWY_INLINE Floats lanes(Floats values, const Sources& sources) {
    return hn::TableLookupLanes(values, hn::SetTableIndices(FloatTag(), sources.data()));
  }

  std::array<Sources, kRounds> sources_{};
  std::array<std::array<float, kFloatLanes>, kRounds> factors_{};
  Sources last_{};
};

/// Points to the arrays of a side. A copy stays in registers, whatever the vector code stores.
struct SideArrays {
  explicit SideArrays(const FloatSide& side)
      : df(side.windows.df.data()),
        dg(side.windows.dg.data()),
        inverse_norms(side.windows.inverse_norms.data()),
        bounds(side.shortlist.bounds.data()) {}

  const float* df;
  const float* dg;
  const float* inverse_norms;
  const float* bounds;
};

/// The sign is set in the lanes that are beyond both their bounds.
HWY_INLINE Floats misses_of(SideArrays a, Index i, SideArrays b, Index j, Floats covariances) {
  const FloatTag tag;
  const Floats scale =
      hn::Mul(hn::LoadU(tag, a.inverse_norms + i), hn::LoadU(tag, b.inverse_norms + j));
  const Floats bound = hn::Max(hn::LoadU(tag, a.bounds + i), hn::LoadU(tag, b.bounds + j));
  return hn::MulSub(covariances, scale, hn::Sub(hn::Set(tag, 1.0F), bound));
}

/// Computes runs in float32, with the cells of a run in the lanes of a vector.
class Runs {
 public:
  explicit Runs(Offers& offers)
      : offers_(&offers),
        run_(offers.rows.cores->shape.run),
        padded_length_(round_up(offers.rows.windows.length, kSums * kFloatLanes)),
        centred_(hwy::AllocateAligned<float>(padded_length_)),
        rows_(offers.rows),
        columns_(offers.columns),
        covariances_(hwy::AllocateAligned<float>(kRunsAtOnce * run_)) {}

  HWY_NOINLINE void compute(Index block, std::span<const std::int32_t> columns) {
    const FloatTag tag;
    const FloatWindows& a = offers_->rows.windows;
    const Index i = block * run_;
    for (Index k = 0; k < padded_length_; k += kFloatLanes) {
      const Floats centred = hn::Sub(hn::LoadU(tag, &a.samples[i + k]), hn::Set(tag, a.means[i]));
      hn::Store(hn::IfThenElseZero(hn::FirstN(tag, std::max<Index>(a.length - k, 0)), centred), tag,
                &centred_[k]);
    }
    const Rounding rounding = offers_->rows.cores->roundings[block];
    const std::vector<Rounding>& of_columns = offers_->columns.cores->roundings;
    const auto follow = [&]<std::size_t kRuns>(std::span<const std::int32_t, kRuns> own) HWY_ATTR {
      std::array covariances = first_covariances(own);
      std::array<float, kRuns> margins{};
      for (std::size_t r = 0; r < kRuns; ++r) {
        margins[r] = rounding.margin_with(of_columns[own[r] / static_cast<std::int32_t>(run_)]);
        covariances[r] = hn::Add(covariances[r], hn::Set(tag, margins[r]));
      }
      for (unsigned hit = runs_with_hits(i, own, covariances); hit != 0; hit &= hit - 1) {
        const int r = std::countr_zero(hit);
        settle(i, own[r], &covariances_[r * run_], margins[r]);
      }
    };
    for (; columns.size() >= kRunsAtOnce; columns = columns.subspan(kRunsAtOnce))
      follow(columns.first<kRunsAtOnce>());
    if (columns.size() >= 2) follow(columns.first<2>());
    if (columns.size() % 2 == 1) follow(columns.last<1>());
  }

 private:
  template <std::size_t kRuns>
  [[nodiscard]] HWY_INLINE std::array<Floats, kRuns> first_covariances(
      std::span<const std::int32_t, kRuns> columns) const {
    const FloatTag tag;
    const FloatWindows& b = offers_->columns.windows;
    std::array<Floats, kRuns> means;
    std::array<std::array<Floats, kSums>, kRuns> sums;
    for (std::size_t r = 0; r < kRuns; ++r) {
      means[r] = hn::Set(tag, b.means[columns[r]]);
      for (Floats& sum : sums[r]) sum = hn::Zero(tag);
    }
    for (Index k = 0; k < padded_length_; k += kSums * kFloatLanes) {
      for (Index s = 0; s < kSums; ++s) {
        const Index at = k + s * kFloatLanes;
        const Floats own = hn::Load(tag, &centred_[at]);
        for (std::size_t r = 0; r < kRuns; ++r) {
          sums[r][s] = hn::MulAdd(
              own, hn::Sub(hn::LoadU(tag, &b.samples[columns[r] + at]), means[r]), sums[r][s]);
        }
      }
    }
    std::array<Floats, kRuns> totals;
    for (std::size_t r = 0; r < kRuns; ++r) {
      for (Index s = 1; s < kSums; ++s) sums[r][0] = hn::Add(sums[r][0], sums[r][s]);
      totals[r] = hn::SumOfLanes(tag, sums[r][0]);
    }
    return totals;
  }

  static HWY_INLINE std::uint64_t hits_among(Floats misses) {
    const IntegerTag tag;
    return bits_of(tag, hn::Gt(hn::BitCast(tag, misses), hn::Set(tag, -1)));
  }

  /// Returns a bit for each run, and leaves their covariances for settle().
  template <std::size_t kRuns>
  HWY_INLINE unsigned runs_with_hits(Index i, std::span<const std::int32_t, kRuns> columns,
                                     std::array<Floats, kRuns> before) {
    const FloatTag tag;
    const SideArrays a = rows_;
    const SideArrays b = columns_;
    const Index run = run_;
    float* const stored = covariances_.get();
    std::array<Index, kRuns> firsts{};
    std::ranges::copy(columns, firsts.begin());
    std::array<Floats, kRuns> misses;
    for (Floats& signs : misses) signs = hn::Set(tag, -0.0F);
    // The first cell takes no step.
    auto is_first = hn::FirstN(tag, 1);
    for (Index k = 0; k < run; k += kFloatLanes, is_first = hn::FirstN(tag, 0)) {
      const Floats df = hn::IfThenZeroElse(is_first, hn::LoadU(tag, a.df + i + k));
      const Floats dg = hn::IfThenZeroElse(is_first, hn::LoadU(tag, a.dg + i + k));
      std::array<Floats, kRuns> covariances;
#pragma GCC unroll 4
      for (std::size_t r = 0; r < kRuns; ++r) {
        const Index j = firsts[r] + k;
        const Floats steps =
            hn::MulAdd(df, hn::LoadU(tag, b.dg + j), hn::Mul(dg, hn::LoadU(tag, b.df + j)));
        covariances[r] = hn::Add(before[r], prefix_sum_(steps));
        misses[r] = hn::And(misses[r], misses_of(a, i + k, b, j, covariances[r]));
        before[r] = prefix_sum_.last(covariances[r]);
      }
      for (std::size_t r = 0; r < kRuns; ++r) hn::Store(covariances[r], tag, stored + r * run + k);
    }
    unsigned found = 0;
    for (std::size_t r = 0; r < kRuns; ++r) found |= (hits_among(misses[r]) != 0 ? 1U : 0U) << r;
    return found;
  }

  HWY_NOINLINE void settle(Index i, Index j, const float* covariances, float margin) {
    for (Index k = 0; k < run_; k += kFloatLanes) {
      const Floats misses =
          misses_of(rows_, i + k, columns_, j + k, hn::Load(FloatTag(), covariances + k));
      for (std::uint64_t hits = hits_among(misses); hits != 0; hits &= hits - 1) {
        const Index cell = k + std::countr_zero(hits);
        offers_->offer(i + cell, j + cell, covariances[cell], margin);
      }
    }
  }

  Offers* offers_;
  Index run_;
  Index padded_length_;
  /// This is the first window of the current block.
  hwy::AlignedFreeUniquePtr<float[]> centred_;  // NOLINT(modernize-avoid-c-arrays)
  SideArrays rows_;
  SideArrays columns_;
  hwy::AlignedFreeUniquePtr<float[]> covariances_;  // NOLINT(modernize-avoid-c-arrays)
  PrefixSum prefix_sum_;
};

constexpr Index kPanels = kTileColumns / kPanelColumns;

/// A run of columns counts unless both blocks that it touches are dense.
std::array<std::uint64_t, kPanels> counted_columns(Range columns, const PrunedBlocks& blocks,
                                                   Index run) {
  std::array<std::uint64_t, kPanels> words{};
  for (Index b = columns.begin / run; b * run < columns.end; ++b) {
    if (blocks.columns[b] + blocks.columns[b + 1] == 0) continue;
    const Range own = overlap({b * run, (b + 1) * run}, columns);
    for (Index k = own.begin - columns.begin; k < own.end - columns.begin; ++k)
      words[k / kPanelColumns] |= std::uint64_t{1} << (k % kPanelColumns);
  }
  return words;
}

/// Lists the columns in `wanted` whose bits are set, where the first bit is that of `first`.
HWY_INLINE std::int32_t* list_columns(const std::array<std::uint64_t, kPanels>& words, Range panels,
                                      Index first, Range wanted, std::int32_t* next) {
  std::array<std::int32_t, kPanels> busy;
  Index count = 0;
  for (Index panel = panels.begin; panel < panels.end; ++panel) {
    busy[count] = static_cast<std::int32_t>(panel);
    count += words[panel] != 0 ? 1 : 0;
  }
  for (const Index panel : std::span(busy).first(count)) {
    for (std::uint64_t word = words[panel]; word != 0; word &= word - 1) {
      const Index column = first + panel * kPanelColumns + std::countr_zero(word);
      *next = static_cast<std::int32_t>(column);
      next += wanted.contains(column) ? 1 : 0;
    }
  }
  return next;
}

Index prune_runs(const PrunedTile& tile, const PrunedBlocks& blocks,
                 const std::vector<PackedFeatures>& row_features, Offers& offers) {
  const Index run = offers.rows.cores->shape.run;
  const Index first = tile.columns.begin;
  const ColumnFeatures columns(offers.columns, tile.columns);
  const std::array counted = counted_columns(tile.columns, blocks, run);
  Runs runs(offers);
  std::array<std::array<std::uint64_t, kPanels>, kPanelRows> survivors;
  std::array<std::int32_t, kTileColumns + 1> listed;
  Index total = 0;
  for (Index top = tile.listed_rows.begin; top < tile.listed_rows.end; top += kPanelRows) {
    check_cancellation();
    const std::span own =
        std::span(blocks.rows).subspan(top, std::min(kPanelRows, tile.listed_rows.end - top));
    ColumnFeatures::Rows rows;
    for (std::size_t r = 0; r < rows.size(); ++r) {
      const std::size_t place = std::min(r, own.size() - 1);
      const Index block = own[place];
      rows[r] = {row_features[top + place].data(),
                 ColumnFeatures::scaled(limits_of_block(offers.rows, block))};
    }
    const Range reached = overlap(tile.columns, {own.front() * run + tile.diagonals.begin,
                                                 own.back() * run + tile.diagonals.end});
    const Range panels{(reached.begin - first) / kPanelColumns,
                       ceil_div(reached.end - first, kPanelColumns)};
    for (Index panel = panels.begin; panel < panels.end; ++panel) {
      const std::array words = columns.survivors(rows, panel);
      for (Index r = 0; r < kPanelRows; ++r) survivors[r][panel] = words[r] & counted[panel];
    }
    for (std::size_t r = 0; r < own.size(); ++r) {
      const Range wanted{own[r] * run + tile.diagonals.begin, own[r] * run + tile.diagonals.end};
      const std::span found(listed.data(),
                            list_columns(survivors[r], panels, first, wanted, listed.data()));
      if (!found.empty()) runs.compute(own[r], found);
      total += std::ssize(found);
      if (offers.are_too_many()) return total;
    }
  }
  return total;
}

Cores::Limits block_limits(const FloatSide& side, Index block) {
  return limits_of_block(side, block);
}

float share_of_sample(const FloatSide& side, Index block, const FeatureSample& sample) {
  const FloatTag tag;
  constexpr Index kVectors = 8;
  const Cores::Limits limits = limits_of_block(side, block);
  const Cores::Features& own = side.cores->features[block];
  std::size_t count = 0;
  for (Index first = 0; first < kSampledBlocks; first += kVectors * kFloatLanes) {
    std::array<Floats, kVectors> products;
    for (Floats& product : products) product = hn::Zero(tag);
    for (Index k = 0; k < CoreShape::kFeatures; ++k) {
      for (Index v = 0; v < kVectors; ++v) {
        products[v] =
            hn::MulAdd(hn::Set(tag, own[k]),
                       hn::LoadU(tag, &sample.features[k][first + v * kFloatLanes]), products[v]);
      }
    }
    for (Index v = 0; v < kVectors; ++v) {
      const Floats ratios = hn::LoadU(tag, &sample.ratios[first + v * kFloatLanes]);
      const Floats limit =
          hn::Min(hn::Set(tag, limits.sine), hn::Mul(hn::Set(tag, limits.gap), ratios));
      const Floats cosine = hn::Max(products[v], hn::Zero(tag));
      count += hn::CountTrue(tag, hn::Ge(hn::MulAdd(cosine, cosine, limit), hn::Set(tag, 1.0F)));
    }
  }
  return static_cast<float>(count) / kSampledBlocks;
}

}  // namespace
}  // namespace quadrat::mp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat::mp::cpu {

HWY_EXPORT(prune_runs);
HWY_EXPORT(share_of_sample);
HWY_EXPORT(block_limits);

Index prune_tile(const PrunedTile& tile, const PrunedBlocks& blocks,
                 const std::vector<PackedFeatures>& row_features, Offers& offers) {
  return HWY_DYNAMIC_DISPATCH(prune_runs)(tile, blocks, row_features, offers);
}

Cores::Limits limits_of(const FloatSide& side, Index block) {
  return HWY_DYNAMIC_DISPATCH(block_limits)(side, block);
}

float surviving_share(const FloatSide& side, Index block, const FeatureSample& sample) {
  return HWY_DYNAMIC_DISPATCH(share_of_sample)(side, block, sample);
}

}  // namespace quadrat::mp::cpu
#endif

#include "core/bccd/cpu/scatter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/memory.hpp"
#include "core/base/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bccd/cpu/scatter.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {
namespace {

/// Fills the square `products` for the columns of two panels.
void multiply_panels(const double* left, const double* right, Index rows, double* products) {
  constexpr Index kPanel = bccd::cpu::Scatter::kPanel;
  const hn::ScalableTag<double> tag;
  for (Index first = 0; first < kPanel; first += kLanes<double>) {
    std::array<hn::Vec<decltype(tag)>, kPanel> sums;
    for (auto& sum : sums) sum = hn::Zero(tag);
    for (Index row = 0; row < rows; ++row) {
      const auto values = hn::LoadU(tag, right + row * kPanel + first);
      for (Index i = 0; i < kPanel; ++i)
        sums[i] = hn::Add(sums[i], hn::Mul(hn::Set(tag, left[row * kPanel + i]), values));
    }
    for (Index i = 0; i < kPanel; ++i) hn::StoreU(sums[i], tag, products + i * kPanel + first);
  }
}

}  // namespace
}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat {

HWY_EXPORT(multiply_panels);

namespace bccd::cpu {

Scatter::Scatter(Index columns, int threads)
    : columns_(columns),
      // Fewer columns do not repay waking the threads.
      threads_(columns < 128 ? 1 : threads),
      pending_(round_up(columns, kPanel) * kRows),
      sums_(large_vector(columns * columns, 0.0, threads_)) {}

void Scatter::add(std::span<const double> row) {
  for (Index i = 0; i < columns_; ++i)
    pending_[(i / kPanel * kRows + rows_) * kPanel + i % kPanel] = row[i];
  if (++rows_ == kRows) flush();
}

void Scatter::add(std::span<const double> columns, std::span<const std::int32_t> rows) {
  const Index length = std::ssize(columns) / columns_;
  for (Index first = 0; first < std::ssize(rows); first += kRows) {
    rows_ = std::min(kRows, std::ssize(rows) - first);
    for_each_item(ceil_div(columns_, kPanel), threads_, [&](int, Index panel) {
      double* const packed = &pending_[panel * kPanel * kRows];
      for (Index i = 0; i < std::min(kPanel, columns_ - panel * kPanel); ++i) {
        const double* const column = &columns[(panel * kPanel + i) * length];
        for (Index row = 0; row < rows_; ++row)
          packed[row * kPanel + i] = column[rows[first + row]];
      }
    });
    flush();
  }
}

void Scatter::flush() {
  const Index panels = ceil_div(columns_, kPanel);
  for_each_item(rows_ > 0 ? panels : 0, threads_, [&](int, Index item) {
    // The longest rows of the triangle go first.
    const Index top = (panels - 1 - item) * kPanel;
    for (Index left = 0; left <= top; left += kPanel) {
      std::array<double, kPanel * kPanel> products{};
      HWY_DYNAMIC_DISPATCH(multiply_panels)(&pending_[top * kRows], &pending_[left * kRows], rows_,
                                            products.data());
      for (Index i = top; i < std::min(top + kPanel, columns_); ++i) {
        for (Index j = left; j < std::min(left + kPanel, i + 1); ++j)
          sums_[i * columns_ + j] += products[(i - top) * kPanel + j - left];
      }
    }
  });
  rows_ = 0;
}

std::vector<double> Scatter::finish() {
  flush();
  return std::move(sums_);
}

}  // namespace bccd::cpu
}  // namespace quadrat
#endif

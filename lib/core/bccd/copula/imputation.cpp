#include "core/bccd/copula/imputation.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/portable_math.hpp"
#include "core/bccd/correlations.hpp"

namespace quadrat::bccd {
namespace {

/// Each block of this many rows has its own random numbers, so the threads make no difference.
constexpr Index kImputedBlock = 512;

}  // namespace

double truncated_normal(double low, double high, Random& random) {
  // The three proposals are those of C. Robert, "Simulation of truncated normal variables".
  if (high <= 0) return -truncated_normal(-high, -low, random);
  const double nearest = std::max(low, 0.0);
  while ((high - low) * std::max(nearest, 0.4) < 1) {
    const double x = low + (high - low) * random.uniform();
    if (2 * random.exponential() >= square(x) - square(nearest)) return x;
  }
  while (low < 0.3) {
    const double x = random.normal();
    if (low <= x && x <= high) return x;
  }
  const double rate = (low + std::sqrt(square(low) + 4)) / 2;
  while (true) {
    const double x = low + random.exponential() / rate;
    if (x <= high && 2 * random.exponential() >= square(x - rate)) return x;
  }
}

Imputation::Imputation(Columns& columns, std::vector<Margin>& margins,
                       const std::vector<std::string>& names, const Context& context)
    : columns_(columns),
      margins_(margins),
      context_(context),
      signs_(columns.variables, 1),
      predictions_(columns.variables) {
  std::vector<bool> is_latent(columns.rows);
  for (Index x = 0; x < columns.variables; ++x) {
    for (const LatentCell& cell : margins[x].latent) {
      is_latent[cell.row] = true;
      if (is_missing(columns[x][cell.row])) columns[x][cell.row] = 0;
    }
    signs_[x] =
        *std::ranges::find_if(columns[x], [](double score) { return std::abs(score) > 1e-6; }) > 0
            ? 1
            : -1;
  }
  RowList fixed_rows;
  for (std::int32_t row = 0; row < columns.rows; ++row)
    (is_latent[row] ? latent_rows_ : fixed_rows).push_back(row);
  fixed_sums_ = sums_of_products(columns, {&fixed_rows, 1}, context.device);
  measure();
  if (latent_rows_.empty()) return;
  order_ = canonical_order({names, moments_.correlations});
  std::erase_if(order_, [&](Variable x) { return margins[x].latent.empty(); });
  for (Index block = 0; block < ceil_div(columns.rows, kImputedBlock); ++block)
    generators_.emplace_back(block);
}

Moments Imputation::estimate() {
  if (!is_needed()) return std::move(moments_);
  // In a large table a draw costs more, and needs less averaging.
  const Index half =
      std::clamp<Index>(20'000'000 / (std::ssize(latent_rows_) * columns_.variables), 20, 100);
  Progress progress(context_, 2 * half);
  Moments average = moments_;
  for (Index sweep = 0; sweep < 2 * half; ++sweep) {
    is_warm_ = 4 * sweep >= 3 * half;
    draw();
    progress.advance(1);
    if (sweep < half) continue;
    const double weight = 1 / static_cast<double>(sweep - half + 1);
    for (const auto part : {&Moments::means, &Moments::deviations, &Moments::correlations}) {
      std::ranges::transform(
          average.*part, moments_.*part, (average.*part).begin(),
          [&](double mean, double value) { return mean + weight * (value - mean); });
    }
    for (const Variable x : order_) {
      for (LatentCell& cell : margins_[x].latent)
        cell.mean += weight * (columns_[x][cell.row] - cell.mean);
    }
  }
  return average;
}

void Imputation::draw() {
  // A predictor that is left out has its partial correlation drawn towards 0, so this is lenient.
  const double least_statistic = 1 + portable::log(static_cast<double>(columns_.variables));
  for_each_item(std::ssize(order_), context_.threads(), [&](int, Index place) {
    const Variable x = order_[place];
    // The draws repeat a predictor's effect, by more the more is missing. Once every real one has
    // had time to come in, that must not keep those that chance has brought.
    const double least = is_warm_ ? least_statistic / margins_[x].observed : least_statistic;
    predictions_[x] =
        Prediction(moments_, x, forward_selection(moments_, x, columns_.rows, least).predictors);
  });
  for_each_item(std::ssize(generators_), context_.threads(),
                [&](int, Index block) { draw_block(block); });
  measure();
}

void Imputation::fill_with_means() {
  for (const Variable x : order_) {
    for (const LatentCell& cell : margins_[x].latent) columns_[x][cell.row] = cell.mean;
  }
}

void Imputation::measure() {
  if (latent_rows_.empty()) {
    moments_ = Moments(fixed_sums_, columns_.variables, context_.threads());
    return;
  }
  std::vector<double> sums = sums_of_products(columns_, {&latent_rows_, 1}, context_.device);
  std::ranges::transform(sums, fixed_sums_, sums.begin(), std::plus());
  moments_ = Moments(sums, columns_.variables, context_.threads());
}

void Imputation::draw_block(Index block) {
  for (const Variable x : order_) {
    const std::vector<LatentCell>& cells = margins_[x].latent;
    const double scale = signs_[x] * predictions_[x].deviation;
    auto cell = std::ranges::lower_bound(cells, block * kImputedBlock, {}, &LatentCell::row);
    for (; cell != cells.end() && cell->row < (block + 1) * kImputedBlock; ++cell) {
      const double mean = predictions_[x].at(columns_, cell->row);
      const auto [low, high] =
          std::minmax({(cell->low - mean) / scale, (cell->high - mean) / scale});
      columns_[x][cell->row] = mean + scale * truncated_normal(low, high, generators_[block]);
    }
  }
}

}  // namespace quadrat::bccd

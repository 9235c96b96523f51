#include "core/bccd/copula/copula.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/portable_math.hpp"
#include "core/base/text.hpp"
#include "core/bccd/column_checks.hpp"
#include "core/bccd/copula/categories.hpp"
#include "core/bccd/copula/effective_samples.hpp"
#include "core/bccd/copula/imputation.hpp"
#include "core/bccd/copula/resampling.hpp"
#include "core/bccd/knowledge.hpp"

namespace quadrat::bccd {
namespace {

Columns load_columns(const TableView& table, int threads) {
  constexpr Index kMaxCells = 1'000'000'000;
  if (table.rows > kMaxCells / table.columns) {
    throw InputError(
        "has {} rows of {} columns, and at most {} cells fit; take some with --rows or --column",
        table.rows, table.columns, kMaxCells);
  }
  Columns columns(table.rows, table.columns, threads);
  // A piece stays in the cache while it is turned.
  const Index step = std::max<Index>(16'384 / table.columns, 32);
  std::vector<std::vector<double>> pieces(threads);
  for_each_item(ceil_div(table.rows, step), threads, [&](int worker, Index number) {
    const Index first = number * step;
    const Index rows = std::min(step, table.rows - first);
    std::vector<double>& piece = pieces[worker];
    piece.resize(rows * table.columns);
    table.read_into(first, piece);
    for (Index x = 0; x < table.columns; ++x) {
      for (Index row = 0; row < rows; ++row)
        columns[x][first + row] = piece[row * table.columns + x];
    }
  });
  return columns;
}

void refuse_empty_or_constant(const Columns& columns, const std::vector<std::string>& names) {
  if (columns.rows < kMinSamples)
    throw InputError("has {} rows, and needs {}; give more", columns.rows, kMinSamples);
  std::vector<Index> empty;
  for (Index x = 0; x < columns.variables; ++x) {
    Index found = 0;
    if (std::ranges::none_of(
            columns[x], [&](double value) { return !is_missing(value) && ++found == kMinSamples; }))
      empty.push_back(x);
  }
  if (!empty.empty()) {
    throw InputError(
        "has columns with fewer than {} values ({}); leave them out with --drop-column",
        kMinSamples, listed(names, empty));
  }
  refuse_constant(names, [&](Index x) {
    const double first = *std::ranges::find_if_not(columns[x], is_missing);
    return std::ranges::all_of(columns[x],
                               [&](double value) { return value == first || is_missing(value); });
  });
}

/// One column may be the sum of others, which their ranks or their gaps would hide.
void refuse_collinear_values(const Columns& values, const std::vector<std::string>& names,
                             const Context& context) {
  std::vector<bool> has_missing(values.rows);
  for (Index x = 0; x < values.variables; ++x) {
    for (Index row = 0; row < values.rows; ++row)
      has_missing[row] = has_missing[row] || is_missing(values[x][row]);
  }
  RowList complete;
  for (std::int32_t row = 0; row < values.rows; ++row) {
    if (!has_missing[row]) complete.push_back(row);
  }
  // In a few rows, columns of categories can agree by chance.
  if (2 * std::ssize(complete) < values.rows || std::ssize(complete) < kMinSamples) return;
  Moments moments(sums_of_products(values, {&complete, 1}, context.device), values.variables);
  refuse_collinear({names, std::move(moments.correlations), std::ssize(complete)},
                   context.threads());
}

/// Gives the columns of codes the order that the data show, or refuses them.
void order_categories(Columns& scores, std::vector<Margin>& margins,
                      const std::vector<std::vector<double>>& codes, const TableView& table,
                      const Context& context) {
  std::vector<CategoryOrder> orders(scores.variables);
  for_each_item(scores.variables, context.threads(), [&](int, Index x) {
    if (!codes[x].empty()) orders[x] = order_of_categories(scores, x);
  });
  for (Index x = 0; x < scores.variables; ++x) {
    const auto& [levels, level_of_row, misfit] = orders[x];
    const std::string flag_value = shell_word(table.names[x]);
    if (misfit) {
      throw InputError(
          "the column {0} is nominal: {1} rises and falls along its {2} categories, and no order "
          "of them "
          "suits all columns; give --drop-column {3}, analyse one category at a time, or give "
          "--ordinal {3} if its numbers are in their true order",
          listed(table.names, {x}), listed(table.names, {*misfit}), levels.size(), flag_value);
    }
    if (std::ranges::is_sorted(levels)) continue;
    std::vector<double> ordered;
    ordered.reserve(levels.size());
    for (const Index level : levels) ordered.push_back(codes[x][level]);
    context.note(
        "{}: the codes of {} are taken in the order {}, which the other columns show; --ordinal {} "
        "keeps their own",
        table.name, listed(table.names, {x}), fmt::join(ordered, ", "), flag_value);
    for (Index row = 0; row < scores.rows; ++row) {
      if (level_of_row[row] < 0) continue;
      scores[x][row] =
          static_cast<double>(std::ranges::find(levels, level_of_row[row]) - levels.begin());
    }
    margins[x] = to_normal_scale(scores[x], scores.variables);
  }
}

/// A linear model with skewed noise is linear in the values, and not in their normal scores. This
/// gives the mildly skewed columns their values back, if those predict each other better.
void prefer_linear_scale(Columns values, Columns& scores, std::vector<Margin>& margins,
                         const Device& device) {
  if (std::ranges::none_of(margins, &Margin::is_mild)) return;
  const Index size = scores.variables;
  for (Index x = 0; x < size; ++x) {
    if (!margins[x].is_mild) std::ranges::copy(scores[x], values[x].begin());
  }
  constexpr Index kEnoughRows = 3000;
  RowList rows;
  for (Index row = 0; row < scores.rows; row += ceil_div(scores.rows, kEnoughRows))
    rows.push_back(static_cast<std::int32_t>(row));
  const auto dependence_in = [&](Columns columns) {
    std::ranges::replace_if(columns.values, is_missing, 0);
    const Moments moments(sums_of_products(columns, {&rows, 1}, device), size);
    double sum = 0;
    for (Index x = 0; x < size; ++x) {
      double strongest = 0;
      for (Index y = 0; y < size && margins[x].is_mild; ++y)
        strongest = std::max(strongest, x == y ? 0 : square(moments.correlations[x * size + y]));
      sum -= portable::log(std::max(1 - strongest, kMinUnexplained));
    }
    return sum;
  };
  if (dependence_in(values) <= dependence_in(scores)) return;
  scores = std::move(values);
  for (Margin& margin : margins) margin.is_ranked = margin.is_ranked && !margin.is_mild;
}

void note_serial_dependence(const Correlations& data, const std::string& name,
                            const Context& context) {
  if (data.autocorrelation.empty()) return;
  std::vector<Index> order(data.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](Index x) { return std::abs(data.autocorrelation[x]); });
  constexpr double kNoticeable = 0.05;
  if (data.autocorrelation[order[0]] * data.autocorrelation[order[1]] < kNoticeable) return;
  context.note(
      "{}: neighbouring rows resemble each other, most of all in {}; for that pair the {} rows "
      "count as {:.0f}",
      name, listed(data.names, {order[0], order[1]}), data.samples,
      data.effective_samples(order[0], order[1]));
}

}  // namespace

CopulaEstimate estimate_copula(const TableView& table, const Parameters& parameters,
                               const Context& context) {
  require_room_for_resamples(parameters.bootstrap, table.columns);
  check_table(table);
  std::vector<bool> is_ordinal(table.columns);
  for (const std::string_view name : parameters.ordinal.empty() ? std::vector<std::string_view>()
                                                                : split(parameters.ordinal, ','))
    is_ordinal[with_error_context("--ordinal", [&] { return variable_named(name, table.names); })] =
        true;
  Columns columns = load_columns(table, context.threads());
  refuse_empty_or_constant(columns, table.names);

  std::vector<std::vector<double>> codes(table.columns);
  std::vector<Margin> margins(table.columns);
  for_each_item(table.columns, context.threads(), [&](int, Index x) {
    if (!is_ordinal[x]) codes[x] = codes_in(columns[x]);
    margins[x] = to_normal_scale(columns[x], table.columns);
  });
  const bool is_plain = std::ranges::none_of(
      margins, [](const Margin& margin) { return margin.is_ranked || !margin.latent.empty(); });
  order_categories(columns, margins, codes, table, context);
  if (!is_plain) {
    Columns values = load_columns(table, context.threads());
    for_each_item(values.variables, context.threads(),
                  [&](int, Index x) { standardise(values[x]); });
    refuse_collinear_values(values, table.names, context);
    prefer_linear_scale(std::move(values), columns, margins, context.device);
  }

  Imputation imputation(columns, margins, table.names, context);
  Moments moments = imputation.estimate();
  CopulaEstimate estimate{{.names = table.names, .samples = table.rows}};
  Correlations& data = estimate.data;
  imputation.fill_with_means();
  describe_residuals(columns, moments, margins, data, context.threads());
  data.matrix = std::move(moments.correlations);
  if (is_plain) {
    refuse_collinear(data, context.threads());
  } else {
    refuse_collinear_pairs(data);
  }
  note_serial_dependence(data, table.name, context);
  estimate.resamples =
      resampled_correlations(columns, imputation, data, parameters.bootstrap, context.device);
  return estimate;
}

}  // namespace quadrat::bccd

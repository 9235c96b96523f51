#include "core/dtw/designs/designs.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "core/base/numbers.hpp"
#include "core/dtw/designs/running_sums.hpp"
#include "core/dtw/envelope.hpp"

namespace quadrat::dtw::designs {
namespace {

/// Normalises a sample only when it is asked for.
struct Window {
  [[nodiscard]] double normalised(double sample) const { return (sample - mean) * gain; }
  double operator[](Index position) const { return normalised(samples[position]); }

  const double* samples;
  double mean;
  double gain;
};

class Baseline final : public Engine {
 public:
  explicit Baseline(const Problem& problem)
      : problem_(problem),
        query_(problem.queries[0]),
        size_(query_.size()),
        order_(size_),
        query_terms_(size_),
        window_terms_(size_),
        rest_(size_ + 1),
        above_(size_ + 2),
        row_(size_ + 2) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater(),
                             [&](Index i) { return std::abs(query_.values[i]); });
  }

  void search(const Block& block, MatchCollector& matches, PruningCounts& pruning) override {
    require_no_gap(problem_, block.samples);
    find_envelope(block.samples, query_.band, lower_, upper_);
    RunningSums sums;
    for (const double sample : block.samples.first(size_ - 1)) sums.add(sample);
    for (Index i = 0; i < block.windows.size(); ++i) {
      sums.add(block.samples[i + size_ - 1]);
      const Window window{&block.samples[i], sums.mean(), sums.gain()};
      sums.remove(block.samples[i]);
      // A little more, since the threshold is a rounded distance.
      const double limit = square(matches.threshold() + 1e-11);
      if (const double cost = cascade(window, i, limit, pruning); cost <= limit) {
        ++pruning.completed;
        matches.offer({query_.distance_of(cost), block.windows.begin + i});
      }
    }
  }

 private:
  /// The cost, or something above the limit.
  double cascade(const Window& window, Index start, double limit, PruningCounts& pruning) {
    const auto pruned = [](Index& count) {
      ++count;
      return kInfinity;
    };
    if (kim(window, limit) > limit) return pruned(pruning.corners);
    const double around_query = keogh(query_terms_, limit, [&](Index i) {
      return cost_outside(window[i], query_.lower[i], query_.upper[i]);
    });
    if (around_query > limit) return pruned(pruning.query_envelope);
    const double around_window = keogh(window_terms_, limit, [&](Index i) {
      return cost_outside(query_.values[i], window.normalised(lower_[start + i]),
                          window.normalised(upper_[start + i]));
    });
    if (around_window > limit) return pruned(pruning.window_envelope);

    const std::vector<double>& terms = around_query > around_window ? query_terms_ : window_terms_;
    std::inclusive_scan(terms.rbegin(), terms.rend(), rest_.rbegin() + 1);
    const double cost = warp(window, limit);
    return cost > limit ? pruned(pruning.abandoned) : cost;
  }

  /// A path crosses each hook of cells around a corner. Takes three at each, from the outside in.
  [[nodiscard]] double kim(const Window& window, double limit) const {
    const double* const query = query_.values.data();
    double sum = 0;
    for (Index hook = 0; hook < 3; ++hook) {
      if (2 * hook + 2 > size_) break;
      for (const Index step : {1, -1}) {
        const Index corner = step > 0 ? 0 : size_ - 1;
        const Index bend = corner + hook * step;
        double least = square(window[bend] - query[bend]);
        for (Index i = 0; i < hook; ++i) {
          const Index other = corner + i * step;
          least = std::min(
              {least, square(window[bend] - query[other]), square(window[other] - query[bend])});
        }
        sum += least;
        if (sum > limit) return sum;
      }
    }
    return sum;
  }

  /// Keeps the terms, which also bound what is left of a path.
  template <class Term>
  double keogh(std::vector<double>& terms, double limit, const Term& term) const {
    double sum = 0;
    for (const Index i : order_) {
      sum += terms[i] = term(i);
      if (sum > limit) break;
    }
    return sum;
  }

  /// The rows are kept from column -1 on.
  double warp(const Window& window, double limit) {
    const double* const query = query_.values.data();
    double* above = &above_[1];
    double* row = &row_[1];
    std::fill_n(above, query_.band + 1, kInfinity);
    above[-1] = 0;
    for (Index i = 0; i < size_; ++i) {
      const Range columns = query_.band_of(i);
      const double value = window[i];
      double left = kInfinity;
      double least = kInfinity;
      for (Index j = columns.begin; j < columns.end; ++j) {
        const double from_above = std::min(above[j - 1], above[j]);
        row[j] = left = square(value - query[j]) + std::min(from_above, left);
        least = std::min(least, left);
      }
      if (least + rest_[columns.end] > limit) return kInfinity;
      row[columns.begin - 1] = row[columns.end] = kInfinity;
      std::swap(above, row);
    }
    return above[size_ - 1];
  }

  const Problem& problem_;
  const Query& query_;
  Index size_;
  /// The positions by the query's magnitude there, where a large term is likeliest.
  std::vector<Index> order_;
  std::vector<double> lower_;
  std::vector<double> upper_;
  std::vector<double> query_terms_;
  std::vector<double> window_terms_;
  /// The sum of the terms from each position on.
  std::vector<double> rest_;
  std::vector<double> above_;
  std::vector<double> row_;
};

}  // namespace

std::unique_ptr<Engine> make_baseline(const Problem& problem) {
  return std::make_unique<Baseline>(problem);
}

}  // namespace quadrat::dtw::designs

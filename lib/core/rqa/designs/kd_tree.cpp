#include "core/rqa/designs/designs.hpp"

#include "core/base/error.hpp"

#if __has_include(<nanoflann.hpp>)
#include <nanoflann.hpp>

namespace quadrat::rqa::designs {
namespace {

// The library chooses these names.
// NOLINTBEGIN(readability-identifier-naming,readability-convert-member-functions-to-static)
template <class Real>
struct Points {
  [[nodiscard]] std::size_t kdtree_get_point_count() const { return vectors; }
  [[nodiscard]] double kdtree_get_pt(std::size_t i, std::size_t k) const {
    return comparison.samples[i + comparison.offsets[k]];
  }
  template <class Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }

  const Comparison<Real>& comparison;
  Index vectors;
};

template <class Real>
struct RowFiller {
  using DistanceType = double;

  [[nodiscard]] bool addPoint(double /*distance*/, Index column) const {
    if (comparison.passes(row, column)) matrix.set(row, column, true);
    return true;
  }
  [[nodiscard]] double worstDist() const { return squared_reach; }
  [[nodiscard]] bool full() const { return true; }
  [[nodiscard]] std::size_t size() const { return 0; }
  void sort() const {}

  const Comparison<Real>& comparison;
  BitMatrix& matrix;
  Index row;
  double squared_reach;
};
// NOLINTEND(readability-identifier-naming,readability-convert-member-functions-to-static)

template <class Real>
BitMatrix create(const Comparison<Real>& comparison, Index vectors) {
  using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Adaptor<double, Points<Real>>,
                                                   Points<Real>>;
  const auto dimension = static_cast<int>(comparison.offsets.size());
  // A Euclidean ball around the neighbourhood, and a little more for the rounding.
  double squared_reach = comparison.threshold;
  if (comparison.metric != Metric::euclidean) squared_reach *= comparison.threshold;
  if (comparison.metric == Metric::maximum) squared_reach *= dimension;
  squared_reach = std::max(1.01 * squared_reach, std::numeric_limits<double>::min());

  const Points<Real> points{comparison, vectors};
  const Tree tree(dimension, points);
  BitMatrix matrix({{0, vectors}, {0, vectors}});
  std::vector<double> query(dimension);
  for (Index row = 0; row < vectors; ++row) {
    for (int k = 0; k < dimension; ++k) query[k] = points.kdtree_get_pt(row, k);
    RowFiller<Real> filler{comparison, matrix, row, squared_reach};
    tree.findNeighbors(filler, query.data(), {});
  }
  return matrix;
}

}  // namespace

bool has_kd_tree() {
  return true;
}

BitMatrix create_by_kd_tree(const AnyComparison& comparison, Index vectors) {
  return std::visit([&](const auto& typed) { return create(typed, vectors); }, comparison);
}

}  // namespace quadrat::rqa::designs

#else

namespace quadrat::rqa::designs {

bool has_kd_tree() {
  return false;
}

BitMatrix create_by_kd_tree(const AnyComparison& /*comparison*/, Index /*vectors*/) {
  throw InputError(
      "--design kd-tree: Quadrat was built without nanoflann; install that, and build afresh");
}

}  // namespace quadrat::rqa::designs

#endif

#include "core/rqa/measurement.hpp"

#include "core/rqa/bootstrap.hpp"
#include "core/rqa/diagonal_profile.hpp"
#include "core/rqa/fitting.hpp"
#include "core/rqa/lines.hpp"
#include "core/rqa/measures.hpp"
#include "core/rqa/network.hpp"

namespace quadrat::rqa {

Record blank_measures(const Parameters& parameters) {
  Record blank = measures({}, {}, 0, parameters);
  if (parameters.network) blank.update(network_measures({}, {}).measures);
  if (parameters.max_lag) blank.update(profile_peak({}, {}));
  return blank;
}

Measurement further_measures(const Trajectories& vectors, const Matrix& matrix, Context& context) {
  Measurement found;
  if (!matrix.parameters.network && !matrix.parameters.max_lag) return found;
  const CancellationScope scope(&context.stop);
  const Criteria criteria = make_criteria(vectors, matrix);
  if (matrix.parameters.network)
    found =
        network_measures(count_in_network(criteria, matrix.vectors, context), vectors.whole_rows());
  if (matrix.parameters.max_lag) {
    std::vector<double> rates = diagonal_profile(criteria, vectors, matrix, context);
    found.measures.update(profile_peak(rates, matrix));
    found.arrays["lag_rate"] = as_vector(std::move(rates));
  }
  return found;
}

Measurement measure_afresh(Trajectories vectors, Matrix matrix, Index start, Context& context) {
  const Parameters& parameters = matrix.parameters;
  matrix.vectors = vectors.first.vectors();
  if (matrix.pairing != Pairing::none) matrix.second_vectors = vectors.second.vectors();
  Record radii = Record::object();
  if (!parameters.radius) {
    for (const Sides& sides : vectors.factors()) {
      if (sides.rows.count_whole() < parameters.neighbours.value_or(1) ||
          sides.columns.count_whole() == 0)
        return {};
    }
    fit_thresholds(vectors, parameters, context);
    radii["radius"] = vectors.thresholds[0].radius;
    if (matrix.pairing == Pairing::joint) radii["joint_radius"] = vectors.thresholds[1].radius;
  }
  const Lines lines = detect_lines(vectors, matrix, {}, context).close(parameters);
  Measurement found = further_measures(vectors, matrix, context);
  found.measures.update(measures(lines, matrix.shape(),
                                 counted_cells(matrix.shape(), parameters, &vectors), parameters));
  found.measures.update(confidence_bounds(lines, matrix, start, context.threads()));
  found.measures.update(radii);
  return found;
}

}  // namespace quadrat::rqa

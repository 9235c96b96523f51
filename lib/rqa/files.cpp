#include "rqa/files.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "io/shards.hpp"
#include "rqa/measures.hpp"
#include "rqa/stored_parameters.hpp"

namespace quadrat::rqa {
namespace {

constexpr Index kByteBits = 8;

/// The datasets and parameters of the first factor or series, and of the second.
constexpr std::array<std::string_view, 2> kPrefixes{"", "second_"};

std::string key_of(std::size_t number, std::string_view name) {
  return fmt::format("{}{}", kPrefixes.at(number), name);
}

Record describe(const ShardLines& shard, bool is_result) {
  Record parameters = describe(shard.matrix);
  parameters.update(describe(shard.parameters, is_result));
  if (shard.matrix.skipped > 0) parameters["cells"] = shard.cells;
  return parameters;
}

/// Ties can keep a rate or a number of neighbours from being met.
void note_ties(const ShardLines& whole, Index points) {
  const MatrixParameters& matrix = whole.matrix;
  if (matrix.pairing == Pairing::joint || matrix.skipped > 0 ||
      (matrix.rate < 0 && matrix.neighbours == 0))
    return;
  const Shape shape = matrix.shape();
  const double wanted = static_cast<double>(shape.columns) *
                        (matrix.neighbours > 0 ? static_cast<double>(matrix.neighbours)
                                               : matrix.rate * static_cast<double>(shape.rows));
  constexpr double kTolerance = 0.05;
  if (std::abs(static_cast<double>(points) - wanted) <= kTolerance * wanted + 2) return;
  note(fmt::format(
      "{} cells recur, not {:.0f}, since many distances are equal; --compare decides on those",
      points, wanted));
}

Array samples_of(Embedding embedding) {
  return embedding.columns == 1 ? as_vector(std::move(embedding.samples))
                                : as_matrix(std::move(embedding.samples), embedding.columns);
}

Embedding take_embedding(Document& document, const std::string& name) {
  std::vector<Index> shape =
      document.arrays.contains(name) ? document.arrays[name].shape : std::vector<Index>{-1};
  require_in_range(shape.size() == 1 || (shape.size() == 2 && shape[1] > 0), name);
  return embed({document.take<double>(name, shape), shape.size() == 1 ? 1 : shape[1]},
               to_delays(document.parameters), name, {.missing = Missing::skip});
}

Record describe(const Tile& region) {
  return {{"first_row", region.rows.begin}, {"end_row", region.rows.end}};
}

void store(Document& document, const Histograms& histograms, DensityImage image) {
  document.arrays["diagonal_lines"] = as_pairs<Index>(histograms.diagonal.bins());
  document.arrays["vertical_lines"] = as_pairs<Index>(histograms.vertical.bins());
  document.arrays["white_lines"] = as_pairs<Index>(histograms.white.bins());
  if (image.empty()) return;
  document.parameters["image_cell"] = image.cell;
  document.arrays["image"] = as_matrix(std::move(image.points), image.width);
}

Histogram take_histogram(Document& document, const std::string& name, Index vectors) {
  const std::vector<Index> bins = document.take<Index>(name, {-1, 2});
  Histogram histogram;
  for (std::size_t i = 0; i < bins.size(); i += 2) {
    require_in_range(
        bins[i] >= 1 && bins[i] <= vectors && bins[i + 1] >= 0 && bins[i + 1] <= vectors * vectors,
        name);
    histogram.add(bins[i], bins[i + 1]);
  }
  return histogram;
}

Histograms take_histograms(Document& document, Index vectors) {
  return {take_histogram(document, "diagonal_lines", vectors),
          take_histogram(document, "vertical_lines", vectors),
          take_histogram(document, "white_lines", vectors)};
}

DensityImage take_image(Document& document, Shape shape, const LineParameters& parameters) {
  DensityImage image(shape, parameters.image);
  if (!image.empty()) image.points = document.take<Index>("image", {image.height, image.width});
  return image;
}

void take_ends(Document& document, const std::string& name, Index vectors,
               std::vector<Ends<Index>>& tracks) {
  const std::vector<Index> runs = document.take<Index>(name, {std::ssize(tracks), 2});
  require_in_range(
      std::ranges::all_of(runs, [&](Index run) { return -vectors <= run && run <= vectors; }),
      name);
  for (std::size_t i = 0; i < tracks.size(); ++i) tracks[i] = {runs[2 * i], runs[2 * i + 1]};
}

}  // namespace

Document embedding_document(Trajectories vectors) {
  Document document;
  document.kind = kEmbeddingKind;
  document.parameters = {{"dimension", vectors.first.delays.dimension},
                         {"delay", vectors.first.delays.delay}};
  document.summary["vectors"] = vectors.first.vectors();
  const Sides sides = vectors.factors()[0];
  for (const auto& [name, metric] : kMetrics)
    document.summary[fmt::format("diameter_{}", name)] =
        diameter(sides.rows, sides.columns, metric);
  if (!vectors.thresholds.empty()) document.parameters.update(describe(vectors.fitted));
  for (std::size_t i = 0; i < vectors.thresholds.size(); ++i) {
    document.summary[key_of(i, "radius")] = vectors.thresholds[i].radius;
    document.summary[key_of(i, "exponent")] = vectors.thresholds[i].exponent;
    document.arrays[key_of(i, "thresholds")] = as_vector(std::move(vectors.thresholds[i].values));
  }
  document.arrays["samples"] = samples_of(std::move(vectors.first));
  if (vectors.pairing != Pairing::none) {
    document.parameters["pairing"] = vectors.pairing == Pairing::cross ? "cross" : "joint";
    if (vectors.is_transposed) document.parameters["transposed"] = 1;
    document.arrays["second_samples"] = samples_of(std::move(vectors.second));
  }
  return document;
}

Trajectories to_trajectories(Document document, const std::string& path) {
  require_kind(path, document, kEmbeddingKind, "embed");
  return decoding(path, [&] {
    Trajectories vectors{take_embedding(document, "samples")};
    if (document.parameters.contains("pairing")) {
      vectors = paired(std::move(vectors.first),
                       document.parameters["pairing"] == "cross" ? Pairing::cross : Pairing::joint,
                       take_embedding(document, "second_samples"), "second_samples");
    }
    vectors.is_transposed = document.parameters.contains("transposed");
    if (!document.arrays.contains("thresholds")) return vectors;
    vectors.fitted = to_neighbourhood(document.parameters);
    for (const Sides& sides : vectors.factors()) {
      const std::size_t i = vectors.thresholds.size();
      vectors.thresholds.push_back(
          {document.take<double>(key_of(i, "thresholds"),
                                 {vectors.fitted.rate ? 1 : sides.columns.vectors()}),
           document.summary.at(key_of(i, "exponent")), document.summary.at(key_of(i, "radius"))});
    }
    return vectors;
  });
}

Document submatrix_document(const Submatrix& submatrix) {
  const BitMatrix& bits = submatrix.bits;
  const Index width = ceil_div(bits.columns(), kByteBits);
  std::vector<std::uint8_t> bytes(bits.rows() * width);
  for (Index row = 0; row < bits.rows(); ++row) {
    std::memcpy(&bytes[row * width], bits.row(row), width);
    bytes[(row + 1) * width - 1] &=
        static_cast<std::uint8_t>(low_bits(bits.columns() - (width - 1) * kByteBits));
  }
  Document document;
  document.kind = kSubmatrixKind;
  document.parameters = describe(submatrix.matrix);
  set_shard(document, submatrix.shard);
  document.summary = describe(bits.tile());
  document.arrays["bits"] = {std::move(bytes), {bits.rows(), width}};
  return document;
}

Submatrix to_submatrix(Document document, const std::string& path) {
  require_kind(path, document, kSubmatrixKind, "build-submatrix");
  return decoding(path, [&] {
    const MatrixParameters matrix = to_matrix(document.parameters);
    const Shard shard = shard_of(document);
    const Tile region = region_of(shard, matrix.shape());
    const Index width = ceil_div(region.columns.size(), kByteBits);
    const auto bytes = document.take<std::uint8_t>("bits", {region.rows.size(), width});
    BitMatrix bits(region);
    for (Index row = 0; row < bits.rows(); ++row)
      std::memcpy(bits.row(row), &bytes[row * width], width);
    return Submatrix{matrix, shard, std::move(bits)};
  });
}

Document shard_document(ShardLines shard) {
  Document document;
  document.kind = kShardKind;
  document.parameters = describe(shard, false);
  set_shard(document, shard.shard);
  document.summary = describe(region_of(shard.shard, shard.matrix.shape()));
  PartialLines& lines = shard.lines;
  store(document, lines.closed, std::move(lines.image));
  if (shard.matrix.skipped > 0)
    document.arrays["main_diagonal_lines"] = as_pairs<Index>(lines.closed_on_main.bins());
  if (shard.parameters.needs_column_scan()) {
    document.arrays["scanned_vertical_lines"] = as_pairs<Index>(lines.scan.vertical.bins());
    document.arrays["recurrence_times"] = as_pairs<Index>(lines.scan.times.bins());
    document.arrays["diagonal_points"] = as_vector(std::move(lines.scan.diagonal_points));
  }
  // Each is freed as soon as it is copied, which keeps the peak low.
  document.arrays["column_ends"] = as_pairs<Index>(std::exchange(lines.columns, {}));
  document.arrays["diagonal_ends"] = as_pairs<Index>(std::exchange(lines.diagonals, {}));
  return document;
}

ShardLines to_shard_lines(Document document, const std::string& path) {
  require_kind(path, document, kShardKind, "detect-lines");
  return decoding(path, [&] {
    const MatrixParameters matrix = to_matrix(document.parameters);
    const LineParameters parameters = to_line_parameters(document.parameters);
    const Shape shape = matrix.shape();
    const Index longest = std::max(shape.rows, shape.columns);
    const auto histogram = [&](const std::string& name) {
      return take_histogram(document, name, longest);
    };
    PartialLines lines(shape, 0);
    lines.closed = take_histograms(document, longest);
    lines.image = take_image(document, shape, parameters);
    if (document.arrays.contains("main_diagonal_lines"))
      lines.closed_on_main = histogram("main_diagonal_lines");
    if (parameters.needs_column_scan()) {
      lines.scan = {histogram("scanned_vertical_lines"), histogram("recurrence_times"),
                    document.take<Index>("diagonal_points",
                                         {parameters.trend ? shape.rows + shape.columns - 1 : 0})};
    }
    take_ends(document, "column_ends", longest, lines.columns);
    take_ends(document, "diagonal_ends", longest, lines.diagonals);
    const Index cells = matrix.skipped > 0 ? document.parameters.at("cells").get<Index>()
                                           : counted_cells(shape, parameters, nullptr);
    return ShardLines{matrix, parameters, shard_of(document), std::move(lines), cells};
  });
}

Document result_document(ShardLines whole) {
  Document document;
  document.kind = kResultKind;
  document.parameters = describe(whole, true);
  const Shape shape = whole.matrix.shape();
  Lines lines = std::move(whole.lines).close(whole.parameters);
  note_ties(whole, lines.points);
  document.summary = measures(lines, shape, whole.cells, whole.parameters);
  if (whole.parameters.recurrence_times)
    document.arrays["recurrence_times"] = as_pairs<Index>(lines.times.bins());
  if (whole.parameters.trend)
    document.arrays["diagonal_rate"] = as_vector(diagonal_rates(lines, shape));
  store(document, lines.histograms, std::move(lines.image));
  return document;
}

Presentation present_result(const Document& result, const Timelines& /*times*/) {
  const MatrixParameters matrix = to_matrix(result.parameters);
  note_trivial_matrix(matrix, result.summary.at("recurrence_points"), result.summary.at("RR"),
                      matrix.vectors);
  return {};
}

void note_trivial_matrix(const MatrixParameters& matrix, double points, double rate,
                         Index vectors) {
  const bool has_main_diagonal = matrix.pairing != Pairing::cross && matrix.inner_radius == 0;
  if (points == 0 && matrix.radius == 0 && matrix.compare == Compare::less) {
    note(
        "nothing recurs, since no distance is less than a radius of 0; give --compare at-most to "
        "count equal vectors");
  } else if (points <= static_cast<double>(
                           has_main_diagonal ? std::max<Index>(vectors - matrix.skipped, 0) : 0)) {
    note(
        "no two vectors recur, so the measures of lines say nothing; raise the radius, or give "
        "--rate 0.05");
  } else if (rate == 1) {
    note(
        "all vectors recur with each other, so the measures say nothing; lower the radius, or give "
        "--rate 0.05");
  }
}

Lines to_lines(Document result, const std::string& path) {
  return decoding(path, [&] {
    const Shape shape = to_matrix(result.parameters).shape();
    const LineParameters parameters = to_line_parameters(result.parameters);
    const Index longest = std::max(shape.rows, shape.columns);
    Lines lines{.histograms = take_histograms(result, longest),
                .image = take_image(result, shape, parameters),
                .points = result.summary.at("recurrence_points")};
    lines.points_outside_theiler = lines.histograms.diagonal.points();
    if (parameters.recurrence_times)
      lines.times = take_histogram(result, "recurrence_times", longest);
    if (!parameters.trend) return lines;
    for (const double rate :
         result.take<double>("diagonal_rate", {shape.rows + shape.columns - 1})) {
      const Index cells =
          shape.cells_on_diagonal(std::ssize(lines.diagonal_points) - shape.rows + 1);
      lines.diagonal_points.push_back(std::llround(rate * static_cast<double>(cells)));
    }
    return lines;
  });
}

}  // namespace quadrat::rqa

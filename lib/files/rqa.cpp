#include "files/rqa.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/rqa/windows.hpp"
#include "files/sha256.hpp"
#include "files/shards.hpp"

namespace quadrat::rqa {
namespace {

constexpr Index kByteBits = 8;

/// The datasets and parameters of the first factor or series, and of the second.
constexpr std::array<std::string_view, 2> kPrefixes{"", "second_"};

std::string key_of(std::size_t number, std::string_view name) {
  return fmt::format("{}{}", kPrefixes.at(number), name);
}

/// A digest shows that a file is as it was written, not that its writer was sound.
void require_in_range(bool condition, std::string_view what) {
  if (!condition) throw InputError("{} is out of range", what);
}

Arrays take_windows(Document& document, const Matrix& matrix) {
  const Index count = document.summary.at("window_count");
  const Record blank = blank_window(matrix);
  Arrays windows;
  for (const auto& [name, value] : blank.items()) {
    windows[name] = value.is_number_integer() ? as_vector(document.take<Index>(name, {count}))
                                              : as_vector(document.take<double>(name, {count}));
  }
  return windows;
}

Array samples_of(Embedding embedding) {
  return embedding.columns == 1 ? as_vector(std::move(embedding.samples))
                                : as_matrix(std::move(embedding.samples), embedding.columns);
}

Embedding take_embedding(Document& document, const std::string& name) {
  std::vector<Index> shape =
      document.arrays.contains(name) ? document.arrays[name].shape : std::vector<Index>{-1};
  require_in_range(shape.size() == 1 || (shape.size() == 2 && shape[1] > 0), name);
  const Delays delays{document.parameters.at("dimension"), document.parameters.at("delay")};
  return embed({document.take<double>(name, shape), shape.size() == 1 ? 1 : shape[1]}, delays, name,
               {.missing = Missing::skip});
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

DensityImage take_image(Document& document, Shape shape, const Parameters& parameters) {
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

std::string digest_of(std::span<const double> samples) {
  Sha256 hash;
  hash.add(std::as_bytes(samples));
  return hash.finish();
}

Trajectories with_digests(Trajectories vectors) {
  vectors.first.digest = digest_of(vectors.first.samples);
  vectors.second.digest = digest_of(vectors.second.samples);
  return vectors;
}

Document embedding_document(Trajectories vectors) {
  Document document;
  document.kind = kEmbeddingKind;
  document.parameters = vectors.parameters;
  document.summary["vectors"] = vectors.first.vectors();
  const Sides sides = vectors.factors()[0];
  for (const auto& [name, metric] : kMetrics)
    document.summary[fmt::format("diameter_{}", name)] =
        diameter(sides.rows, sides.columns, metric);

  for (std::size_t i = 0; i < vectors.thresholds.size(); ++i) {
    document.summary[key_of(i, "radius")] = vectors.thresholds[i].radius;
    document.summary[key_of(i, "exponent")] = vectors.thresholds[i].exponent;
    document.arrays[key_of(i, "thresholds")] = as_vector(std::move(vectors.thresholds[i].values));
  }
  document.arrays["samples"] = samples_of(std::move(vectors.first));
  if (vectors.pairing != Pairing::none) {
    document.parameters["pairing"] = vectors.pairing == Pairing::cross ? "cross" : "joint";
    document.parameters["transposed"] = vectors.is_transposed ? 1 : 0;
    document.arrays["second_samples"] = samples_of(std::move(vectors.second));
  }
  return document;
}

Trajectories to_trajectories(Document document, const std::string& path) {
  require_kind(path, document, kEmbeddingKind, "embed");
  return decoding(path, [&] {
    const auto parameters = from_record<Parameters>(document.parameters);
    Trajectories vectors{take_embedding(document, "samples")};
    if (document.parameters.contains("pairing")) {
      vectors = paired(std::move(vectors.first),
                       document.parameters["pairing"] == "cross" ? Pairing::cross : Pairing::joint,
                       take_embedding(document, "second_samples"), "second_samples");
    }
    vectors.is_transposed = document.parameters.value("transposed", 0) == 1;
    vectors.parameters = parameters_of(document);
    vectors.parameters.erase("pairing");
    vectors.parameters.erase("transposed");
    vectors = with_digests(std::move(vectors));
    if (!parameters.needs_fitting()) return vectors;
    for (const Sides& sides : vectors.factors()) {
      const std::size_t i = vectors.thresholds.size();
      vectors.thresholds.push_back(
          {document.take<double>(key_of(i, "thresholds"),
                                 {parameters.rate ? 1 : sides.columns.vectors()}),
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
  document.parameters = submatrix.matrix.describe(kEmbed | kBuildMatrix);
  set_shard(document, submatrix.shard);
  document.summary = describe(bits.tile());
  document.arrays["bits"] = {std::move(bytes), {bits.rows(), width}};
  return document;
}

Submatrix to_submatrix(Document document, const std::string& path) {
  require_kind(path, document, kSubmatrixKind, "build-submatrix");
  return decoding(path, [&] {
    const Matrix matrix = Matrix::from(parameters_of(document));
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

Document shard_document(PartialResult part, Shard shard) {
  const Matrix& matrix = part.matrix;
  Document document{std::string(matrix.parameters.window ? kWindowShardKind : kShardKind),
                    matrix.describe()};
  set_shard(document, shard);
  if (matrix.parameters.window) {
    document.summary["window_count"] = part.windows.at("start").shape[0];
    document.arrays = std::move(part.windows);
    return document;
  }
  if (matrix.skipped > 0) document.parameters["cells"] = part.cells;
  document.summary = describe(region_of(shard, matrix.shape()));
  PartialLines& lines = part.lines;
  store(document, lines.closed, std::move(lines.image));
  if (matrix.skipped > 0)
    document.arrays["main_diagonal_lines"] = as_pairs<Index>(lines.closed_on_main.bins());
  if (matrix.parameters.needs_column_scan()) {
    document.arrays["scanned_vertical_lines"] = as_pairs<Index>(lines.scan.vertical.bins());
    document.arrays["recurrence_times"] = as_pairs<Index>(lines.scan.times.bins());
    document.arrays["diagonal_points"] = as_vector(std::move(lines.scan.diagonal_points));
  }
  // Each is freed as soon as it is copied, which keeps the peak low.
  document.arrays["column_ends"] = as_pairs<Index>(std::exchange(lines.columns, {}));
  document.arrays["diagonal_ends"] = as_pairs<Index>(std::exchange(lines.diagonals, {}));
  return document;
}

PartialResult to_partial_result(Document document, const std::string& path) {
  return decoding(path, [&] {
    const Matrix matrix = Matrix::from(parameters_of(document));
    const Parameters& parameters = matrix.parameters;
    if (parameters.window)
      return PartialResult{.matrix = matrix, .windows = take_windows(document, matrix)};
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
    return PartialResult{matrix, std::move(lines), cells};
  });
}

Document result_document(Result result) {
  Document document{std::string(kResultKind), std::move(result.parameters),
                    std::move(result.summary), std::move(result.arrays)};
  const auto parameters = from_record<Parameters>(document.parameters);
  if (parameters.window || document.summary.contains("approximate")) {
    document.kind = parameters.window ? kWindowsKind : kApproximationKind;
    return document;
  }
  if (parameters.recurrence_times)
    document.arrays["recurrence_times"] = as_pairs<Index>(result.lines.times.bins());
  if (parameters.trend)
    document.arrays["diagonal_rate"] = as_vector(std::move(result.diagonal_rates));
  store(document, result.lines.histograms, std::move(result.lines.image));
  return document;
}

Document suggestion_document(Suggestion suggestion) {
  return {std::string(kSuggestionKind), std::move(suggestion.parameters),
          std::move(suggestion.summary), std::move(suggestion.curves)};
}

Lines to_lines(Document result, const std::string& path) {
  return decoding(path, [&] {
    const Matrix matrix = Matrix::from(parameters_of(result));
    const Shape shape = matrix.shape();
    const Parameters& parameters = matrix.parameters;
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

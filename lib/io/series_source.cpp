#include "io/series_source.hpp"
#include "base/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace quadrat {
namespace {

void require_one_column(const std::string& name, Index columns, const std::string& flag_prefix) {
  if (columns == 1) return;
  throw InputError("{}: has {} columns, and this analysis takes one; choose it with --{}column",
                   name, columns, flag_prefix);
}

}  // namespace

std::vector<double> SampleSource::read(Range stretch) const {
  std::vector<double> samples(stretch.size());
  read_into(stretch.begin, samples);
  return samples;
}

SampleSource only_column(TableSource table, const std::string& flag_prefix) {
  require_one_column(table.name, table.columns, flag_prefix);
  return {std::move(table.name), table.rows, std::move(table.read), std::move(table.time)};
}

SeriesSource open_series(const std::string& path) {
  const StoredDocument stored = read_description(path);
  require_kind(path, stored.content, kSeriesKind, "ingest");
  const auto count = [&](const char* key) {
    return decoding(path, [&] { return stored.content.summary.at(key).get<Index>(); });
  };
  require_one_column(path, count("columns"), "");
  return {only_column(open_series_values(path)), stored.digest, count("missing")};
}

SeriesSource series_in_memory(Table table, const std::string& name,
                              const std::string& flag_prefix) {
  TableSource source = table_in_memory(std::move(table), name);
  const Document series = series_document(source);
  return {only_column(std::move(source), flag_prefix), content_digest(series),
          series.summary.at("missing")};
}

Document series_document(StreamedMatrix values, Index missing) {
  Document document;
  document.kind = kSeriesKind;
  document.summary = {{"rows", values.rows}, {"columns", values.columns}, {"missing", missing}};
  document.values = std::move(values);
  return document;
}

Document series_document(const TableSource& table) {
  const auto pour = [table](const ValueSink& sink) {
    const Index step = rows_per_piece(table.columns);
    std::vector<double> piece;
    for (Index row = 0; row < table.rows; row += step) {
      piece.resize(std::min(step, table.rows - row) * table.columns);
      table.read(row, piece);
      sink(piece);
    }
  };
  Index missing = 0;
  pour([&](std::span<const double> values) {
    missing += std::ranges::count_if(values, is_missing);
  });
  Document document = series_document({table.rows, table.columns, pour}, missing);
  // A single series is the same series under any header.
  if (table.columns > 1) document.arrays["names"] = as_vector(table.names);
  store_timeline(table.time, "", document.arrays);
  if (table.samples) document.parameters["samples"] = *table.samples;
  return document;
}

}  // namespace quadrat

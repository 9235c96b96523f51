#include "files/series.hpp"

#include "core/series/anomalies.hpp"

namespace quadrat {
namespace {

Document series_document(StreamedMatrix values, Index missing) {
  Document document;
  document.kind = kSeriesKind;
  document.summary = {{"rows", values.rows}, {"columns", values.columns}, {"missing", missing}};
  document.values = std::move(values);
  return document;
}

}  // namespace

Document series_document(const TableView& table) {
  const auto write_to = [table](const ValueSink& sink) { table.for_each_piece(sink); };
  Document document = series_document({table.rows, table.columns, write_to}, table.count_missing());
  // A single series is the same series under any header.
  if (table.columns > 1) document.arrays["names"] = as_vector(table.names);
  store_timeline(table.time, "", document.arrays);
  if (table.samples) document.parameters["samples"] = *table.samples;
  return document;
}

Document generated_document(const GeneratorOptions& options) {
  options.check();
  const auto write_to = [options](const ValueSink& sink) { generate(options, sink); };
  Document document = series_document({options.length, options.variables.value_or(1), write_to}, 0);
  document.parameters = options.describe();
  if (options.generator != Generator::linear_gaussian) return document;

  Random random(options.seed);
  const LinearModel model = linear_model_of(options, random);
  std::vector<Index> ends;
  std::vector<double> weights;
  for (const LinearModel::Edge& edge : model.edges()) {
    ends.insert(ends.end(), {edge.from, edge.to});
    weights.push_back(edge.weight);
  }
  document.arrays["model_edges"] = as_matrix(std::move(ends), 2);
  document.arrays["model_weights"] = as_vector(std::move(weights));
  return document;
}

Document anomalies_document(std::vector<double> temperatures, const std::string& first_day) {
  subtract_hourly_means(temperatures, parse_day(first_day));
  Document series = series_document(table_in_memory({std::move(temperatures)}, ""));
  series.parameters["start"] = first_day;
  return series;
}

Arrays arrays_of_table(const TableView& table) {
  Arrays arrays;
  arrays["values"] = as_matrix(table.read({0, table.rows}), table.columns);
  arrays["names"] = as_vector(table.names);
  store_timeline(table.time, "", arrays);
  return arrays;
}

TableView table_of_arrays(Arrays arrays, const std::string& name) {
  Document own{.arrays = std::move(arrays)};
  std::vector<std::string> names = own.take<std::string>("names", {-1});
  const Index columns = std::ssize(names);
  TableView table = table_in_memory(
      {own.take<double>("values", {-1, columns}), columns, 0, take_timelines(own.arrays).first},
      name);
  table.names = std::move(names);
  return table;
}

TableView series_in_memory(const TableView& table) {
  TableView series = table_in_memory(table.load(), table.name);
  series.flag_prefix = table.flag_prefix;
  if (table.columns > 1) series.names = table.names;
  series.missing = series.count_missing();
  series.digest = content_digest(series_document(series));
  return series;
}

Array as_samples(const TableView& series) {
  std::vector<double> values = series.read({0, series.rows});
  return series.columns == 1 ? as_vector(std::move(values))
                             : as_matrix(std::move(values), series.columns);
}

}  // namespace quadrat

#include "audit/series.hpp"

#include "series/anomalies.hpp"
#include "series/generators.hpp"

namespace quadrat::audit {

void examine_series(Examination& file) {
  if (!file.has_inputs()) return;
  const auto samples = [&] {
    const SampleSource source = only_column(reopen_table(file.input(0)));
    return source.read({0, source.length});
  };
  if (file.parameters().contains("generator")) {
    GeneratorOptions options = to_generator_options(file.parameters());
    expect(options.length == file.content().arrays.at("values").shape.at(0),
           "its length is not that of its values");
    if (!options.generator) options.loop = samples();
    file.expect_same_digest(generated_document(options));
  } else if (file.parameters().contains("start")) {
    file.expect_same_digest(anomalies_document(samples(), file.parameters().at("start")));
  } else {
    file.expect_same_digest(series_document(reopen_table(file.input(0))));
  }
}

}  // namespace quadrat::audit

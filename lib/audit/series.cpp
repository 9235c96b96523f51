#include "audit/examine.hpp"

#include "core/series/anomalies.hpp"
#include "core/series/generators.hpp"

namespace quadrat::audit {

void examine_series(AuditedFile& file) {
  if (!file.has_inputs()) return;

  if (file.parameters().contains("generator")) {
    Record stored = file.parameters();
    if (stored["generator"] == "loop") stored.erase("generator");
    auto options = from_record<GeneratorOptions>(stored);
    expect(options.length == file.content().arrays.at("values").shape.at(0),
           "its length is not that of its values");
    if (!options.generator) options.loop = reopen_table(file.input(0)).load().values;
    if (stored.contains("network_variables")) options.network = reopen_table(file.input(0)).load();
    file.expect_same_digest(generated_document(options));
  } else if (file.parameters().contains("start")) {
    file.expect_same_digest(anomalies_document(hourly_values(reopen_table(file.input(0))),
                                               file.parameters().at("start")));
  } else {
    file.expect_same_digest(series_document(reopen_table(file.input(0))));
  }
}

}  // namespace quadrat::audit

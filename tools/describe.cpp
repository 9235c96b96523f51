// Tells the workflow what the tables of fields say, so that it repeats none of it. It is no command
// for users. The first line of its output describes the flags. It then answers each line of its
// input, a point of a grid as JSON, with the cost of that point.

#include <iostream>

#include "core/quadrat.hpp"
#include "core/rqa/designs/designs.hpp"
#include "core/series/generators.hpp"
#include "files/messages.hpp"
#include "input/table_options.hpp"

namespace quadrat {
namespace {

constexpr Names<Stages, 5> kStageNames{{{"embed", kEmbed},
                                        {"build-matrix", kBuildMatrix},
                                        {"compute", kCompute},
                                        {"finish", kFinish},
                                        {"one-step", kOneStep}}};

Record flags_of(const Fields& fields) {
  Record flags = Record::object();
  for (const Field& field : fields) {
    if (field.flag().empty()) continue;
    Record& flag = flags[field.flag()] = {{"schema", field.schema()},
                                          {"is_execution", field.rules.role != Role::answer}};
    for (const auto& [name, stage] : kStageNames) {
      if ((field.rules.stages & stage) != 0) flag["stages"].push_back(name);
    }
  }
  return flags;
}

template <class Parameters>
Record answer(const Record& point) {
  const DataSize size{point.at("rows"), point.at("columns"), point.at("second_rows"),
                      point.at("is_joint")};
  auto parameters = from_record<Parameters>(point.at("parameters"));
  if constexpr (std::is_same_v<Parameters, rqa::Parameters>) {
    const rqa::Pairing second = size.is_joint ? rqa::Pairing::joint : rqa::Pairing::cross;
    parameters =
        parameters.with_defaults(size.second_rows > 0 ? second : rqa::Pairing::none, size.columns);
  }
  const Cost cost = estimate(size, parameters);
  return {{"seconds", cost.seconds},
          {"reference_seconds", cost.reference_seconds},
          {"memory_bytes", cost.bytes},
          {"parameters", to_record(parameters)}};
}

void serve() {
  const Record description = {{"rqa", flags_of(rqa::Parameters().fields())},
                              {"mp", flags_of(mp::Parameters().fields())},
                              {"consensus", flags_of(mp::consensus::Parameters().fields())},
                              {"regimes", flags_of(mp::regimes::Parameters().fields())},
                              {"dtw", flags_of(dtw::Parameters().fields())},
                              {"bccd", flags_of(bccd::Parameters().fields())},
                              {"device", flags_of(DeviceOptions().fields())},
                              {"generator", flags_of(GeneratorOptions().fields())},
                              {"file", flags_of(TableOptions().fields())},
                              {"has_kd_tree", rqa::designs::has_kd_tree()}};
  const std::map<std::string, Record (*)(const Record&)> analyses{
      {"rqa", answer<rqa::Parameters>},
      {"mp", answer<mp::Parameters>},
      {"consensus", answer<mp::consensus::Parameters>},
      {"regimes", answer<mp::regimes::Parameters>},
      {"dtw", answer<dtw::Parameters>},
      {"bccd", answer<bccd::Parameters>}};
  // Reading from std::cin flushes std::cout.
  std::cout << to_json(description) << '\n';
  for (std::string line; std::getline(std::cin, line);) {
    const Record point = Record::parse(line);
    try {
      std::cout << to_json(analyses.at(point.at("analysis"))(point)) << '\n';
    } catch (const InputError& error) {
      std::cout << to_json({{"error", error.what()}}) << '\n';
    }
  }
}

}  // namespace
}  // namespace quadrat

int main() {
  return quadrat::exit_status_of("quadrat", quadrat::serve);
}

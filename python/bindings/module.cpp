// The extension module. It runs the commands' own code, so flags, defaults, messages and digests
// are theirs. python/quadrat/api makes functions and results of it.

#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <filesystem>

#include "call.hpp"
#include "core/base/text.hpp"
#include "files/installation.hpp"
#include "frames.hpp"
#include "profiles.hpp"
#include "tools.hpp"
#include "values.hpp"

namespace quadrat::python {
namespace {

/// A result that is shown refers to its document and its times, so they stay together.
struct Shown : Noncopyable {
  explicit Shown(Document result)
      : document(std::move(result)), times(take_timelines(document.arrays)) {
    if (const auto present = result_kind(document.kind).present)
      presentation = present(document, times);
  }

  [[nodiscard]] Listing table() const {
    return presentation.csv.value_or(as_listing(document.summary));
  }

  Document document;
  Timelines times;
  Presentation presentation;
};

/// The working folder may change before the result is saved.
nb::dict to_result(StoredDocument stored) {
  for (Input& input : stored.provenance.inputs) {
    if (input.path != kInMemory) input.path = std::filesystem::absolute(input.path);
  }
  nb::dict result = to_python(std::move(stored.content));
  result["provenance"] = to_python(std::move(stored.provenance));
  return result;
}

nb::object describe_tool(const std::string& name) {
  const Tool& tool = tool_named(name);
  const std::unique_ptr<Command> command = tool.make();
  Options options(name, "", "");
  command->declare_options(options);
  Record flags = Record::array();
  for (const Options::Flag& flag : options.flags()) {
    flags.push_back({{"name", flag.name},
                     {"help", flag.help},
                     {"is_required", flag.need == Options::Need::required},
                     {"names_input", flag.names_input},
                     {"is_repeated", flag.items != nullptr},
                     {"schema", flag.field ? flag.field->schema() : Record::object()}});
  }
  return to_python(Record{{"purpose", tool.about.purpose}, {"flags", flags}});
}

/// `frames` has a pair of blocks and columns under each name that stands for a table in memory.
nb::dict run_tool(const std::string& name, const nb::dict& flags, const nb::dict& frames,
                  const nb::str& as_called, Call& call) {
  CommandLine line{
      .tool = name, .facts = {{"command", to_record(as_called)}}, .is_in_python = true};
  std::vector<std::vector<Block>> blocks;
  for (const auto [key, frame] : frames) {
    blocks.push_back(nb::cast<std::vector<Block>>(frame[0], false));
    line.frames[nb::cast<std::string>(key)] = {side_by_side(blocks.back()), to_record(frame[1])};
  }
  const Record values = to_record(flags);
  return to_result(without_gil([&] {
    const std::unique_ptr<Command> command = tool_named(name).make();
    Options options(name, "", "");
    command->declare_options(options);
    for (const auto& entry : values.items()) options.assign(entry.key(), entry.value());
    line.further_outputs = command->further_outputs();
    check_outputs(line.further_outputs, options.inputs(), false);

    Invocation invocation(std::move(line));
    const CancellationScope scope(call.watch(invocation.context()));
    command->execute(invocation);
    return invocation.take_written();
  }));
}

nb::dict load_result(const nb::str& name) {
  const std::string path = to_record(name);
  return to_result(without_gil([&] {
    require_readable(path);
    StoredDocument stored = read_document(path);
    if (result_kind(stored.content.kind).format.kind.empty()) {
      throw InputError("{}: is of kind '{}', and no result; quadrat.read() takes a series", path,
                       stored.content.kind);
    }
    stored.provenance = read_description(path).provenance;
    for (Input& input : stored.provenance.inputs) {
      if (!input.is_copied()) continue;
      input.copy = read_copy(input);
      input.path = kInMemory;
    }
    return stored;
  }));
}

void save_result(const nb::dict& result, const nb::str& name, bool force) {
  const std::string path = to_record(name);
  Document document = to_document(result);
  Provenance provenance = to_provenance(result["provenance"]);
  without_gil([&] {
    const std::string suffix = lower_case(std::filesystem::path(path).extension().string());
    if (suffix != ".h5" && suffix != ".hdf5" && suffix != ".csv")
      throw InputError("{}: give a name that ends in .h5 or .csv", path);
    std::vector<std::string> inputs(provenance.inputs.size());
    std::ranges::transform(provenance.inputs, inputs.begin(), &Input::path);
    check_outputs({{path, result_kind(document.kind).format}}, inputs, force);
    if (suffix == ".csv") {
      const Shown shown(std::move(document));
      write_text_file(path, [&](std::ostream& file) { print_csv(file, shown.table()); });
    } else {
      write_document(path, document, [&] { return std::move(provenance); });
    }
  });
}

/// Returns the keys of the JSON beyond the summary. A list is there by its name alone.
nb::object details_of(const nb::dict& result) {
  const Shown shown(to_document(result));
  Record names = Record::array();
  for (const Listing& listing : shown.presentation.lists) names.push_back(listing.name);
  return nb::make_tuple(to_python(shown.presentation.details), to_python(names));
}

/// Returns the list of this name, or else the table that a CSV file would hold.
nb::dict listing_of(const nb::dict& result, const std::string& name) {
  const Shown shown(to_document(result));
  const auto listing = std::ranges::find(shown.presentation.lists, name, &Listing::name);
  return to_python(listing == shown.presentation.lists.end() ? shown.table() : *listing);
}

void raise_in_python(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const char* kind = dynamic_cast<const InputError*>(&error) != nullptr ? "InputError" : "Error";
    const nb::object type = nb::module_::import_("quadrat.base.errors").attr(kind);
    PyErr_SetObject(type.ptr(), to_python(Record(one_line(error.what()))).ptr());
  }
}

void define(nb::module_& module) {
  nb::register_exception_translator(raise_in_python);
  nb::class_<Call>(module, "Call")
      .def(nb::init<>())
      .def("stop", [](Call& call) { call.stop.request_stop(); })
      .def("share_done", [](const Call& call) { return call.share_done.load(); });
  module.def("use_python", [](const nb::str& interpreter, const nb::str& folder) {
    python_package() = {to_record(interpreter), to_record(folder).get<std::string>()};
  });
  define_profiles(module);
  module.def("describe", describe_tool);
  module.def("run", run_tool);
  module.def("load", load_result);
  module.def("save", save_result);
  module.def("details", details_of);
  module.def("listing", listing_of);
  module.def("digest", [](const nb::dict& result) {
    const Document document = to_document(result);
    return without_gil([&] { return content_digest(document); });
  });
  module.def("quantify_matrix", [](const nb::dict& matrix, const nb::dict& parameters) {
    Document document = to_document(matrix);
    const Record given = to_record(parameters);
    return to_python(without_gil([&] { return quantify_matrix(std::move(document), given); }));
  });
}

}  // namespace
}  // namespace quadrat::python

NB_MODULE(_quadrat, module) {  // NOLINT(performance-unnecessary-value-param): the macro's
  quadrat::python::define(module);
}

#include "values.hpp"

#include <nanobind/ndarray.h>

#include <memory>
#include <utility>

namespace quadrat::python {
namespace {

/// A file's name need not be UTF-8, and Python keeps its other bytes in this way.
constexpr const char* kOtherBytes = "surrogateescape";

nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

nb::object to_text(const std::string& text) {
  return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), kOtherBytes));
}

std::string to_string(nb::handle text) {
  const nb::bytes bytes(checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", kOtherBytes)));
  return {bytes.c_str(), bytes.size()};
}

template <class Element>
nb::object take_as_numpy(std::vector<Element>& values, const std::vector<Index>& shape) {
  if constexpr (std::is_arithmetic_v<Element>) {
    auto* owned = new std::vector<Element>(std::move(values));
    const nb::capsule owner(
        owned, [](void* held) noexcept { delete static_cast<std::vector<Element>*>(held); });
    const std::vector<std::size_t> extents(shape.begin(), shape.end());
    return nb::cast(nb::ndarray<nb::numpy, const Element>(owned->data(), extents.size(),
                                                          extents.data(), owner));
  } else {
    return to_python(Record(values));
  }
}

template <class Element>
bool copy_into(Array& array, nb::handle value) {
  nb::ndarray<const Element, nb::c_contig, nb::device::cpu> source;
  if (!nb::try_cast(value, source, false)) return false;
  array = {std::vector<Element>(source.data(), source.data() + source.size()),
           {source.shape_ptr(), source.shape_ptr() + source.ndim()}};
  return true;
}

nb::dict to_dict(Arrays arrays) {
  nb::dict dict;
  for (auto& entry : arrays) {
    dict[entry.first.c_str()] =
        std::visit([&](auto& values) { return take_as_numpy(values, entry.second.shape); },
                   entry.second.values);
  }
  return dict;
}

Arrays to_arrays(nb::handle dict) {
  Arrays arrays;
  for (const auto [name, value] : nb::cast<nb::dict>(dict)) {
    Array& array = arrays[to_string(name)];
    if (nb::isinstance<nb::list>(value)) {
      array = as_vector(to_record(value).get<std::vector<std::string>>());
    } else if (!copy_into<double>(array, value) && !copy_into<Index>(array, value) &&
               !copy_into<std::uint8_t>(array, value)) {
      throw InputError("the array {} was replaced by one of another type", to_string(name));
    }
  }
  return arrays;
}

}  // namespace

nb::object to_python(const Record& record) {
  if (record.is_boolean()) return nb::bool_(record.get<bool>());
  if (record.is_number_integer()) return nb::int_(record.get<Index>());
  if (record.is_number()) return nb::float_(record.get<double>());
  if (record.is_string()) return to_text(record.get_ref<const std::string&>());
  if (record.is_array()) {
    nb::list items;
    for (const Record& item : record) items.append(to_python(item));
    return items;
  }
  if (record.is_null()) return nb::none();
  nb::dict dict;
  for (const auto& entry : record.items()) dict[to_text(entry.key())] = to_python(entry.value());
  return dict;
}

Record to_record(nb::handle value) {
  if (value.is_none()) return {};
  if (nb::isinstance<nb::bool_>(value)) return nb::cast<bool>(value);
  if (nb::isinstance<nb::int_>(value)) return nb::cast<Index>(value);
  if (nb::isinstance<nb::float_>(value)) return nb::cast<double>(value);
  if (nb::isinstance<nb::str>(value)) return to_string(value);
  if (nb::isinstance<nb::dict>(value)) {
    Record record = Record::object();
    for (const auto [key, item] : nb::cast<nb::dict>(value))
      record[to_string(key)] = to_record(item);
    return record;
  }
  Record items = Record::array();
  for (const nb::handle item : value) items.push_back(to_record(item));
  return items;
}

nb::dict to_python(Document document) {
  nb::dict dict;
  dict["kind"] = to_text(document.kind);
  dict["parameters"] = to_python(document.parameters);
  dict["summary"] = to_python(document.summary);
  dict["arrays"] = to_dict(std::move(document.arrays));
  return dict;
}

Document to_document(nb::handle value) {
  return {to_string(value["kind"]), to_record(value["parameters"]), to_record(value["summary"]),
          to_arrays(value["arrays"])};
}

nb::dict to_python(Provenance provenance) {
  nb::list inputs;
  for (Input& input : provenance.inputs) {
    const nb::object entry = to_python(
        Record{{"path", input.path}, {"digest", input.digest}, {"reading", input.reading}});
    entry["copy"] = to_dict(std::move(input.copy));
    inputs.append(entry);
  }
  nb::dict dict;
  dict["facts"] = to_python(provenance.facts);
  dict["seconds"] = to_python(provenance.seconds);
  dict["inputs"] = inputs;
  return dict;
}

Provenance to_provenance(nb::handle value) {
  Provenance provenance{to_record(value["facts"]), to_record(value["seconds"])};
  for (const nb::handle input : value["inputs"]) {
    provenance.inputs.push_back({to_string(input["path"]), to_string(input["digest"]),
                                 to_record(input["reading"]), to_arrays(input["copy"])});
  }
  return provenance;
}

nb::dict to_python(const Listing& listing) {
  nb::dict columns;
  for (const Listing::Column& column : listing.columns) {
    nb::list cells;
    for (Index row = 0; row < listing.rows; ++row)
      cells.append(to_python(as_record(column.cell(row))));
    columns[column.name.c_str()] = cells;
  }
  return columns;
}

}  // namespace quadrat::python

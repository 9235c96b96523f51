#pragma once

#include <nanobind/nanobind.h>

#include "files/document.hpp"
#include "files/render.hpp"

/// These turn results into dictionaries, lists and NumPy arrays, which pickle, and back. All need
/// the GIL.
namespace quadrat::python {

namespace nb = nanobind;

nb::object to_python(const Record& record);
Record to_record(nb::handle value);

/// The arrays are handed over without a copy.
nb::dict to_python(Document document);
Document to_document(nb::handle value);

nb::dict to_python(Provenance provenance);
Provenance to_provenance(nb::handle value);

/// Returns a list for each column.
nb::dict to_python(const Listing& listing);

}  // namespace quadrat::python

// Reads the datasets that other programs write, in all their types, layouts and compressions.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "files/hdf5.hpp"
#include "files/hdf5_calls.hpp"

#ifdef QUADRAT_HAS_LZF
extern "C" {
#include <lzf.h>
}
#endif

// The library's setters are const, which would make every object here look as if it could be.
// NOLINTBEGIN(misc-const-correctness)
namespace quadrat::hdf5 {
namespace {

/// h5py brings this compression along, and so its users do not know that HDF5 lacks it.
void register_lzf() {
#ifdef QUADRAT_HAS_LZF
  constexpr H5Z_filter_t kLzf = 32000;
  // The third of h5py's settings is the size of a chunk.
  const auto unpack = [](unsigned /*flags*/, std::size_t count, const unsigned* settings,
                         std::size_t bytes, std::size_t* room, void** buffer) -> std::size_t {
    if (count < 3) return 0;
    void* unpacked = H5allocate_memory(settings[2], false);
    if (unpacked == nullptr) return 0;
    const unsigned size =
        lzf_decompress(*buffer, static_cast<unsigned>(bytes), unpacked, settings[2]);
    H5free_memory(std::exchange(*buffer, unpacked));
    *room = settings[2];
    return size;
  };
  const H5Z_class2_t filter{H5Z_CLASS_T_VERS, kLzf, 0, 1, "lzf", nullptr, nullptr, unpack};
  H5Zregister(&filter);
#endif
}

void require_filters(const H5::DSetCreatPropList& layout) {
  for (int i = 0; i < layout.getNfilters(); ++i) {
    std::array<char, 64> name{};
    const H5Z_filter_t filter = H5Pget_filter2(layout.getId(), i, nullptr, nullptr, nullptr,
                                               name.size() - 1, name.data(), nullptr);
    if (H5Zfilter_avail(filter) <= 0) register_lzf();
    if (H5Zfilter_avail(filter) > 0) continue;
    throw InputError(
        "needs the HDF5 filter {} ({}), which is not installed; name a folder with its plugin in "
        "HDF5_PLUGIN_PATH, or save it with gzip",
        filter, name.data());
  }
}

bool is_number(H5T_class_t type) {
  return type == H5T_INTEGER || type == H5T_FLOAT || type == H5T_ENUM;
}

void read_attributes(const H5::DataSet& stored, Dataset& dataset) {
  for (int i = 0; i < stored.getNumAttrs(); ++i) {
    const H5::Attribute attribute = stored.openAttribute(i);
    const std::string name = attribute.getName();
    const auto count = attribute.getSpace().getSimpleExtentNpoints();
    if (count > 0 && is_number(attribute.getTypeClass())) {
      dataset.numbers[name].resize(count);
      attribute.read(H5::PredType::NATIVE_DOUBLE, dataset.numbers[name].data());
    } else if (count == 1 && attribute.getTypeClass() == H5T_STRING) {
      attribute.read(attribute.getStrType(), dataset.texts[name]);
    } else if (name == "DIMENSION_LIST" && attribute.getTypeClass() == H5T_VLEN) {
      std::vector<hvl_t> lists(count);
      attribute.read(H5::VarLenType(&H5::PredType::STD_REF_OBJ), lists.data());
      for (const hvl_t& list : lists) {
        std::array<char, 1024> path{};
        if (list.len > 0) H5Rget_name(stored.getId(), H5R_OBJECT, list.p, path.data(), path.size());
        dataset.scales.emplace_back(path.data());
        H5free_memory(list.p);
      }
    }
  }
}

/// Names the type as NumPy does, if it is a plain integer or float.
std::string type_code(const H5::DataSet& stored) {
  const H5T_class_t kind = stored.getTypeClass();
  if (kind != H5T_INTEGER && kind != H5T_FLOAT) return "";
  const H5::DataType type = stored.getDataType();
  if (H5Tget_precision(type.getId()) != 8 * type.getSize()) return "";
  const char whole =
      kind == H5T_INTEGER && stored.getIntType().getSign() == H5T_SGN_NONE ? 'u' : 'i';
  return fmt::format("{}{}", kind == H5T_FLOAT ? 'f' : whole, type.getSize());
}

std::vector<std::string> numeric_fields(const H5::DataSet& stored) {
  std::vector<std::string> fields;
  if (stored.getTypeClass() != H5T_COMPOUND) return fields;
  const H5::CompType type = stored.getCompType();
  for (int i = 0; i < type.getNmembers(); ++i) {
    if (is_number(type.getMemberClass(i))) fields.push_back(type.getMemberName(i));
  }
  return fields;
}

/// Reads through the library. The columns of a dataset of records are its fields.
struct LibraryReader {
  void operator()(Range rows, Range columns, std::span<double> values) const {
    const std::array ranges{rows, columns};
    std::vector<hsize_t> start(rank);
    std::vector<hsize_t> count(rank, 1);
    for (std::size_t i = 0; i < std::min(axes.size(), ranges.size()); ++i) {
      start[axes[i]] = ranges.at(i).begin;
      count[axes[i]] = ranges.at(i).size();
    }
    try {
      H5::DataSpace in_file = stored.getSpace();
      in_file.selectHyperslab(H5S_SELECT_SET, count.data(), start.data());
      const H5::DataSpace in_memory(static_cast<int>(rank), count.data());
      if (fields.empty()) {
        stored.read(values.data(), H5::PredType::NATIVE_DOUBLE, in_memory, in_file);
        return;
      }
      H5::CompType record(columns.size() * sizeof(double));
      for (Index i = 0; i < columns.size(); ++i)
        record.insertMember(fields[columns.begin + i], i * sizeof(double),
                            H5::PredType::NATIVE_DOUBLE);
      stored.read(values.data(), record, in_memory, in_file);
    } catch (const H5::Exception&) {
      throw InputError("cannot be read ({}); if the file is damaged, copy it again", last_cause());
    }
  }

  H5::DataSet stored;
  std::size_t rank;
  /// The dimensions that are left once the shape is squeezed.
  std::vector<std::size_t> axes;
  std::vector<std::string> fields;
};

StoredArray through_library(const H5::DataSet& stored) {
  const std::vector<Index> shape = shape_of(stored);
  LibraryReader reader{stored, shape.size(), {}, numeric_fields(stored)};
  if (reader.fields.empty() ? !is_number(stored.getTypeClass()) : shape.size() != 1)
    throw InputError("does not hold numbers; name a numeric dataset");
  const H5::DSetCreatPropList layout = stored.getCreatePlist();
  require_filters(layout);
  std::vector<hsize_t> chunk(shape.size(), 1);
  if (layout.getLayout() == H5D_CHUNKED)
    layout.getChunk(static_cast<int>(chunk.size()), chunk.data());
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape.size() <= 2 || shape[axis] != 1) reader.axes.push_back(axis);
  }
  const auto extent = [&](std::size_t i) {
    return i < reader.axes.size() ? static_cast<Index>(chunk[reader.axes[i]]) : 1;
  };
  const Index fields = std::ssize(reader.fields);
  if (fields > 0) return {{shape[0], fields}, reader, extent(0), fields, reader.fields};
  return {squeezed(shape), reader, extent(0), extent(1)};
}

}  // namespace

std::optional<Dataset> Reader::dataset(const std::string& name) const {
  return reading(path_, name, [&]() -> std::optional<Dataset> {
    if (name.empty() || H5Oexists_by_name(file_->getId(), name.c_str(), H5P_DEFAULT) <= 0 ||
        file_->childObjType(name) != H5O_TYPE_DATASET)
      return std::nullopt;
    const H5::DataSet stored = file_->openDataSet(name);
    Dataset dataset{.type = type_code(stored)};
    read_attributes(stored, dataset);
    const haddr_t offset = H5Dget_offset(stored.getId());
    // The library serves one thread at a time, which is too slow to feed a GPU.
    const bool is_plain = offset != HADDR_UNDEF && !dataset.type.empty() && dataset.type != "f2" &&
                          dataset.type.size() == 2 && stored.getStorageSize() > 0;
    dataset.array = with_error_context(path_ + ":/" + name, [&] {
      if (!is_plain) return through_library(stored);
      const char order = H5Tget_order(stored.getDataType().getId()) == H5T_ORDER_BE ? '>' : '<';
      // An external link leads to another file.
      return packed_array(std::make_shared<ByteStore>(stored.getFileName()),
                          {static_cast<Index>(offset), order + dataset.type, shape_of(stored)});
    });
    return dataset;
  });
}

}  // namespace quadrat::hdf5
// NOLINTEND(misc-const-correctness)

#include "files/hdf5.hpp"

#include <H5Cpp.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <ranges>
#include <system_error>
#include <tuple>

#include "core/base/error.hpp"
#include "files/files.hpp"
#include "files/hdf5_calls.hpp"

// The library's setters are const, which would make every object here look as if it could be.
// NOLINTBEGIN(misc-const-correctness)
namespace quadrat::hdf5 {
namespace {

/// Smaller datasets gain less than compression's own bookkeeping costs.
constexpr hsize_t kCompressFromElements = 1024;
constexpr hsize_t kChunkElements = hsize_t{1} << 17;
constexpr std::size_t kCachedChunks = 521;
constexpr std::size_t kChunkCacheBytes = std::size_t{64} << 20;

herr_t keep_cause(hid_t stack, void* /*unused*/) {
  const auto keep_innermost = [](unsigned depth, const H5E_error2_t* entry, void*) -> herr_t {
    if (depth > 0 || entry->desc == nullptr) return 0;
    const std::string description = entry->desc;
    last_cause() = description.find("errno") == std::string::npos
                       ? description.substr(0, description.find(':'))
                       : std::generic_category().message(errno);
    return 0;
  };
  return H5Ewalk2(stack, H5E_WALK_UPWARD, keep_innermost, nullptr);
}

/// Holds for the calling thread.
void keep_causes() {
  H5Eset_auto2(H5E_DEFAULT, keep_cause, nullptr);
}

H5::FileAccPropList access_settings() {
  keep_causes();
  H5::FileAccPropList settings;
  settings.setLibverBounds(H5F_LIBVER_V18, H5F_LIBVER_V18);
  // Locks fail on some cluster file systems, and files that are renamed into place need none.
  H5Pset_file_locking(settings.getId(), false, true);
  // Without caches for raw data a full disk fails a write, where we can report it, not a
  // destructor.
  settings.setSieveBufSize(0);
  settings.setCache(0, 0, 0, 0);
  return settings;
}

const H5::PredType& type_of(const double* /*tag*/) {
  return H5::PredType::NATIVE_DOUBLE;
}
const H5::PredType& type_of(const Index* /*tag*/) {
  return H5::PredType::NATIVE_INT64;
}
const H5::PredType& type_of(const std::uint8_t* /*tag*/) {
  return H5::PredType::NATIVE_UINT8;
}

H5::StrType string_type() {
  H5::StrType type(H5::PredType::C_S1, H5T_VARIABLE);
  type.setCset(H5T_CSET_UTF8);
  return type;
}

/// By default each transfer of strings would first clear a buffer of a megabyte.
H5::DSetMemXferPropList small_transfer() {
  H5::DSetMemXferPropList transfer;
  transfer.setBuffer(4096, nullptr, nullptr);
  return transfer;
}

/// Attributes keep their order, and equal content gives equal bytes.
void keep_order_not_times(const H5::PropList& creation) {
  H5Pset_attr_creation_order(creation.getId(), H5P_CRT_ORDER_TRACKED);
  // So many fit in the object's own header: for so few, a heap and its trees only take time and
  // room.
  constexpr unsigned kMaxAttributes = 256;
  H5Pset_attr_phase_change(creation.getId(), kMaxAttributes, kMaxAttributes);
  H5Pset_obj_track_times(creation.getId(), false);
}

template <class Number>
Number read_number(const H5::Attribute& attribute) {
  Number value = 0;
  attribute.read(type_of(&value), &value);
  return value;
}

template <class Number>
void write_number(const H5::Group& group, const std::string& name, Number value) {
  group.createAttribute(name, type_of(&value), H5::DataSpace()).write(type_of(&value), &value);
}

H5::DSetCreatPropList layout_of(const std::vector<hsize_t>& shape, bool compress) {
  H5::DSetCreatPropList layout;
  keep_order_not_times(layout);
  if (!compress) return layout;
  std::vector<hsize_t> chunk = shape;
  hsize_t room = kChunkElements;
  for (hsize_t& extent : std::views::reverse(chunk)) {
    extent = std::min(extent, room);
    room /= extent;
  }
  layout.setChunk(static_cast<int>(chunk.size()), chunk.data());
  layout.setShuffle();
  layout.setDeflate(1);
  return layout;
}

/// A part of a dataset, as the library wants it described for the memory and for the file.
struct Part {
  /// The ranges are of its first dimensions. It has all of the others.
  Part(const H5::DataSet& stored, const std::vector<Range>& ranges)
      : shape(shape_of(stored)), in_file(stored.getSpace()) {
    if (shape.empty()) return;
    std::vector<hsize_t> start(shape.size());
    for (std::size_t i = 0; i < std::min(ranges.size(), shape.size()); ++i) {
      start[i] = ranges[i].begin;
      shape[i] = ranges[i].size();
    }
    const std::vector<hsize_t> count(shape.begin(), shape.end());
    in_file.selectHyperslab(H5S_SELECT_SET, count.data(), start.data());
    in_memory.setExtentSimple(static_cast<int>(count.size()), count.data());
  }

  std::vector<Index> shape;
  H5::DataSpace in_memory;
  H5::DataSpace in_file;
};

void require_numbers(const H5::DataSet& stored, const std::string& path, const std::string& name) {
  if (stored.getTypeClass() == H5T_INTEGER || stored.getTypeClass() == H5T_FLOAT) return;
  throw InputError("{}: {} does not hold numbers; name a numeric dataset", path, name);
}

}  // namespace

std::string& last_cause() {
  thread_local std::string cause;
  return cause;
}

std::vector<Index> shape_of(const H5::DataSet& stored) {
  const H5::DataSpace space = stored.getSpace();
  std::vector<hsize_t> shape(space.getSimpleExtentNdims());
  space.getSimpleExtentDims(shape.data());
  return {shape.begin(), shape.end()};
}

bool is_hdf5(const std::string& path) {
  if (!std::filesystem::is_regular_file(path)) return false;  // a pipe can be read only once
  constexpr std::string_view kSignature = "\x89HDF\r\n\x1a\n";
  std::string start(kSignature.size(), ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == kSignature;
}

Reader::Reader(std::string path) : path_(std::move(path)) {
  require_readable(path_);
  file_ = reading(path_, "it as HDF5", [&] {
    H5::FileAccPropList settings = access_settings();
    settings.setLibverBounds(H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST);
    // A compressed chunk that is read in parts is then unpacked once.
    settings.setCache(0, kCachedChunks, kChunkCacheBytes, 1);
    return std::make_unique<H5::H5File>(path_, H5F_ACC_RDONLY, H5::FileCreatPropList::DEFAULT,
                                        settings);
  });
}

Reader::~Reader() = default;

Record Reader::attributes(const std::string& group) const {
  return reading(path_, group, [&] {
    const H5::Group object = file_->openGroup(group);
    using Listed = std::multimap<H5O_msg_crt_idx_t, std::string>;
    const auto collect = [](hid_t, const char* name, const H5A_info_t* info, void* list) -> herr_t {
      static_cast<Listed*>(list)->emplace(info->corder, name);
      return 0;
    };
    Listed names;
    if (H5Aiterate2(object.getId(), H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collect, &names) < 0)
      throw H5::AttributeIException();

    Record record = Record::object();
    for (const std::string& name : std::views::values(names)) {
      const H5::Attribute attribute = object.openAttribute(name);
      if (attribute.getSpace().getSimpleExtentNpoints() != 1) continue;
      const H5T_class_t type = attribute.getTypeClass();
      if (type == H5T_INTEGER) record[name] = read_number<Index>(attribute);
      if (type == H5T_FLOAT) record[name] = read_number<double>(attribute);
      if (type == H5T_STRING) {
        std::string text;
        attribute.read(attribute.getStrType(), text);
        record[name] = text;
      }
    }
    return record;
  });
}

bool Reader::has(const std::string& name) const {
  return reading(path_, name, [&] { return file_->nameExists(name); });
}

std::vector<std::string> Reader::datasets(const std::string& group) const {
  return reading(path_, group, [&] {
    std::vector<std::string> links;
    const auto collect = [](hid_t, const char* name, const H5L_info_t* link, void* list) -> herr_t {
      if (link->type == H5L_TYPE_HARD) static_cast<decltype(links)*>(list)->emplace_back(name);
      return 0;
    };
    const H5::Group root = file_->openGroup(group);
    if (H5Lvisit(root.getId(), H5_INDEX_NAME, H5_ITER_INC, collect, &links) < 0) {
      throw H5::GroupIException();
    }
    std::erase_if(links,
                  [&](const auto& name) { return root.childObjType(name) != H5O_TYPE_DATASET; });
    return links;
  });
}

std::vector<Index> Reader::shape(const std::string& dataset) const {
  return reading(path_, dataset, [&] { return shape_of(file_->openDataSet(dataset)); });
}

Array Reader::array(const std::string& dataset, std::optional<Range> rows) const {
  return reading(path_, dataset, [&] {
    const H5::DataSet stored = file_->openDataSet(dataset);
    if (stored.getTypeClass() == H5T_STRING) return as_vector(strings(dataset));
    require_numbers(stored, path_, dataset);
    const Part part(stored, rows ? std::vector{*rows} : std::vector<Range>());
    Array array{std::vector<double>(), part.shape};
    if (stored.getTypeClass() == H5T_INTEGER) {
      const H5::IntType type = stored.getIntType();
      const bool is_signed = type.getSign() != H5T_SGN_NONE;
      if (is_signed) array.values = std::vector<Index>();
      if (!is_signed && type.getSize() == 1) array.values = std::vector<std::uint8_t>();
    }
    std::visit(
        [&]<class Element>(std::vector<Element>& values) {
          if constexpr (std::is_arithmetic_v<Element>) {
            values.resize(part.in_file.getSelectNpoints());
            if (values.empty()) return;
            stored.read(values.data(), type_of(values.data()), part.in_memory, part.in_file);
          }
        },
        array.values);
    return array;
  });
}

std::vector<std::string> Reader::strings(const std::string& dataset) const {
  return reading(path_, dataset, [&] {
    const H5::DataSet stored = file_->openDataSet(dataset);
    std::vector<char*> pointers(stored.getSpace().getSimpleExtentNpoints());
    if (!pointers.empty())
      stored.read(static_cast<void*>(pointers.data()), string_type(), H5::DataSpace::ALL,
                  H5::DataSpace::ALL, small_transfer());
    std::vector<std::string> strings;
    for (char* pointer : pointers) {
      strings.emplace_back(pointer == nullptr ? "" : pointer);
      H5free_memory(pointer);
    }
    return strings;
  });
}

void Writer::attributes(const std::string& group, const Record& record) {
  if (group != "/") {
    const H5::PropList creation(H5P_GROUP_CREATE);
    keep_order_not_times(creation);
    const hid_t id =
        H5Gcreate2(file_->getId(), group.c_str(), H5P_DEFAULT, creation.getId(), H5P_DEFAULT);
    if (id < 0 || H5Gclose(id) < 0) throw H5::GroupIException();
  }
  const H5::Group object = file_->openGroup(group);
  for (const auto& [name, value] : record.items()) {
    if (value.is_number_integer()) {
      write_number(object, name, value.get<Index>());
    } else if (value.is_number()) {
      write_number(object, name, value.get<double>());
    } else {
      object.createAttribute(name, string_type(), H5::DataSpace())
          .write(string_type(), value.get<std::string>());
    }
  }
}

void Writer::array(const std::string& dataset, const Array& array) {
  const std::vector<hsize_t> shape(array.shape.begin(), array.shape.end());
  const H5::DataSpace space(static_cast<int>(shape.size()), shape.data());
  std::visit(
      [&]<class Element>(const std::vector<Element>& values) {
        if constexpr (std::is_arithmetic_v<Element>) {
          // Counts and bits shrink many times over; measured values hardly at all.
          const bool compress =
              std::is_integral_v<Element> && values.size() >= kCompressFromElements;
          const H5::PredType& type = type_of(values.data());
          const H5::DataSet stored =
              file_->createDataSet(dataset, type, space, layout_of(shape, compress));
          if (!values.empty()) stored.write(values.data(), type);
        } else {
          strings(dataset, values);
        }
      },
      array.values);
}

void Writer::array(const std::string& dataset, const StreamedMatrix& matrix) {
  const std::vector<hsize_t> shape{static_cast<hsize_t>(matrix.rows),
                                   static_cast<hsize_t>(matrix.columns)};
  const H5::DataSet stored =
      file_->createDataSet(dataset, H5::PredType::NATIVE_DOUBLE, H5::DataSpace(2, shape.data()),
                           layout_of(shape, false));
  Range rows;
  matrix.write_to([&](std::span<const double> values) {
    rows = {rows.end, rows.end + std::ssize(values) / matrix.columns};
    const Part part(stored, {rows});
    stored.write(values.data(), type_of(values.data()), part.in_memory, part.in_file);
  });
}

void Writer::strings(const std::string& dataset, const std::vector<std::string>& strings) {
  std::vector<const char*> pointers(strings.size());
  std::ranges::transform(strings, pointers.begin(), [](const auto& text) { return text.c_str(); });
  const hsize_t size = strings.size();
  const H5::DataSet stored = file_->createDataSet(dataset, string_type(), H5::DataSpace(1, &size),
                                                  layout_of({size}, false));
  if (size > 0)
    stored.write(static_cast<const void*>(pointers.data()), string_type(), H5::DataSpace::ALL,
                 H5::DataSpace::ALL, small_transfer());
}

void write_file(const std::string& path, const std::function<void(Writer&)>& fill) {
  write_atomically(path, [&](const std::string& temporary) {
    std::unique_ptr<H5::H5File> file;
    try {
      const H5::FileCreatPropList creation;
      keep_order_not_times(creation);
      file = std::make_unique<H5::H5File>(temporary, H5F_ACC_TRUNC, creation, access_settings());
      Writer writer(*file);
      fill(writer);
      file->flush(H5F_SCOPE_LOCAL);
      file->close();
    } catch (const H5::Exception&) {
      std::ignore = file.release();  // closing it would only fail again, and print so
      throw Error("{}: writing failed ({}); check the disk's free space", path, last_cause());
    }
  });
}

}  // namespace quadrat::hdf5
// NOLINTEND(misc-const-correctness)

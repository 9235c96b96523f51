#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/array.hpp"
#include "core/base/noncopyable.hpp"
#include "core/base/record.hpp"
#include "files/stored_array.hpp"

namespace H5 {
class H5File;
}

/// The only door to the HDF5 library. Its failures come out as errors that name the file and
/// the cause. A record of numbers and strings is stored as the attributes of a group.
namespace quadrat::hdf5 {

bool is_hdf5(const std::string& path);

/// A dataset of any program's, left in its file.
struct Dataset {
  StoredArray array;
  /// The type is named as in NumPy, without the byte order, such as "i2".
  std::string type;
  std::map<std::string, std::vector<double>> numbers;
  std::map<std::string, std::string> texts;
  /// NetCDF names a dataset with the coordinates of each dimension.
  std::vector<std::string> scales;
};

class Reader : Noncopyable {
 public:
  explicit Reader(std::string path);
  ~Reader();

  /// Leaves out attributes that are no single number or string.
  [[nodiscard]] Record attributes(const std::string& group) const;
  /// Returns whether there is a group or dataset of that name. Its parent must exist.
  [[nodiscard]] bool has(const std::string& name) const;
  /// The paths of the datasets in a group and below it.
  [[nodiscard]] std::vector<std::string> datasets(const std::string& group = "/") const;
  [[nodiscard]] std::vector<Index> shape(const std::string& dataset) const;
  /// Any numeric dataset, or some of its rows, in the element type of Array that holds its values.
  /// Text comes whole.
  [[nodiscard]] Array array(const std::string& dataset, std::optional<Range> rows = {}) const;
  /// Opens a dataset of numbers, booleans or records, which may outlive this reader. Returns
  /// nothing if the name leads to no dataset.
  [[nodiscard]] std::optional<Dataset> dataset(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> strings(const std::string& dataset) const;

 private:
  std::string path_;
  std::unique_ptr<H5::H5File> file_;
};

class Writer {
 public:
  explicit Writer(H5::H5File& file) : file_(&file) {}

  /// Creates the group, whose parent must exist.
  void attributes(const std::string& group, const Record& record);
  void array(const std::string& dataset, const Array& array);
  void array(const std::string& dataset, const StreamedMatrix& matrix);
  void strings(const std::string& dataset, const std::vector<std::string>& strings);

 private:
  H5::H5File* file_;
};

/// Writes a whole file or none.
void write_file(const std::string& path, const std::function<void(Writer&)>& fill);

}  // namespace quadrat::hdf5

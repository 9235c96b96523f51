#include "input/arrays.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "input/text/dates.hpp"

namespace quadrat {
namespace {

std::string text_of(const hdf5::Dataset& dataset, const std::string& name) {
  return dataset.texts.contains(name) ? dataset.texts.at(name) : "";
}

StoredArray matlab_matrix(const hdf5::Dataset& dataset) {
  const std::string kind = text_of(dataset, "MATLAB_class");
  if (dataset.numbers.contains("MATLAB_empty"))
    throw InputError("is an empty array; name another variable");
  const bool is_numeric = kind == "double" || kind == "single" || kind == "logical" ||
                          kind.starts_with("int") || kind.starts_with("uint");
  if (!is_numeric || dataset.numbers.contains("MATLAB_object_decode") ||
      !dataset.array.names.empty()) {
    throw InputError(
        "is {} in MATLAB, not an array of real numbers; name another variable",
        is_numeric ? "complex" : "of class " + excerpt(kind) + (kind == "char" ? " (text)" : ""));
  }
  return transposed(dataset.array);
}

/// Section 2.5.1 and chapter 8 of the CF conventions define these attributes.
struct Unpacking {
  explicit Unpacking(const hdf5::Dataset& dataset) {
    const auto given = [&](const char* name) {
      return dataset.numbers.contains(name) ? dataset.numbers.at(name) : std::vector<double>();
    };
    if (lower_case(text_of(dataset, "_Unsigned")) == "true" && dataset.type.starts_with('i'))
      wrap = std::ldexp(1.0, 8 * (dataset.type[1] - '0'));
    // NetCDF fills what was never written with these. Bytes have too few values to spare one.
    constexpr std::array<std::pair<std::string_view, double>, 8> kDefaultFills{
        {{"i2", -32767},
         {"u2", 65535},
         {"i4", -2147483647},
         {"u4", 4294967295},
         {"i8", -0x1p63},
         {"u8", 0x1p64},
         {"f4", 9.969209968386869e36},
         {"f8", 9.969209968386869e36}}};
    missing = given("_FillValue");
    const bool has_default_fill =
        missing.empty() && (!dataset.scales.empty() || dataset.numbers.contains("_Netcdf4Dimid"));
    for (const auto& [type, fill] : kDefaultFills) {
      if (has_default_fill && type == dataset.type) missing.push_back(fill);
    }
    for (const double value : given("missing_value")) {
      const bool is_rounded =
          dataset.type == "f4" && std::abs(value) <= std::numeric_limits<float>::max();
      missing.push_back(is_rounded ? static_cast<float>(value) : value);
    }
    for (const double value : given("valid_min")) least = as_unsigned(value);
    for (const double value : given("valid_max")) most = as_unsigned(value);
    if (const std::vector<double> range = given("valid_range"); range.size() == 2)
      std::tie(least, most) = std::pair(as_unsigned(range[0]), as_unsigned(range[1]));
    for (const double value : given("scale_factor")) scale = value;
    for (const double value : given("add_offset")) offset = value;
  }

  [[nodiscard]] double as_unsigned(double stored) const {
    return stored < 0 ? stored + wrap : stored;
  }

  double operator()(double stored) const {
    const double value = as_unsigned(stored);
    const bool is_absent = value < least || value > most || std::ranges::count(missing, stored) > 0;
    return is_absent ? kMissingValue : value * scale + offset;
  }

  std::vector<double> missing;
  double wrap = 0;
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
  double scale = 1;
  double offset = -0.0;
};

}  // namespace

StoredArray with_conventions(const hdf5::Dataset& dataset) {
  if (dataset.texts.contains("MATLAB_class")) return matlab_matrix(dataset);
  StoredArray array = dataset.array;
  if (dataset.numbers.empty() && dataset.scales.empty()) return array;
  array.read = [read = dataset.array.read, unpack = Unpacking(dataset)](Range rows, Range columns,
                                                                        std::span<double> values) {
    read(rows, columns, values);
    std::ranges::transform(values, values.begin(), std::cref(unpack));
  };
  return array;
}

Times coordinate_times(const hdf5::Reader& file, const hdf5::Dataset& dataset, Range rows) {
  const std::optional<hdf5::Dataset> scale =
      dataset.scales.empty() ? std::nullopt : file.dataset(dataset.scales[0]);
  if (!scale || scale->array.shape != std::vector{dataset.array.shape[0]} ||
      scale->array.shape[0] < rows.end)
    return {};
  constexpr std::string_view kSince = " since ";
  const std::string units = text_of(*scale, "units");
  const std::size_t since = units.find(kSince);
  if (since == kNotFound) return {};
  Times times{std::vector<double>(rows.size())};
  with_conventions(*scale).read(rows, {0, 1}, times.values);

  constexpr std::array<std::pair<std::string_view, double>, 4> kSeconds{
      {{"sec", 1}, {"min", 60}, {"hou", 3600}, {"day", kSecondsPerDay}}};
  const std::string name = lower_case(units.substr(0, 3));
  const auto* unit = std::ranges::find(kSeconds, name, &decltype(kSeconds)::value_type::first);
  const std::optional<double> start =
      TimeCells::universal_time_of(units.substr(since + kSince.size()));
  const std::string calendar = lower_case(text_of(*scale, "calendar"));
  // The times of a model's calendar, such as one of 360 days, stay plain numbers.
  const bool is_gregorian =
      calendar.empty() || calendar == "standard" || calendar.ends_with("gregorian");
  if (unit == kSeconds.end() || !start || !is_gregorian) return times;
  for (double& time : times.values) time = *start + std::round(time * unit->second * 1e3) / 1e3;
  times.unit = TimeUnit::date_and_time;
  return times;
}

}  // namespace quadrat

#include "input/decoding.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <string>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/noncopyable.hpp"

namespace quadrat {
namespace {

class Inflater : Noncopyable {
 public:
  explicit Inflater(ByteStream bytes) : bytes_(std::move(bytes)) {
    constexpr int kWithGzipHeader = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kWithGzipHeader) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() { inflateEnd(&stream_); }

  std::string_view next() {
    stream_.next_out = reinterpret_cast<Bytef*>(block_.data());
    stream_.avail_out = static_cast<uInt>(block_.size());
    while (stream_.avail_out > 0 && (has_input() || !is_between_members_)) {
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END)
        throw InputError("is a damaged or truncated gzip file; copy it again");
      is_between_members_ = status == Z_STREAM_END;
      if (is_between_members_) inflateReset(&stream_);
    }
    return std::string_view(block_).substr(0, block_.size() - stream_.avail_out);
  }

 private:
  bool has_input() {
    if (stream_.avail_in > 0) return true;
    const std::string_view more = bytes_();
    stream_.next_in = reinterpret_cast<const Bytef*>(std::to_address(more.begin()));
    stream_.avail_in = static_cast<uInt>(more.size());
    return !more.empty();
  }

  ByteStream bytes_;
  z_stream stream_{};
  std::string block_ = std::string(kStreamBlockBytes, ' ');
  bool is_between_members_ = false;
};

struct Container {
  std::string_view signature;
  std::string_view name;
  std::string_view advice;
  /// The converter knows it by this name, if it reads such a file.
  std::string_view format;
};

constexpr std::string_view kUnpack = "unpack it, or pipe it in and give - for the file";
constexpr std::string_view kByName = "give the plain file by its name";
constexpr std::array kOthers{
    Container{"\x1f\x8b", "compressed twice", kUnpack},
    Container{"BZh91AY", "compressed with bzip2", kUnpack},
    Container{"\xfd\x37zXZ", "compressed with xz", kUnpack},
    Container{"\x28\xb5\x2f\xfd", "compressed with zstd", kUnpack},
    Container{"PK\x03\x04", "a zip archive, such as .xlsx or .npz", kByName, "zip"},
    Container{"\xd0\xcf\x11\xe0", "an Excel workbook", kByName, "workbook"},
    Container{"PAR1\x15", "a Parquet file", kByName, "parquet"},
    Container{"CDF\x01", "a NetCDF-3 file", kByName, "netcdf"},
    Container{"CDF\x02", "a NetCDF-3 file", kByName, "netcdf"},
    Container{"CDF\x05", "a NetCDF file of the format CDF-5",
              "convert it with 'nccopy -k nc4', and give FILE:/VARIABLE"},
    Container{"MATLAB 5.0 MAT", "a MATLAB file", kByName, "matlab"},
    Container{"\377BIOSEMI", "a BDF file", kByName, "bdf"},
    Container{"MATLAB 7.3 MAT", "a MATLAB file", "name a variable in it, as FILE:/VARIABLE"},
    Container{"\x89HDF\r\n", "HDF5 in a pipe or under gzip", kByName}};

/// Its signature could begin a text, so the points in its date and its time must be there too.
bool is_edf(std::string_view first) {
  return first.size() >= 256 && first.starts_with("0       ") && first.find('\n') > 184 &&
         first[170] == '.' && first[173] == '.' && first[178] == '.' && first[181] == '.';
}

/// MATLAB 4, in which PhysioNet gives many records, has no signature. It begins with a type, two
/// sizes, a flag and the length of a name, in 32 bits each.
bool is_matlab_4(std::string_view first) {
  constexpr std::size_t kHeaderBytes = 20;
  std::array<std::uint32_t, kHeaderBytes / 4> header{};
  if (first.size() < kHeaderBytes) return false;
  std::memcpy(header.data(), first.data(), kHeaderBytes);
  const std::size_t name_end = first.find('\0', kHeaderBytes);
  return header[0] < 60 && header[0] % 10 <= 2 && header[3] <= 1 && header[4] > 1 &&
         name_end == kHeaderBytes + header[4] - 1;
}

}  // namespace

bool is_gzip(std::string_view first_bytes) {
  return first_bytes.starts_with(kOthers[0].signature);
}

ByteStream gunzipped(ByteStream bytes) {
  return [inflater = std::make_shared<Inflater>(std::move(bytes))] { return inflater->next(); };
}

std::string_view format_to_convert(std::string_view first_bytes) {
  for (const Container& other : kOthers) {
    if (first_bytes.starts_with(other.signature)) return other.format;
  }
  if (is_matlab_4(first_bytes)) return "matlab";
  return is_edf(first_bytes) ? "edf" : "";
}

void refuse_other_container(std::string_view first_bytes) {
  if (is_matlab_4(first_bytes)) throw InputError("is a MATLAB file; {}", kByName);
  if (is_edf(first_bytes)) throw InputError("is an EDF file; {}", kByName);
  for (const Container& other : kOthers) {
    if (first_bytes.starts_with(other.signature))
      throw InputError("is {}; {}", other.name, other.advice);
  }
}

}  // namespace quadrat

#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace quadrat {

/// Each call gives the next bytes, which stay valid until the call after it, and none at the end.
using ByteStream = std::function<std::string_view()>;

inline constexpr std::size_t kStreamBlockBytes = std::size_t{1} << 16;
inline constexpr std::string_view kStandardInput = "/dev/stdin";

ByteStream open_stream(const std::string& path);
/// The next bytes, which the stream will give again.
std::string_view peek(ByteStream& bytes);
std::string read_file(const std::string& path);

/// Why the last system call failed.
std::string system_cause();

/// Each throws an InputError that gives the reason. They let a tool fail before its work, not
/// after.
void require_readable(const std::string& path);
void require_writable(const std::string& path);

/// Gives `use` an unused name in the folder of `path`, and removes that file whatever happens.
void with_temporary_file(const std::string& path,
                         const std::function<void(const std::string& temporary)>& use);

/// Has `write` make the file under a temporary name, then renames it: whatever happens,
/// `path` holds its old content or the whole new one.
void write_atomically(const std::string& path,
                      const std::function<void(const std::string& temporary)>& write);

void write_text_file(const std::string& path, std::string_view text);
void write_text_file(const std::string& path, const std::function<void(std::ostream&)>& print);

}  // namespace quadrat

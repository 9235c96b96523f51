#include "io/encoding.hpp"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <string_view>
#include <utility>

#include "base/error.hpp"

namespace quadrat {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

/// Without a mark, UTF-16 shows by the zero byte beside each ASCII character.
const char* utf16_variant(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  if (bytes.size() < 4) return nullptr;
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return "UTF-16LE";
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return "UTF-16BE";
  return nullptr;
}

/// Takes from `bytes` all but an unfinished character at their end.
std::string to_utf8(std::string& bytes, const char* encoding, bool are_the_last) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError("is {}, which this system cannot convert; save it as UTF-8", encoding);
  }
  std::string text(bytes.size() / 2 * 3, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  const bool is_invalid = unread > 0 && (are_the_last || errno == EILSEQ);
  iconv_close(converter);
  if (is_invalid) throw InputError("is no valid {} text; save it as UTF-8", encoding);
  bytes.erase(0, bytes.size() - unread);
  text.resize(text.size() - room);
  return text;
}

class Decoder {
 public:
  explicit Decoder(ByteStream bytes) : bytes_(std::move(bytes)) {
    while (undecoded_.size() < 4 && !has_ended_) read_block();
    encoding_ = utf16_variant(undecoded_);
    decode();
    if (text_.starts_with(kUtf8Mark)) text_.erase(0, kUtf8Mark.size());
  }

  std::string_view operator()() {
    if (std::exchange(is_given_, true)) text_.clear();
    while (text_.empty() && !has_ended_) {
      read_block();
      decode();
    }
    return text_;
  }

 private:
  void read_block() {
    const std::string_view block = bytes_();
    undecoded_ += block;
    has_ended_ = block.empty();
  }

  void decode() {
    text_ = encoding_ != nullptr ? to_utf8(undecoded_, encoding_, has_ended_)
                                 : std::exchange(undecoded_, {});
    if (text_.find('\0') != std::string::npos) {
      throw InputError("is not text, .npy or HDF5; save the values in one of these forms");
    }
    if (returns_ > 0 || text_.find('\r') != std::string::npos) unify_line_ends();
  }

  /// Returns before a newline belong to it. Any other ends a line of its own.
  void unify_line_ends() {
    std::string unified;
    for (const char c : text_) {
      if (c == '\r') {
        ++returns_;
        continue;
      }
      if (c != '\n' && returns_ > 0) unified.append(returns_, '\n');
      returns_ = 0;
      unified += c;
    }
    text_ = std::move(unified);
  }

  ByteStream bytes_;
  const char* encoding_ = nullptr;
  std::string undecoded_;
  std::string text_;
  std::size_t returns_ = 0;
  bool has_ended_ = false;
  bool is_given_ = false;
};

}  // namespace

ByteStream decoded_text(ByteStream bytes) {
  return Decoder(std::move(bytes));
}

}  // namespace quadrat

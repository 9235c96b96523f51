#include "io/encoding.hpp"

#include <iconv.h>

#include <algorithm>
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
  std::string text(bytes.size() * 3, '\0');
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
  explicit Decoder(ByteStream bytes) : bytes_(std::move(bytes)) {}

  std::string_view operator()() {
    std::string_view text;
    while (text.empty() && !has_ended_)
      text = std::exchange(has_begun_, true) ? decode(read_block()) : begin();
    return text;
  }

 private:
  std::string_view read_block() {
    const std::string_view block = bytes_();
    has_ended_ = block.empty();
    return block;
  }

  std::string_view begin() {
    while (top_.size() < 4 && !has_ended_) top_ += read_block();
    encoding_ = utf16_variant(top_);
    const std::string_view text = decode(top_);
    return text.substr(text.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
  }

  /// Copies nothing that needs no change.
  std::string_view decode(std::string_view text) {
    if (encoding_ != nullptr) {
      undecoded_ += text;
      text = converted_ = to_utf8(undecoded_, encoding_, has_ended_);
    }
    if (text.find('\0') != std::string_view::npos) {
      throw InputError("is not text, .npy or HDF5; save the values in one of these forms");
    }
    return returns_ > 0 || text.find('\r') != std::string_view::npos ? unify_line_ends(text) : text;
  }

  /// Returns before a newline belong to it. Any other ends a line of its own.
  std::string_view unify_line_ends(std::string_view text) {
    unified_.resize(returns_ + text.size());
    auto out = unified_.begin();
    while (!text.empty()) {
      const std::string_view run = text.substr(0, text.find('\r'));
      if (!run.empty()) {
        if (run.front() != '\n') out = std::fill_n(out, returns_, '\n');
        out = std::ranges::copy(run, out).out;
        returns_ = 0;
      }
      if (run.size() == text.size()) break;
      ++returns_;
      text.remove_prefix(run.size() + 1);
    }
    return {unified_.begin(), out};
  }

  ByteStream bytes_;
  const char* encoding_ = nullptr;
  std::string top_;
  std::string undecoded_;
  std::string converted_;
  std::string unified_;
  std::size_t returns_ = 0;
  bool has_begun_ = false;
  bool has_ended_ = false;
};

}  // namespace

ByteStream decoded_text(ByteStream bytes) {
  return Decoder(std::move(bytes));
}

std::string as_utf8(std::string_view name) {
  std::string bytes(name);
  if (std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; })) return bytes;
  for (const char* encoding : {"UTF-8", "WINDOWS-1252"}) {
    try {
      return to_utf8(bytes, encoding, true);
    } catch (const InputError&) {
      continue;
    }
  }
  return bytes;
}

}  // namespace quadrat

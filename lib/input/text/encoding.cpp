#include "input/decoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace quadrat {
namespace {

class Decoder {
 public:
  Decoder(ByteStream bytes, const std::string& encoding)
      : bytes_(std::move(bytes)), encoding_(encoding.empty() ? "UTF-8" : encoding) {
    iconv_t opened = iconv_open("UTF-8", encoding_.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1)
      throw InputError("the encoding {} is unknown; 'iconv -l' lists the names",
                       excerpt(encoding_));
    converter_.reset(opened, iconv_close);
  }

  std::string_view operator()() {
    for (std::string_view block = bytes_(); !block.empty(); block = bytes_()) {
      std::string_view text = convert(block);
      if (text.find('\0') != kNotFound) refuse();
      if (text.empty()) continue;
      if (!std::exchange(has_begun_, true) && text.starts_with("\ufeff")) text.remove_prefix(3);
      if (returns_ > 0 || text.find('\r') != kNotFound) text = unify_line_ends(text);
      if (!text.empty()) return text;
    }
    if (!unfinished_.empty()) refuse();
    return {};
  }

 private:
  [[noreturn]] void refuse() const {
    throw InputError(
        "is not text in {}, .npy or HDF5; if it is text, give its --encoding, such as windows-1252 "
        "or utf-16",
        encoding_);
  }

  std::string_view convert(std::string_view block) {
    // ASCII is UTF-8 already, and converting it would take longer than parsing it.
    const auto bits = std::reduce(block.begin(), block.end(), '\0', std::bit_or());
    if (encoding_ == "UTF-8" && unfinished_.empty() && (bits & 0x80) == 0) return block;
    unfinished_ += block;
    converted_.resize(4 * unfinished_.size());
    char* from = unfinished_.data();
    char* to = converted_.data();
    std::size_t unread = unfinished_.size();
    std::size_t room = converted_.size();
    iconv(converter_.get(), &from, &unread, &to, &room);
    if (unread > 0 && errno != EINVAL) refuse();
    unfinished_.erase(0, unfinished_.size() - unread);
    return {converted_.data(), to};
  }

  /// Returns before a newline belong to it. Any other ends a line of its own.
  std::string_view unify_line_ends(std::string_view text) {
    unified_.clear();
    for (std::size_t begin = 0, end = 0; end < text.size(); begin = end + 1) {
      end = std::min(text.find('\r', begin), text.size());
      if (end > begin && text[begin] != '\n') unified_.append(returns_, '\n');
      unified_ += text.substr(begin, end - begin);
      returns_ = (end > begin ? 0 : returns_) + (end < text.size() ? 1 : 0);
    }
    return unified_;
  }

  ByteStream bytes_;
  std::string encoding_;
  std::shared_ptr<void> converter_;
  std::string unfinished_;
  std::string converted_;
  std::string unified_;
  std::size_t returns_ = 0;
  bool has_begun_ = false;
};

}  // namespace

ByteStream decoded_text(ByteStream bytes, const std::string& encoding) {
  return Decoder(std::move(bytes), encoding);
}

}  // namespace quadrat

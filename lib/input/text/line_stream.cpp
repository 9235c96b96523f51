#include "input/text/line_stream.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace quadrat {
namespace {

/// The last separator outside quotes, unless it is only padding.
std::size_t last_separator(std::string_view text, Separator separator) {
  const char mark = static_cast<char>(separator);
  std::size_t last = kNotFound;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') is_quoted = !is_quoted;
    const bool separates = text[i] == mark || (separator == Separator::space && text[i] == '\t');
    if (separates && !is_quoted) last = i;
  }
  const bool only_pads = separator == Separator::space && trim(text.substr(0, last)).empty();
  return only_pads ? kNotFound : last;
}

}  // namespace

void require_short(const Line& line) {
  if (line.text.size() <= kMaxLine) return;
  throw InputError("line {}: is longer than {} MiB; check the line ends, or save the table as .npy",
                   line.number, kMaxLine >> 20);
}

std::string_view LineStream::peek(std::size_t size) {
  while (buffer_.size() - taken_ < size) {
    buffer_.erase(0, std::exchange(taken_, 0));
    const std::string_view more = text_();
    if (more.empty()) break;
    buffer_ += more;
  }
  return std::string_view(buffer_).substr(taken_);
}

std::optional<Line> LineStream::next() {
  for (std::size_t searched = 0;;) {
    const std::string_view rest = peek(searched + 1);
    if (rest.empty()) return std::nullopt;
    const std::size_t end = rest.find('\n', searched);
    require_short({rest.substr(0, end), number_});
    if (end != kNotFound || rest.size() == searched) return take(std::min(end, rest.size()), true);
    searched = rest.size();
  }
}

std::pair<Line, bool> LineStream::next_cells(Separator separator) {
  for (std::size_t size = std::size_t{1} << 16;; size *= 2) {
    const std::string_view rest = peek(size).substr(0, size);
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    if (end < size) return {take(end, true), true};
    if (const std::size_t cut = last_separator(rest, separator); cut != kNotFound)
      return {take(cut, false), false};
    require_short({rest, number_});
  }
}

Line LineStream::take(std::size_t size, bool ends_line) {
  const Line line{std::string_view(buffer_).substr(taken_, size), number_};
  taken_ = std::min(taken_ + size + 1, buffer_.size());
  if (ends_line) ++number_;
  return line;
}

}  // namespace quadrat

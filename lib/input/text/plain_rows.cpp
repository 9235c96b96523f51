#include "input/text/plain_rows.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/threads.hpp"

namespace quadrat {
namespace {

/// Returns where the number ends, or null if there is none.
const char* read_number(const char* at, const char* end, char mark, double& value) {
  const auto [stop, error] = fast_float::from_chars_advanced(
      at, end, value, fast_float::parse_options(fast_float::chars_format::general, mark));
  return error == std::errc() && std::isfinite(value) ? stop : nullptr;
}

}  // namespace

PlainRows::PlainRows(Separator separator, Index width, ChosenColumns chosen)
    : separator_(static_cast<char>(separator)),
      tab_(separator == Separator::tab ? ' ' : '\t'),
      is_chosen_(width),
      chosen_(std::move(chosen)),
      // More than eight threads would only wait for the one that reads and stores.
      pieces_(2 * Index{std::min(default_threads(), 8)}) {
  for (const Index column : chosen_.values) is_chosen_[column] = 1;
}

const char* PlainRows::pass_padding(const char* at) const {
  while (*at == ' ' || *at == tab_) ++at;
  return at;
}

const char* PlainRows::pass_cell(const char* at) const {
  if (*at == '"') {
    for (++at; *at != '"'; ++at) {
      if (*at == '\n') return nullptr;
    }
    if (at[1] == '"') return nullptr;
  }
  const char other = separator_ == ' ' ? '\t' : separator_;
  while (*at != separator_ && *at != other && *at != '\n') ++at;
  return at;
}

const char* PlainRows::read_row(const char* at, const char* end, char mark, double* cells,
                                std::string_view& time) const {
  at = pass_padding(at);
  if (*at == '#' || *at == '%') return nullptr;
  for (Index column = 0, last = std::ssize(is_chosen_) - 1;; ++column) {
    const char* const stop =
        is_chosen_[column] != 0 ? read_number(at, end, mark, cells[column]) : pass_cell(at);
    if (stop == nullptr) return nullptr;
    if (column < chosen_.time.end) time = {column <= chosen_.time.begin ? at : time.begin(), stop};
    at = pass_padding(stop);
    if (column == last) break;
    if (separator_ == ' ') {
      if (at == stop || *at == '\n') return nullptr;
    } else {
      if (*at != separator_) return nullptr;
      at = pass_padding(at + 1);
    }
  }
  return *at == '\n' ? at + 1 : nullptr;
}

[[gnu::flatten]] void PlainRows::parse(Piece& piece, char mark, Index most_rows) const {
  const char* const begin = std::to_address(piece.text.begin());
  const char* at = begin;
  std::vector<double> cells(is_chosen_.size());
  std::string_view time;
  piece.values.clear();
  piece.times.clear();
  for (piece.rows = 0; at != piece.text.end() && piece.rows < most_rows; ++piece.rows) {
    const char* const next = read_row(at, piece.text.end(), mark, cells.data(), time);
    if (next == nullptr) break;
    for (const Index column : chosen_.values) piece.values.push_back(cells[column]);
    if (!chosen_.time.empty()) piece.times.push_back(time);
    at = next;
  }
  piece.bytes = at - begin;
}

void PlainRows::read(LineStream& reader, std::optional<DecimalMark> mark, Index most_rows,
                     const std::function<void(const Piece&)>& take) {
  constexpr Index kPieceBytes = 1 << 16;
  // No text has a zero byte.
  const char in_numbers =
      mark && static_cast<char>(*mark) != separator_ ? static_cast<char>(*mark) : '\0';
  // Threads join in after a whole piece was plain, since else their work would be thrown away. A
  // row has a byte at least, so their pieces cannot reach beyond the wanted rows.
  for (Index count = 1;;
       count = std::clamp<Index>(most_rows / kPieceBytes, 1, std::ssize(pieces_))) {
    const std::string_view text = reader.peek(count * kPieceBytes);
    for (Index i = 0, begin = 0; i < count; begin += std::ssize(pieces_[i++].text))
      pieces_[i].text =
          text.substr(begin, text.substr(0, (i + 1) * kPieceBytes).rfind('\n') + 1 - begin);
    for_each_item(count, static_cast<int>(pieces_.size() / 2), [&](int, Index number) {
      // It moves to the thread's own stack, since the pieces share cache lines.
      Piece piece = std::move(pieces_[number]);
      parse(piece, in_numbers, most_rows);
      pieces_[number] = std::move(piece);
    });
    for (const Piece& piece : std::span(pieces_).first(count)) {
      take(piece);
      reader.pass(piece.rows, piece.bytes);
      most_rows -= piece.rows;
      if (piece.text.empty() || piece.bytes < piece.text.size()) return;
    }
  }
}

}  // namespace quadrat

#include "input/text/cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"

namespace quadrat {
namespace {

constexpr Cell kMissing{Cell::Kind::missing, Cell::Mark::none, kMissingValue};

std::string_view unquote(std::string_view cell) {
  if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return cell;
  return trim(cell.substr(1, cell.size() - 2));
}

/// Returns whether `whole` is an integer with `mark` between its thousands, as in -12,345,678.
bool is_grouped(std::string_view whole, char mark) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const bool is_digit = whole[i] >= '0' && whole[i] <= '9';
    if ((whole.size() - i) % 4 == 0 ? whole[i] != mark : !is_digit) return false;
  }
  return true;
}

std::optional<double> parse_with_mark(std::string_view text, DecimalMark decimal) {
  const char mark = static_cast<char>(decimal);
  const char grouping = decimal == DecimalMark::point ? ',' : '.';
  const std::string_view whole = text.substr(0, text.find(mark));
  std::string plain(whole);
  if (is_grouped(whole, grouping)) std::erase(plain, grouping);
  plain += text.substr(whole.size());
  if (plain.find(grouping) != kNotFound) return std::nullopt;
  std::ranges::replace(plain, mark, '.');
  return parse_real(plain);
}

/// Some countries group thousands with a space or an apostrophe.
std::optional<std::string> without_spaces_between_thousands(std::string_view text) {
  for (const std::string_view grouping : {" ", "\u00a0", "\u202f", "'", "\u2019"}) {
    std::string plain(text);
    for (auto at = plain.find(grouping); at != kNotFound; at = plain.find(grouping, at))
      plain.replace(at, grouping.size(), "_");
    if (plain == text || !is_grouped(plain.substr(0, plain.find_first_of(".,")), '_')) continue;
    std::erase(plain, '_');
    return plain;
  }
  return std::nullopt;
}

Cell number_cell(double value, Cell::Mark mark) {
  return std::isfinite(value) ? Cell{Cell::Kind::number, mark, value} : kMissing;
}

Cell word_cell(const std::string& word, std::span<const std::string> markers, bool reads_booleans) {
  const bool is_marker = std::ranges::count(markers, word, lower_case) > 0;
  if (is_marker || word.empty() || word == "na" || word == "n/a" || word == "#n/a" || word == "*")
    return kMissing;
  if (!reads_booleans || (word != "true" && word != "false")) return {};
  return number_cell(word == "true" ? 1 : 0, Cell::Mark::none);
}

}  // namespace

bool Line::is_blank() const {
  return trim(text).empty();
}

bool Line::is_comment() const {
  // A spreadsheet's #N/A or #DIV/0! stands where a value should, and must not vanish as a comment.
  constexpr std::array kErrorCodes{"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                   "#NUM!", "#NAME?",  "#NULL!"};
  const std::string_view content = trim(text);
  // Programs from the days of DOS end a file with Ctrl-Z.
  if (content.starts_with('%') || content == "\x1a") return true;
  return content.starts_with('#') && std::ranges::none_of(kErrorCodes, [&](const char* code) {
           return content.starts_with(code);
         });
}

std::size_t cell_end(std::string_view rest, std::string_view separators) {
  std::size_t from = 0;
  if (const std::size_t first = rest.find_first_not_of(' ');
      first != kNotFound && rest[first] == '"') {
    std::size_t quote = rest.find('"', first + 1);
    while (quote != kNotFound && rest.substr(quote).starts_with("\"\""))
      quote = rest.find('"', quote + 2);
    if (quote != kNotFound) from = quote;
  }
  return std::min(rest.find_first_of(separators, from), rest.size());
}

std::string unescaped(std::string_view cell) {
  std::string text(cell);
  for (std::size_t at = text.find("\"\""); at != kNotFound; at = text.find("\"\"", at + 1))
    text.erase(at, 1);
  return text;
}

void split_cells(std::string_view line, Separator separator, std::vector<std::string_view>& cells) {
  cells.clear();
  const std::string separators =
      separator == Separator::space ? " \t" : std::string{static_cast<char>(separator)};
  while (true) {
    if (separator == Separator::space) line = trim(line);
    const std::size_t end = cell_end(line, separators);
    cells.push_back(unquote(trim(line.substr(0, end))));
    if (end == line.size()) return;
    line.remove_prefix(end + 1);
  }
}

Cell read_cell(std::string_view text, std::optional<DecimalMark> decimal,
               std::span<const std::string> markers, bool reads_booleans) {
  if (decimal != DecimalMark::comma) {
    if (const std::optional<double> value = parse_real(text)) {
      if (text.find('.') == kNotFound) return number_cell(*value, Cell::Mark::none);
      return number_cell(*value,
                         is_grouped(text, '.') ? Cell::Mark::doubtful_point : Cell::Mark::point);
    }
  }
  if (const auto value = parse_with_mark(text, decimal.value_or(DecimalMark::comma))) {
    if (decimal) return number_cell(*value, Cell::Mark::none);
    return number_cell(*value,
                       is_grouped(text, ',') ? Cell::Mark::doubtful_comma : Cell::Mark::comma);
  }
  if (!decimal) {
    if (const auto value = parse_with_mark(text, DecimalMark::point))
      return number_cell(*value, Cell::Mark::point);
  }
  constexpr std::string_view kMinusSign = "\u2212";
  if (text.starts_with(kMinusSign) && text.find_first_of("0123456789") == kMinusSign.size()) {
    return read_cell('-' + std::string(text.substr(kMinusSign.size())), decimal);
  }
  if (const auto plain = without_spaces_between_thousands(text)) return read_cell(*plain, decimal);
  return word_cell(lower_case(text), markers, reads_booleans);
}

}  // namespace quadrat

#include "input/categories.hpp"

#include <span>
#include <string>

#include "files/sha256.hpp"
#include "input/text/cells.hpp"

namespace quadrat {

double code_of_category(std::string_view text) {
  if (const Cell cell = read_cell(text, DecimalMark::point, {}, true);
      cell.kind != Cell::Kind::text)
    return cell.value;
  Sha256 hash;
  hash.add(std::as_bytes(std::span(text)));
  // The leading 1 keeps the codes above any number that people use as one, and below 2^53.
  return static_cast<double>(std::stoll("1" + hash.finish().substr(0, 13), nullptr, 16));
}

}  // namespace quadrat

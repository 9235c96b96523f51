#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/index.hpp"

namespace quadrat {

/// A dataset in memory, in row-major order. These element types are all that we store, and text
/// has one dimension.
struct Array {
  using Values = std::variant<std::vector<double>, std::vector<Index>, std::vector<std::uint8_t>,
                              std::vector<std::string>>;

  Values values;
  std::vector<Index> shape;

  bool operator==(const Array&) const = default;
};

using Arrays = std::map<std::string, Array>;

/// Returns how many rows to handle at a time, of a matrix that need not fit in memory.
constexpr Index rows_per_piece(Index columns) {
  constexpr Index kValues = Index{1} << 17;
  return ceil_div(kValues, std::max<Index>(columns, 1));
}

using ValueSink = std::function<void(std::span<const double>)>;

/// A float64 dataset that need not fit in memory.
struct StreamedMatrix {
  Index rows = 0;
  Index columns = 0;
  /// Hands all its rows to the sink in order, some whole rows at a time.
  std::function<void(const ValueSink&)> write_to;
};

template <class Element>
Array as_vector(std::vector<Element> values) {
  const Index size = std::ssize(values);
  return {std::move(values), {size}};
}

template <class Element>
Array as_matrix(std::vector<Element> values, Index columns) {
  const Index rows = columns == 0 ? 0 : std::ssize(values) / columns;
  return {std::move(values), {rows, columns}};
}

/// The array must hold float64 or int64.
inline std::vector<double> as_reals(const Array& array) {
  if (const auto* whole = std::get_if<std::vector<Index>>(&array.values))
    return {whole->begin(), whole->end()};
  return std::get<std::vector<double>>(array.values);
}

template <class Item, class Member>
std::vector<Member> members_of(const std::vector<Item>& items, Member Item::* member) {
  std::vector<Member> members;
  members.reserve(items.size());
  for (const Item& item : items) members.push_back(item.*member);
  return members;
}

/// Makes two columns from the two members of each item.
template <class Element, class Pair>
Array as_pairs(const std::vector<Pair>& pairs) {
  std::vector<Element> values;
  values.reserve(2 * pairs.size());
  for (const auto& [first, second] : pairs) values.insert(values.end(), {first, second});
  return as_matrix(std::move(values), 2);
}

}  // namespace quadrat

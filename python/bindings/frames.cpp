#include "frames.hpp"

#include <cstdint>
#include <memory>

#include "core/base/error.hpp"
#include "input/selection.hpp"

namespace quadrat::python {
namespace {

struct Column {
  void (*read)(const Column& column, Range rows, double* values, Index step);
  const void* block;
  /// These two count elements.
  Index first;
  Index stride;
};

template <class Element>
void read_column(const Column& column, Range rows, double* values, Index step) {
  const Element* source = static_cast<const Element*>(column.block) + column.first;
  for (Index row = rows.begin; row < rows.end; ++row, values += step)
    *values =
        static_cast<double>(source[row * column.stride]);  // NOLINT(bugprone-signed-char-misuse)
}

template <class Element, class... Others>
auto reader_of(const Block& block) -> decltype(Column::read) {
  if (block.dtype() == nanobind::dtype<Element>()) return read_column<Element>;
  if constexpr (sizeof...(Others) > 0) return reader_of<Others...>(block);
  throw InputError("an array has elements of an unknown type; give it as float64");
}

}  // namespace

StoredArray side_by_side(const std::vector<Block>& blocks) {
  const auto columns = std::make_shared<std::vector<Column>>();
  for (const Block& block : blocks) {
    const auto width = static_cast<Index>(block.shape(1));
    require_few_columns(width);
    const auto read =
        reader_of<double, float, std::int64_t, std::int32_t, std::int16_t, std::int8_t,
                  std::uint64_t, std::uint32_t, std::uint16_t, std::uint8_t>(block);
    for (Index i = 0; i < width; ++i)
      columns->push_back({read, block.data(), i * block.stride(1), block.stride(0)});
  }
  const Index rows = blocks.empty() ? 0 : static_cast<Index>(blocks[0].shape(0));
  return {{rows, std::ssize(*columns)},
          [columns](Range wanted, Range chosen, std::span<double> values) {
            for (Index i = 0; i < chosen.size(); ++i) {
              const Column& column = (*columns)[chosen.begin + i];
              column.read(column, wanted, &values[i], chosen.size());
            }
          }};
}

}  // namespace quadrat::python

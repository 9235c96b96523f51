// Writes the source file that defines tables_for(): bccd-tables FILE.cpp
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <iostream>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/bccd/designs/enumeration/tree.hpp"

namespace quadrat::bccd::enumeration {
namespace {

template <class Items>
std::string braced_list(const Items& items) {
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

template <class... Fields>
std::string braced(const Fields&... fields) {
  return braced_list(std::array{fmt::to_string(fields)...});
}

std::string literal(const Statement& item) {
  return braced(fmt::format("Kind::{}", name_of(kKinds, item.kind)), item.a, item.b, item.c);
}
std::string literal(const Classes::value_type& entry) {
  const auto& [member, statements, weight] = entry.second;
  const auto word = [](const StatementBits& bits) {
    return fmt::format("{:#x}", (bits & StatementBits(~0ULL)).to_ullong());
  };
  return braced(braced_list(member.parents), weight,
                braced(word(statements), word(statements >> 64)));
}
std::string literal(const Elimination& item) {
  return braced(item.xy, item.xz, item.yz, item.zz);
}
std::string literal(const Removal& item) {
  return braced(item.xx, item.xy, item.yy, item.other_parents, item.pair);
}
std::string literal(const TreeNode& item) {
  return braced(item.end, item.weight, item.first_gain, item.depth, item.removal);
}
std::string literal(std::uint8_t item) {
  return fmt::to_string(item);
}

/// Defines an array, and returns what initialises a span with it.
template <class Items>
std::string define(std::string& source, std::string_view type, const Items& items) {
  if (items.empty()) return "{}";
  std::string name = fmt::format("kArray{}", source.size());
  source += fmt::format("constexpr {} {}[] = {{\n", type, name);
  for (const auto& item : items) source += literal(item) + ",\n";
  source += "};\n";
  return name;
}

void write_tables(const std::string& path) {
  std::string arrays;
  std::string tables;
  for (int size = 2; size <= kMaxSetSize; ++size) {
    const Classes classes = dag_classes(size);
    const Tree tree = tree_of(size, classes);
    const std::array names{define(arrays, "Statement", statements_on(size)),
                           define(arrays, "StructureClass", classes),
                           define(arrays, "Elimination", tree.eliminations),
                           define(arrays, "Removal", tree.removals),
                           define(arrays, "TreeNode", tree.nodes),
                           define(arrays, "std::uint8_t", tree.gains)};
    tables += braced_list(names) + ",\n";
  }
  fmt::output_file(path).print(R"(#include "core/bccd/designs/tables.hpp"
namespace quadrat::bccd {{
{}
constexpr Tables kTables[] = {{
{}}};
const Tables& tables_for(int size) {{ return kTables[size - 2]; }}
}}
)",
                               arrays, tables);
}

}  // namespace
}  // namespace quadrat::bccd::enumeration

int main(int argc, char** argv) try {
  if (argc != 2) throw quadrat::InputError("give the file to write");
  quadrat::bccd::enumeration::write_tables(argv[1]);
} catch (const std::exception& error) {
  std::cerr << "bccd-tables: " << error.what() << '\n';
  return 1;
}

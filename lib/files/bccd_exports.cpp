#include "files/bccd_exports.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "files/bccd.hpp"
#include "files/files.hpp"

namespace quadrat::bccd {
namespace {

struct End {
  std::string name;
  Index mark;
  /// It is undefined for a circle.
  double reliability;
};

struct Edge {
  [[nodiscard]] std::string marks() const {
    return {std::string_view(" o<-")[from.mark], '-', std::string_view(" o>-")[to.mark]};
  }

  End from;
  End to;
  double reliability;
};

/// A single arrowhead is at `to`.
std::vector<Edge> edges_of(const Document& result) {
  const auto& names = result.values_of<std::string>("names");
  const auto& marks = result.values_of<Index>("adjacency");
  const auto& causes = result.values_of<double>("causes");
  const auto& no_edge = result.values_of<double>("no_edge");
  const Index size = std::ssize(names);
  const auto end_at = [&](Index own, Index other) {
    const double reliability = std::abs(causes[own * size + other]);
    return End{names[own], marks[other * size + own],
               reliability > 0 ? reliability : std::numeric_limits<double>::quiet_NaN()};
  };
  std::vector<Edge> edges;
  for (Index i = 0; i < size; ++i) {
    for (Index j = i + 1; j < size; ++j) {
      if (marks[i * size + j] == static_cast<Index>(Mark::none)) continue;
      Edge& edge = edges.emplace_back(Edge{end_at(i, j), end_at(j, i), 1 - no_edge[i * size + j]});
      if (edge.to.mark != static_cast<Index>(Mark::arrowhead) && edge.to.mark != edge.from.mark)
        std::swap(edge.from, edge.to);
    }
  }
  return edges;
}

Listing edges_csv(const Document& result) {
  const auto edges = std::make_shared<std::vector<Edge>>(edges_of(result));
  const auto column = [&](const char* name, Scalar (*cell)(const Edge&)) {
    return Listing::Column{name, [edges, cell](Index row) { return cell((*edges)[row]); }};
  };
  return {
      "edges",
      std::ssize(*edges),
      {column("from", [](const Edge& edge) { return Scalar(csv_cell(edge.from.name)); }),
       column("to", [](const Edge& edge) { return Scalar(csv_cell(edge.to.name)); }),
       column("marks", [](const Edge& edge) { return Scalar(edge.marks()); }),
       column("reliability", [](const Edge& edge) { return Scalar(edge.reliability); }),
       column("from_reliability", [](const Edge& edge) { return Scalar(edge.from.reliability); }),
       column("to_reliability", [](const Edge& edge) { return Scalar(edge.to.reliability); })}};
}

constexpr std::string_view kDotOpening = "digraph pag {\n  edge [dir=both];\n";
constexpr std::string_view kStatementsHeader =
    "kind,a,b,c,probability,accepted,set_0,set_1,set_2,set_3,set_4\n";

/// Its first row has the first name of the header, and then only the four codes of a mark.
bool is_adjacency_csv(std::string_view top) {
  const std::vector<std::string_view> lines = split(top, '\n');
  if (lines.size() < 2 || !lines[0].starts_with(',')) return false;
  const std::size_t name =
      std::ranges::mismatch(lines[0].substr(1), lines[1]).in2 - lines[1].begin();
  const std::string_view marks = lines[1].substr(lines[1].rfind(',', name) + 1);
  return name > 1 && marks.starts_with("0,") && marks.find_first_not_of("0123,") == kNotFound;
}

std::string dot_of(const Document& result) {
  const auto quoted = [](const std::string& name) {
    std::string text = "\"";
    for (const char c : name) {
      if (c == '"' || c == '\\') text += '\\';
      // Graphviz would show &lt; as <.
      text += c == '&' ? "&amp;" : std::string{c};
    }
    return text + '"';
  };
  constexpr std::array kArrows{"", "odot", "normal", "none"};
  std::string text(kDotOpening);
  for (const std::string& name : result.values_of<std::string>("names"))
    text += fmt::format("  {};\n", quoted(name));
  for (const Edge& edge : edges_of(result)) {
    text += fmt::format("  {} -> {} [arrowtail={}, arrowhead={}, label=\"{:.2f}\"];\n",
                        quoted(edge.from.name), quoted(edge.to.name), kArrows.at(edge.from.mark),
                        kArrows.at(edge.to.mark), edge.reliability);
  }
  return text + "}\n";
}

std::string adjacency_csv(const Document& result) {
  std::vector<std::string> names = result.values_of<std::string>("names");
  std::ranges::transform(names, names.begin(), csv_cell);
  const std::span marks = result.values_of<Index>("adjacency");
  std::string text = fmt::format(",{}\n", fmt::join(names, ","));
  for (std::size_t i = 0; i < names.size(); ++i)
    text += fmt::format("{},{}\n", names[i],
                        fmt::join(marks.subspan(i * names.size(), names.size()), ","));
  return text;
}

std::string statements_csv(const Document& result) {
  const auto& names = result.values_of<std::string>("names");
  const auto cell = [&](Variable x) { return x == kNone ? "" : csv_cell(names[x]); };
  auto accepted = result.values_of<std::uint8_t>("statement_accepted").begin();
  std::string text(kStatementsHeader);
  for (const auto& [statement, probability, set] : statements_in(result)) {
    text += fmt::format("{},{},{},{},{},{}", name_of(kKinds, statement.kind), cell(statement.a),
                        cell(statement.b), cell(statement.c), probability, *accepted++);
    for (const Variable member : set) text += ',' + cell(member);
    text += '\n';
  }
  return text;
}

}  // namespace

Presentation present(const Document& result, const Timelines& /*times*/) {
  Record edges = Record::array();
  for (const Edge& edge : edges_of(result)) {
    edges.push_back({{"from", edge.from.name},
                     {"to", edge.to.name},
                     {"marks", edge.marks()},
                     {"reliability", edge.reliability},
                     {"from_reliability", edge.from.reliability},
                     {"to_reliability", edge.to.reliability}});
  }
  return {{{"edges", std::move(edges)}}, {}, edges_csv(result)};
}

Fields Exports::fields() {
  return {{"dot", dot_, "Also write the graph for Graphviz", {.placeholder = "FILE"}},
          {"adjacency",
           adjacency_,
           "Also write its matrix in pcalg's coding, as CSV",
           {.placeholder = "FILE"}},
          {"statements",
           statements_,
           "Also write the ranked statements, as CSV",
           {.placeholder = "FILE"}}};
}

std::vector<OutputFile> Exports::files() const {
  std::vector<OutputFile> given{
      {dot_, {"", [](std::string_view top) { return top.starts_with(kDotOpening); }}},
      {adjacency_, {"", is_adjacency_csv}},
      {statements_, {"", [](std::string_view top) { return top.starts_with(kStatementsHeader); }}}};
  std::erase_if(given, [](const OutputFile& file) { return file.path.empty(); });
  return given;
}

void Exports::write(const Document& result) const {
  if (!dot_.empty()) write_text_file(dot_, dot_of(result));
  if (!adjacency_.empty()) write_text_file(adjacency_, adjacency_csv(result));
  if (!statements_.empty()) write_text_file(statements_, statements_csv(result));
}

}  // namespace quadrat::bccd

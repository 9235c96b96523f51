#include "files/bccd_exports.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "files/bccd_edges.hpp"
#include "files/files.hpp"

namespace quadrat::bccd {
namespace {

Listing edges_csv(const Document& result) {
  const auto edges = std::make_shared<std::vector<ShownEdge>>(edges_of(result));
  const auto column = [&](const char* name, auto cell) {
    return Listing::Column{name, [edges, cell](Index row) { return Scalar(cell((*edges)[row])); }};
  };
  Listing listing{"edges",
                  std::ssize(*edges),
                  {column("from", [](const ShownEdge& edge) { return csv_cell(edge.from.name); }),
                   column("to", [](const ShownEdge& edge) { return csv_cell(edge.to.name); }),
                   column("marks", [](const ShownEdge& edge) { return edge.marks(); })}};
  const auto numbers = ShownEdge().numbers(has_stability(result));
  for (std::size_t k = 0; k < numbers.size(); ++k)
    listing.columns.push_back(column(
        numbers[k].first, [k](const ShownEdge& edge) { return edge.numbers(true)[k].second; }));
  return listing;
}

constexpr std::string_view kTetradOpening = "Graph Nodes:\n";
constexpr std::string_view kGraphMlOpening =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
    "  <key id=\"marks\" for=\"edge\" attr.name=\"marks\" attr.type=\"string\"/>\n";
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
  const auto label = [](const char* key, double reliability) {
    return is_missing(reliability) ? "" : fmt::format(", {}=\"{:.2f}\"", key, reliability);
  };
  for (const ShownEdge& edge : edges_of(result)) {
    text +=
        fmt::format("  {} -> {} [arrowtail={}, arrowhead={}{}{}{}];\n", quoted(edge.from.name),
                    quoted(edge.to.name), kArrows.at(edge.from.mark), kArrows.at(edge.to.mark),
                    label("taillabel", edge.from.reliability),
                    label("headlabel", edge.to.reliability), label("tooltip", edge.reliability));
  }
  return text + "}\n";
}

std::string tetrad_text(const Document& result) {
  // Tetrad splits its lines at these, and has no quotes.
  const auto word = [](std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return std::string_view(" \t\r\n,;").find(c) != kNotFound; }, '_');
    return name;
  };
  std::vector<std::string> names = result.values_of<std::string>("names");
  std::ranges::transform(names, names.begin(), word);
  if (std::set(names.begin(), names.end()).size() < names.size())
    throw InputError(
        "--tetrad: two names differ only in spaces, commas or semicolons, which Tetrad does not "
        "allow; rename one");
  std::string text = fmt::format("{}{}\n\nGraph Edges:\n", kTetradOpening, fmt::join(names, ";"));
  for (Index number = 0; const ShownEdge& edge : edges_of(result)) {
    text += fmt::format("{}. {} {} {}\n", ++number, word(edge.from.name), edge.marks(),
                        word(edge.to.name));
  }
  return text;
}

std::string graphml_of(const Document& result) {
  const auto escaped = [](std::string_view name) {
    std::string text;
    for (const char c : name) {
      const bool is_special = std::string_view("&<>\"\t\r\n").find(c) != kNotFound;
      // XML has no way to write the other control characters.
      const bool is_control = static_cast<unsigned char>(c) < ' ';
      text += is_special ? fmt::format("&#{};", int{c}) : std::string(1, is_control ? ' ' : c);
    }
    return text;
  };
  std::string text(kGraphMlOpening);
  for (const auto& [key, value] : ShownEdge().numbers(has_stability(result)))
    text += fmt::format(R"(  <key id="{0}" for="edge" attr.name="{0}" attr.type="double"/>{1})",
                        key, '\n');
  text += "  <graph edgedefault=\"directed\">\n";
  for (const std::string& name : result.values_of<std::string>("names"))
    text += fmt::format("    <node id=\"{}\"/>\n", escaped(name));
  for (const ShownEdge& edge : edges_of(result)) {
    text += fmt::format(R"(    <edge source="{}" target="{}"><data key="marks">{}</data>)",
                        escaped(edge.from.name), escaped(edge.to.name), escaped(edge.marks()));
    for (const auto& [key, value] : edge.numbers(has_stability(result))) {
      if (!is_missing(value)) text += fmt::format("<data key=\"{}\">{}</data>", key, value);
    }
    text += "</edge>\n";
  }
  return text + "  </graph>\n</graphml>\n";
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
  for (const ShownEdge& edge : edges_of(result)) {
    Record record = {{"from", edge.from.name}, {"to", edge.to.name}, {"marks", edge.marks()}};
    for (const auto& [key, value] : edge.numbers(has_stability(result))) record[key] = value;
    edges.push_back(std::move(record));
  }
  Record details = {{"edges", std::move(edges)}};
  if (result.arrays.contains("contradicted")) {
    for (const std::string& claim : result.values_of<std::string>("contradicted"))
      details["contradicted"].push_back({{"knowledge", claim}});
  }
  return {std::move(details), {}, edges_csv(result)};
}

Fields Exports::fields() {
  return {
      {"dot", dot_, "Also write the graph for Graphviz", {.placeholder = "FILE"}},
      {"graphml", graphml_, "Also write the graph as GraphML", {.placeholder = "FILE"}},
      {"tetrad", tetrad_, "Also write the graph in Tetrad's text form", {.placeholder = "FILE"}},
      {"adjacency",
       adjacency_,
       "Also write the adjacency matrix in pcalg's coding, as CSV",
       {.placeholder = "FILE"}},
      {"statements",
       statements_,
       "Also write the ranked statements, as CSV",
       {.placeholder = "FILE"}}};
}

std::vector<OutputFile> Exports::files() const {
  std::vector<OutputFile> given{
      {dot_, {"", [](std::string_view top) { return top.starts_with(kDotOpening); }}},
      {graphml_, {"", [](std::string_view top) { return top.starts_with(kGraphMlOpening); }}},
      // A graph from Tetrad itself looks the same, and may be the user's only copy.
      {tetrad_, {"", [](std::string_view) { return false; }}},
      {adjacency_, {"", is_adjacency_csv}},
      {statements_, {"", [](std::string_view top) { return top.starts_with(kStatementsHeader); }}}};
  std::erase_if(given, [](const OutputFile& file) { return file.path.empty(); });
  return given;
}

void Exports::write(const Document& result) const {
  if (!tetrad_.empty()) write_text_file(tetrad_, tetrad_text(result));
  if (!graphml_.empty()) write_text_file(graphml_, graphml_of(result));
  if (!dot_.empty()) write_text_file(dot_, dot_of(result));
  if (!adjacency_.empty()) write_text_file(adjacency_, adjacency_csv(result));
  if (!statements_.empty()) write_text_file(statements_, statements_csv(result));
}

}  // namespace quadrat::bccd

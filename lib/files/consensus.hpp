#pragma once

#include "core/mp/consensus.hpp"
#include "files/document.hpp"
#include "files/outputs.hpp"
#include "files/render.hpp"

namespace quadrat::mp::consensus {

inline constexpr std::string_view kResultKind = "consensus-result";
inline constexpr OutputFormat kResultFormat{
    kResultKind, [](std::string_view top) { return top.starts_with("series,start,distance,"); }};

Document result_document(Result result, std::span<const TableView> series,
                         std::vector<std::string> names);
/// Lists the motif's occurrence in each series, and MPdist for each pair.
Presentation present(const Document& result, const Timelines& times);

}  // namespace quadrat::mp::consensus

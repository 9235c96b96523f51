#pragma once

#include "core/mp/regimes.hpp"
#include "files/document.hpp"
#include "files/outputs.hpp"
#include "files/render.hpp"

namespace quadrat::mp::regimes {

inline constexpr std::string_view kResultKind = "regimes-result";
inline constexpr OutputFormat kResultFormat{
    kResultKind, [](std::string_view top) { return top.starts_with("start,end,score,p_value"); }};

Document result_document(Result result, const TableView& series);
/// Gives the rows of the changes, and lists the regimes.
Presentation present(const Document& result, const Timelines& times);

}  // namespace quadrat::mp::regimes

#include "files/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>
#include <string>

namespace quadrat {
namespace {

/// Each list has a space before and after every name.
bool is_among(std::string_view names, std::string_view name) {
  return names.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

constexpr std::string_view kCounts =
    " recurrence_points diagonal_lines vertical_lines white_lines cells profile_sum statements "
    "sets_of_2 sets_of_3 sets_of_4 sets_of_5 ";
/// These keys tell of something amiss, and so say nothing while they are 0 or false.
constexpr std::string_view kCautions =
    " partial approximate no_match skipped dropped_rows rejected ";
constexpr std::string_view kMainColumnsOfWindows =
    " start time RR DET L Lmax ENTR LAM TT Vmax MRT TREND radius transitivity peak_lag DET_p ";

struct Reason {
  std::string_view names;
  std::string_view text;
};

constexpr std::array kReasons{
    Reason{" RR ", "no cell counts"},
    Reason{" DET DIV DET_RR ", "no recurrent point lies outside the Theiler window"},
    Reason{" L ENTR ", "no diagonal line has the minimum length"},
    Reason{" LAM ", "no recurrent point counts for the vertical lines"},
    Reason{" LAM_DET ", "DET is 0 or undefined"},
    Reason{" TT VENTR ", "no vertical line has the minimum length"},
    Reason{" W WENTR WDIV ", "no white vertical line has the minimum length"},
    Reason{" MRT RTE ", "no column has two vertical lines"},
    Reason{" TREND ", "fewer than two diagonals are long enough"},
    Reason{" radius joint_radius mean_degree clustering ", "too few vectors are without a gap"},
    Reason{" transitivity ", "no node has two neighbours"},
    Reason{" assortativity ", "the nodes that have neighbours all have the same degree"},
    Reason{" peak_lag peak_rate ", "no diagonal within the lags has a recurrent point"},
    Reason{" rate ", "no cell of that diagonal counts"},
    Reason{" value p mean low high DET_p rate_p ",
           "the series, or all its surrogates or resamples, lack such lines"},
    Reason{" motif_distance discord_distance distance discord bits ", "no window has a neighbour"},
    Reason{" best_start best_distance ", "no window matches"},
    Reason{" mpdist least_mpdist ", "too few windows have a neighbour in the other series"},
    Reason{" from_reliability to_reliability ", "the end is a circle, which claims nothing"},
    Reason{" ratio ", "the first time is 0"},
};

}  // namespace

void print_summary(std::ostream& out, Record report, std::vector<Listing> lists, bool is_verbose) {
  Record tables = Record::object();
  Record rest = Record::object();
  for (const auto& [key, value] : report.items()) {
    const bool is_quiet = is_among(kCautions, key) && (value == 0 || value == false);
    if (!is_verbose && (is_quiet || is_among(kCounts, key))) continue;
    Record& part = value.is_structured() ? tables : rest;
    part[key] = std::move(value);
  }
  // The measures are the answer of RQA. That of the other analyses is a list.
  const bool leads_with_values = rest.contains("RR");
  if (leads_with_values) out << render_text(rest);
  out << render_text(tables);
  for (Listing& listing : lists) {
    if (listing.name == "windows" && !is_verbose) {
      std::erase_if(listing.columns, [](const Listing::Column& column) {
        return !is_among(kMainColumnsOfWindows, column.name);
      });
    }
    print_text(out, listing);
  }
  if (!leads_with_values) out << render_text(rest);
}

std::string_view why_undefined(std::string_view name) {
  const auto* found = std::ranges::find_if(
      kReasons, [&](const Reason& reason) { return is_among(reason.names, name); });
  return found == kReasons.end() ? "the data give nothing to compute it from" : found->text;
}

}  // namespace quadrat

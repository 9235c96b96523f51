#pragma once

#include "core/base/names.hpp"
#include "core/series/preparation.hpp"

/// The enumerations among the parameters, with the words that flags and files have for them.
namespace quadrat::rqa {

enum class Metric : std::uint8_t { euclidean, maximum, manhattan };
inline constexpr Names<Metric, 3> kMetrics{{{"euclidean", Metric::euclidean},
                                            {"maximum", Metric::maximum},
                                            {"manhattan", Metric::manhattan}}};

inline constexpr Names<Missing, 3> kMissing{
    {{"refuse", Missing::refuse}, {"skip", Missing::skip}, {"interpolate", Missing::interpolate}}};

enum class Compare : std::uint8_t { less, at_most };
inline constexpr Names<Compare, 2> kCompares{
    {{"less", Compare::less}, {"at-most", Compare::at_most}}};

/// Says when a distance ties with the radius: if the two numbers are equal, or also if only
/// rounding keeps them apart.
enum class Ties : std::uint8_t { exact, rounded };
inline constexpr Names<Ties, 2> kTies{{{"exact", Ties::exact}, {"rounded", Ties::rounded}}};

/// PyRQA leaves out the diagonals of a cross matrix on one side of the main one alone.
enum class TheilerLines : std::uint8_t { diagonal, both, upper_diagonal };
inline constexpr Names<TheilerLines, 3> kTheilerLines{
    {{"diagonal", TheilerLines::diagonal},
     {"both", TheilerLines::both},
     {"upper-diagonal", TheilerLines::upper_diagonal}}};

/// Says which points RR counts, and over which cells. "Outside" is that of the Theiler window.
enum class RateRule : std::uint8_t { all, outside, outside_over_all };
inline constexpr Names<RateRule, 3> kRateRules{{{"all", RateRule::all},
                                                {"outside", RateRule::outside},
                                                {"outside-over-all", RateRule::outside_over_all}}};

/// Says what becomes of the lines that touch the border of the matrix.
enum class Border : std::uint8_t { keep, drop, drop_white };
inline constexpr Names<Border, 3> kBorders{
    {{"keep", Border::keep}, {"drop", Border::drop}, {"drop-white", Border::drop_white}}};

enum class SurrogateMethod : std::uint8_t { iaaft, phase, shuffle, twin };
inline constexpr Names<SurrogateMethod, 4> kSurrogateMethods{{{"iaaft", SurrogateMethod::iaaft},
                                                              {"phase", SurrogateMethod::phase},
                                                              {"shuffle", SurrogateMethod::shuffle},
                                                              {"twin", SurrogateMethod::twin}}};

/// Each stands for the defaults of another tool.
enum class Convention : std::uint8_t { pyrqa, accrqa, julia, pyunicorn, crqa };

inline constexpr Names<Convention, 5> kConventions{{{"pyrqa", Convention::pyrqa},
                                                    {"accrqa", Convention::accrqa},
                                                    {"julia", Convention::julia},
                                                    {"pyunicorn", Convention::pyunicorn},
                                                    {"crqa", Convention::crqa}}};

/// All but the first are those of T. Rawald's thesis, and of the paper by Rawald, Sips, Marwan and
/// Leser.
enum class Design : std::uint8_t {
  tuned,
  operators,
  a,
  b,
  c,
  d,
  e,
  grid_atomics,
  grid_sorting,
  kd_tree,
  scalar,
  approximate
};

/// These three mirror kernels/rqa/operators.cl.
enum class Layout : std::uint8_t { column, row };
enum class Form : std::uint8_t { byte, bit, sparse };
enum class Reuse : std::uint8_t { stored, recycled, recomputed };

inline constexpr Names<Design, 12> kDesigns{{{"tuned", Design::tuned},
                                             {"operators", Design::operators},
                                             {"a", Design::a},
                                             {"b", Design::b},
                                             {"c", Design::c},
                                             {"d", Design::d},
                                             {"e", Design::e},
                                             {"grid-atomics", Design::grid_atomics},
                                             {"grid-sorting", Design::grid_sorting},
                                             {"kd-tree", Design::kd_tree},
                                             {"scalar", Design::scalar},
                                             {"approximate", Design::approximate}}};
inline constexpr Names<Layout, 2> kLayouts{{{"column", Layout::column}, {"row", Layout::row}}};
inline constexpr Names<Form, 3> kForms{
    {{"byte", Form::byte}, {"bit", Form::bit}, {"sparse", Form::sparse}}};
inline constexpr Names<Reuse, 3> kReuses{
    {{"stored", Reuse::stored}, {"recycled", Reuse::recycled}, {"recomputed", Reuse::recomputed}}};

}  // namespace quadrat::rqa

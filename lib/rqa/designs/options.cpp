#include "rqa/designs/options.hpp"

#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/options.hpp"
#include "rqa/designs/kd_tree.hpp"

namespace quadrat::rqa::designs {
namespace {

constexpr Names<Design, 12> kDesigns{{{"tuned", Design::tuned},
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
constexpr Names<Layout, 2> kLayouts{{{"column", Layout::column}, {"row", Layout::row}}};
constexpr Names<Form, 3> kForms{
    {{"byte", Form::byte}, {"bit", Form::bit}, {"sparse", Form::sparse}}};
constexpr Names<Reuse, 3> kReuses{
    {{"stored", Reuse::stored}, {"recycled", Reuse::recycled}, {"recomputed", Reuse::recomputed}}};
constexpr Names<bool, 2> kSwitch{{{"on", true}, {"off", false}}};

constexpr std::array<std::pair<Design, Flavour>, 8> kPresets{
    {{Design::operators, {}},
     {Design::a, {.layout = Layout::row}},
     {Design::b, {}},
     {Design::c, {.reuse = Reuse::recomputed}},
     {Design::d, {.form = Form::bit}},
     {Design::e, {.reuse = Reuse::recycled}},
     {Design::grid_atomics, {.creation = Creation::grid_atomics}},
     {Design::grid_sorting, {.creation = Creation::grid_sorting}}}};

bool is_possible(const Flavour& flavour) {
  if (flavour.reuse == Reuse::recomputed) return flavour.form == Form::byte;
  return flavour.form != Form::sparse || flavour.reuse == Reuse::stored;
}

/// The given value, or else all the open ones.
template <class Value>
std::vector<Value> choices(const std::optional<Value>& given, std::vector<Value> open,
                           bool is_tuned, Value usual) {
  return given || !is_tuned ? std::vector{given.value_or(usual)} : std::move(open);
}

}  // namespace

void declare(Options& options, DesignOptions& design) {
  options.choice("--design", design.design, kDesigns,
                 fmt::format("The method; all but the first are for measuring{}",
                             has_kd_tree() ? "" : ". Built without nanoflann"));
  options.choice("--layout", design.layout, kLayouts,
                 "For the operators: how the vectors lie in memory");
  options.choice("--matrix", design.form, kForms, "How they hold the matrix");
  options.choice("--reuse", design.reuse, kReuses,
                 "Whether they create it first, keep it from the vertical lines, or do without");
  options.integer("--unroll", design.unroll, {1, 32},
                  "The unroll factor of their loops along a line");
  options.choice("--optimiser", design.optimise, kSwitch,
                 "Whether the OpenCL compiler optimises them");
  options.choice("--strategy", design.strategy, kStrategies,
                 "Choose for each tile among those of the first four that are not given");
  options.integer("--strategy-seed", design.strategy_seed, {},
                  "For the order in which it tries them");
}

std::vector<Flavour> DesignOptions::flavours() const {
  const auto* preset = std::ranges::find(kPresets, design, &std::pair<Design, Flavour>::first);
  if (design != Design::operators && (layout || form || reuse || strategy))
    throw InputError(
        "--layout, --matrix, --reuse and --strategy need --design operators; give that");
  if (preset == kPresets.end()) {
    if (unroll || optimise)
      throw InputError("--unroll and --optimiser need a design with operators; leave them out");
    return {};
  }
  const Flavour usual = preset->second;
  const bool tunes = strategy.has_value();
  std::vector<Flavour> all;
  for (const Layout one_layout :
       choices(layout, {Layout::column, Layout::row}, tunes, usual.layout)) {
    for (const Form one_form : choices(form, {Form::byte, Form::bit}, tunes, usual.form)) {
      for (const Reuse one_reuse : choices(
               reuse, {Reuse::stored, Reuse::recycled, Reuse::recomputed}, tunes, usual.reuse)) {
        for (const Index factor : choices<Index>(unroll, {1, 2, 4, 8, 16, 32}, tunes, usual.unroll))
          all.push_back(
              {one_layout, one_form, one_reuse, factor, optimise.value_or(true), usual.creation});
      }
    }
  }
  std::erase_if(all, [](const Flavour& flavour) { return !is_possible(flavour); });
  if (all.empty())
    throw InputError(
        "a sparse matrix must be stored, and one that is recomputed has no form; change --matrix "
        "or --reuse");
  return all;
}

std::string describe(const Flavour& flavour) {
  return fmt::format("--layout {} --matrix {} --reuse {} --unroll {}",
                     name_of(kLayouts, flavour.layout), name_of(kForms, flavour.form),
                     name_of(kReuses, flavour.reuse), flavour.unroll);
}

}  // namespace quadrat::rqa::designs

#include "core/rqa/designs/flavours.hpp"

#include <array>
#include <utility>

#include "core/base/error.hpp"

namespace quadrat::rqa::designs {
namespace {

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
                           bool is_tuned, Value default_value) {
  return given || !is_tuned ? std::vector{given.value_or(default_value)} : std::move(open);
}

}  // namespace

std::vector<Flavour> flavours_of(const Parameters& parameters) {
  const auto* preset =
      std::ranges::find(kPresets, parameters.design, &std::pair<Design, Flavour>::first);
  if (parameters.design != Design::operators &&
      (parameters.layout || parameters.matrix || parameters.reuse || parameters.strategy))
    throw InputError(
        "--layout, --matrix, --reuse and --strategy need --design operators; add that flag");
  if (preset == kPresets.end()) {
    if (parameters.unroll || parameters.optimiser)
      throw InputError("--unroll and --optimiser need a design with operators; leave them out");
    return {};
  }
  const Flavour defaults = preset->second;
  const bool tunes = parameters.strategy.has_value();
  std::vector<Flavour> all;
  for (const Layout one_layout :
       choices(parameters.layout, {Layout::column, Layout::row}, tunes, defaults.layout)) {
    for (const Form one_form :
         choices(parameters.matrix, {Form::byte, Form::bit}, tunes, defaults.form)) {
      for (const Reuse one_reuse :
           choices(parameters.reuse, {Reuse::stored, Reuse::recycled, Reuse::recomputed}, tunes,
                   defaults.reuse)) {
        for (const Index factor :
             choices<Index>(parameters.unroll, {1, 2, 4, 8, 16, 32}, tunes, defaults.unroll))
          all.push_back({one_layout, one_form, one_reuse, factor,
                         parameters.optimiser.value_or(true), defaults.creation});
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

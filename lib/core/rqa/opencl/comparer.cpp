#include "core/rqa/opencl/comparer.hpp"

#include "core/rqa/tuning.hpp"
#include "kernels/rqa/compare.cl.hpp"

namespace quadrat::rqa::opencl {
namespace {

constexpr Index kItemsPerGroup = 128;
/// Beyond this the unrolled kernel no longer fits in registers and the instruction cache.
constexpr Index kMaxUnrolledDimension = 24;

static_assert(std::ranges::max(kItemRows.candidates) * kDeviceWordBits <=
              Comparison<float>::kPadding);

/// Returns whether a rough distance in float32 should decide most cells.
bool repays_screening(const AnyComparison& comparison, const Tile& region, const Device& device) {
  const auto* exact = std::get_if<Comparison<double>>(&comparison);
  if (exact == nullptr || !device.has_float64) return exact != nullptr;
  return device.is_gpu() && region.cells() >= Index{1} << 28 &&
         share_in_doubt(*exact, region) < 1e-3;
}

}  // namespace

Comparer::Comparer(OpenClDevice& device, const Criterion& criterion, const Tile& region,
                   const Parameters& parameters, const Device& chosen)
    : criterion_(&criterion),
      screens_(repays_screening(criterion.comparison, region, chosen)),
      words_per_item_(chosen.setting(kItemWords, 32)) {
  const bool specialise = parameters.specialise.value_or(device.is_gpu());
  OpenClDevice::Definitions definitions{{"WORDS", words_per_item_}, {"SCREENS", screens_ ? 1 : 0}};
  std::visit(
      [&](const auto& typed) {
        if (!specialise || std::ssize(typed.offsets) > kMaxUnrolledDimension) return;
        definitions.insert({{"DIMENSION", typed.delays.dimension},
                            {"DELAY", delay_of(typed.delays)},
                            {"PLANES", typed.planes},
                            {"BY_COLUMN", typed.by_column.empty() ? 0 : 1}});
        if (delay_of(typed.delays) < kDeviceWordBits) rows_per_item_ = chosen.setting(kItemRows, 4);
      },
      criterion.comparison);
  definitions["ROWS"] = rows_per_item_;
  program_ =
      comparison_program(device, chosen, criterion.comparison, {kernels::kRqaCompare}, definitions)
          .get();
}

void Comparer::upload(OpenClDevice& device, int threads) {
  uploaded_ = std::make_shared<DeviceCriterion>(device, *criterion_, screens_ ? &program_ : nullptr,
                                                threads);
}

void Comparer::launch(const cl::CommandQueue& queue, cl::Kernel& kernel,
                      const DeviceTile& tile) const {
  const DeviceCriterion& criterion = *uploaded_;
  const Index row_items =
      rows_per_item_ == 1
          ? tile.rows()
          : round_up(tile.rows(), rows_per_item_ * criterion.layout.delay) / rows_per_item_;
  const cl::NDRange items(round_up(row_items, kItemsPerGroup),
                          ceil_div(tile.columns(), words_per_item_ * kDeviceWordBits));
  quadrat::launch(queue, kernel, items, cl::NDRange(kItemsPerGroup, 1),
                  screens_ ? criterion.rough : criterion.exact, criterion.arguments(),
                  narrow(tile.region.rows.begin), narrow(tile.region.columns.begin), tile.rows(),
                  tile.columns(), tile.words, narrow(tile.pitch));
}

}  // namespace quadrat::rqa::opencl

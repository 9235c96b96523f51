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

/// With one sample to a vector the delay means nothing, and need not make another program.
Index delay_of(Delays delays) {
  return delays.dimension == 1 ? 1 : delays.delay;
}

}  // namespace

Comparer::Comparer(OpenClDevice& device, const Criterion& criterion, const Parameters& parameters,
                   const Device& chosen)
    : criterion_(&criterion), words_per_item_(chosen.setting(kItemWords, 32)) {
  const bool specialise = parameters.specialise.value_or(device.is_gpu());
  OpenClDevice::Definitions definitions{{"WORDS", words_per_item_}};
  std::visit(
      [&](const auto& typed) {
        definitions.merge(arithmetic_of(typed));

        if (!specialise || std::ssize(typed.offsets) > kMaxUnrolledDimension) return;
        definitions.insert({{"DIMENSION", typed.delays.dimension},
                            {"DELAY", delay_of(typed.delays)},
                            {"PLANES", typed.planes},
                            {"BY_COLUMN", typed.by_column.empty() ? 0 : 1}});
        if (delay_of(typed.delays) < kDeviceWordBits) rows_per_item_ = chosen.setting(kItemRows, 4);
      },
      criterion.comparison);
  definitions["ROWS"] = rows_per_item_;
  program_ = device.program(kernels::kRqaCompare, definitions).get();
}

void Comparer::upload(OpenClDevice& device) {
  std::visit(
      [&](const auto& typed) {
        samples_ = device.upload(typed.samples);
        thresholds_ = device.upload(typed.by_column);
      },
      criterion_->comparison);
}

void Comparer::launch(const cl::CommandQueue& queue, cl::Kernel& kernel,
                      const DeviceTile& tile) const {
  std::visit(
      [&](const auto& typed) {
        const Index delay = delay_of(typed.delays);
        const Index row_items =
            rows_per_item_ == 1 ? tile.rows()
                                : round_up(tile.rows(), rows_per_item_ * delay) / rows_per_item_;
        const cl::NDRange items(round_up(row_items, kItemsPerGroup),
                                ceil_div(tile.columns(), words_per_item_ * kDeviceWordBits));
        quadrat::launch(queue, kernel, items, cl::NDRange(kItemsPerGroup, 1), samples_,
                        narrow(typed.delays.dimension), narrow(delay), narrow(typed.planes),
                        cl_long{typed.plane_size}, cl_long{typed.first_column}, typed.threshold,
                        cl_int{typed.by_column.empty() ? 0 : 1}, thresholds_,
                        static_cast<cl_int>(criterion_->effect), cl_long{tile.region.rows.begin},
                        cl_long{tile.region.columns.begin}, tile.rows(), tile.columns(), tile.words,
                        narrow(tile.pitch));
      },
      criterion_->comparison);
}

}  // namespace quadrat::rqa::opencl

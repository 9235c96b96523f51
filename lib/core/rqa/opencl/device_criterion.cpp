#include "core/rqa/opencl/device_criterion.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "core/base/memory.hpp"
#include "core/base/threads.hpp"
#include "kernels/rqa/comparison.cl.hpp"
#include "kernels/rqa/exact.cl.hpp"

namespace quadrat::rqa::opencl {
namespace {

/// Says how samples lose the least in float32. Any choice gives the right answer.
struct Centring {
  explicit Centring(const Comparison<double>& comparison) {
    const auto median = [](std::vector<double> values) {
      std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
      return values.empty() ? 0 : values[values.size() / 2];
    };
    std::vector<double> deviations;
    for (Index plane = 0; plane < comparison.planes; ++plane) {
      std::vector<double> sample;
      for (Index k = 0; k < comparison.plane_size; k += comparison.plane_size / 1024 + 1)
        sample.push_back(comparison.samples[plane * comparison.plane_size + k]);
      std::erase_if(sample, [](double x) { return std::isinf(x); });
      centres.push_back(median(sample));
      for (const double x : sample) deviations.push_back(std::abs(x - centres.back()));
    }
    std::erase(deviations, 0);
    if (!deviations.empty()) exponent = std::clamp(-std::ilogb(median(deviations)), -1000, 1000);
  }

  /// Each plane has one.
  std::vector<double> centres;
  int exponent = 0;
};

std::vector<float> rough_samples(const Comparison<double>& exact, const Centring& centring,
                                 int threads) {
  constexpr double kLargest = 0x1p50;
  const double scale = std::ldexp(1, centring.exponent);
  std::vector<float> rough = large_vector<float>(std::ssize(exact.samples), 0, threads);
  for (Index plane = 0; plane < exact.planes + exact.first_column / exact.plane_size; ++plane) {
    const double centre = centring.centres[plane % exact.planes];
    for_each_range(exact.plane_size, threads, [&, first = plane * exact.plane_size](Range part) {
      for (Index k = first + part.begin; k < first + part.end; ++k) {
        const double x = exact.samples[k];
        rough[k] = static_cast<float>(
            std::isinf(x) ? x : std::clamp((x - centre) * scale, -kLargest, kLargest));
      }
    });
  }
  return rough;
}

}  // namespace

PendingProgram comparison_program(OpenClDevice& device, const Device& chosen,
                                  const AnyComparison& comparison,
                                  std::initializer_list<std::string_view> sources,
                                  OpenClDevice::Definitions definitions) {
  std::string source(kernels::kRqaExact);
  source += kernels::kRqaComparison;
  for (const std::string_view part : sources) source += part;
  std::visit([&](const auto& typed) { definitions.merge(arithmetic_of(typed)); }, comparison);
  definitions["HAS_FLOAT64"] = chosen.has_float64 ? 1 : 0;
  return device.program(source, definitions);
}

double share_in_doubt(const Comparison<double>& comparison, const Tile& region) {
  constexpr Index kSample = 8192;
  const Centring centring(comparison);
  const auto root = [&](double x) {
    return comparison.metric == Metric::euclidean ? std::sqrt(x) : x;
  };
  std::mt19937_64 random(region.rows.begin);
  Index doubtful = 0;
  for (Index k = 0; k < kSample; ++k) {
    const Index row = region.rows.begin + static_cast<Index>(random() % region.rows.size());
    const Index column =
        region.columns.begin + static_cast<Index>(random() % region.columns.size());
    double norm = 0;
    for (const Index offset : comparison.offsets) {
      norm =
          comparison.with_term(norm, comparison.samples[comparison.first_column + column + offset] -
                                         centring.centres[offset / comparison.plane_size]);
    }
    // This is the error of limits_of() in the kernel, near enough.
    const double radius = root(comparison.threshold_of(column));
    const double error =
        0x1p-24 * (2 * root(norm) + static_cast<double>(comparison.offsets.size() + 17) * radius);
    doubtful += std::abs(root(comparison.distance(row, column)) - radius) < error ? 1 : 0;
  }
  return static_cast<double>(doubtful) / kSample;
}

DeviceCriterion::DeviceCriterion(OpenClDevice& device, const Criterion& criterion,
                                 const cl::Program* program, int threads) {
  std::visit(
      [&]<class Real>(const Comparison<Real>& typed) {
        const bool by_column = !typed.by_column.empty();
        layout = {typed.plane_size,
                  typed.first_column,
                  narrow(typed.planes),
                  narrow(typed.delays.dimension),
                  narrow(delay_of(typed.delays)),
                  static_cast<cl_int>(criterion.effect),
                  by_column ? 1 : 0};
        rough = exact = device.upload(typed.samples);
        thresholds =
            device.upload(by_column ? std::span(typed.by_column) : std::span(&typed.threshold, 1));
        if (program == nullptr) return;

        if constexpr (std::is_same_v<Real, double>) {
          const Centring centring(typed);
          rough = device.upload(rough_samples(typed, centring, threads));
          layout.exponent = centring.exponent;
          layout.least_error = std::ldexp(1.0F, std::clamp(centring.exponent - 500, -50, 49));
          layout.most_sure = std::ldexp(1.0F, std::min(centring.exponent + 500, 48));
        }
        const Index columns = by_column ? std::ssize(typed.by_column) - typed.kPadding
                                        : typed.plane_size - typed.delays.reach();
        const cl::CommandQueue queue = device.new_queue();
        limits = device.filled(queue, columns + typed.kPadding, cl_ulong{0});
        cl::Kernel kernel(*program, "set_limits");
        constexpr Index kItems = 64;
        launch(queue, kernel, round_up(columns, kItems), kItems, arguments(), narrow(columns));
        queue.finish();
      },
      criterion.comparison);
}

}  // namespace quadrat::rqa::opencl

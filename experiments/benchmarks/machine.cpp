// The ceilings of the device that the argument names, or else of one core: operations a second, and
// for a core also the bytes loaded a second from the first cache and from memory. Each case's
// "rate" is the figure.
#include <benchmark/benchmark.h>
#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <array>

#include "core/device/device.hpp"
#include "core/device/opencl.hpp"
#include "files/messages.hpp"
#include "kernels/device/peak.cl.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "machine.cpp"
#include <hwy/foreach_target.h>

#include "core/device/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace quadrat::HWY_NAMESPACE {
namespace {

using Tag = hn::ScalableTag<double>;
/// More independent sums than the latency of any unit needs.
constexpr Index kSums = 12;
template <class Real>
using SumsOf = std::array<hn::Vec<hn::ScalableTag<Real>>, kSums>;

template <class Real>
HWY_INLINE void keep(const SumsOf<Real>& sums) {
  for (const auto& sum : sums)
    benchmark::DoNotOptimize(hn::GetLane(hn::SumOfLanes(hn::ScalableTag<Real>(), sum)));
}

template <class Real>
Index multiply_and_add_in(Index rounds) {
  const hn::ScalableTag<Real> tag;
  SumsOf<Real> sums;
  for (Index s = 0; s < kSums; ++s) sums[s] = hn::Iota(tag, static_cast<Real>(s));
  const auto factor = hn::Set(tag, Real{0.5});
  for (Index round = 0; round < rounds; ++round) {
    for (auto& sum : sums) sum = hn::MulAdd(sum, factor, factor);
  }
  keep<Real>(sums);
  return 2 * rounds * kSums * kLanes<Real>;
}

/// Returns the operations done.
Index multiply_and_add(Index bits, Index rounds) {
  return bits == 64 ? multiply_and_add_in<double>(rounds) : multiply_and_add_in<float>(rounds);
}

/// Returns the bytes loaded.
Index load(const double* values, Index count, Index rounds) {
  constexpr Index kStep = kSums * kLanes<double>;
  SumsOf<double> sums;
  sums.fill(hn::Zero(Tag()));
  for (Index round = 0; round < rounds; ++round) {
    for (Index first = 0; first + kStep <= count; first += kStep) {
      for (Index s = 0; s < kSums; ++s)
        sums[s] = hn::Add(sums[s], hn::Load(Tag(), values + first + s * kLanes<double>));
    }
  }
  keep<double>(sums);
  return rounds * (count / kStep * kStep) * Index{sizeof(double)};
}

}  // namespace
}  // namespace quadrat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quadrat {
namespace {

HWY_EXPORT(multiply_and_add);
HWY_EXPORT(load);

template <class Work>
void rate_of(benchmark::State& state, const Work& work) {
  Index done = 0;
  for ([[maybe_unused]] auto iteration : state) done += work();
  state.counters["rate"] = {static_cast<double>(done), benchmark::Counter::kIsRate};
}

void time_arithmetic(benchmark::State& state, Index bits) {
  rate_of(state, [&] { return HWY_DYNAMIC_DISPATCH(multiply_and_add)(bits, 100'000); });
}

void time_kernel(benchmark::State& state, OpenClDevice* device, Index bits) {
  constexpr Index kSums = 8;
  constexpr Index kRounds = 8192;
  const Index items = device->is_gpu() ? 1 << 21 : 1 << 10;
  cl::Kernel kernel(
      device->program(kernels::kDevicePeak, {{"PRECISION", bits}, {"SUMS", kSums}}).get(),
      "multiply_and_add");
  const cl::Buffer totals = device->new_buffer(items * Index{sizeof(float)});
  const cl::CommandQueue queue = device->new_queue();
  const auto run = [&] {
    launch(queue, kernel, items, 128, narrow(kRounds), 0.5F, totals).wait();
    return 2 * items * kSums * kRounds;
  };
  run();
  rate_of(state, run);
}

void time_loads(benchmark::State& state, Index count, Index rounds) {
  const auto values = hwy::AllocateAligned<double>(count);
  std::fill_n(values.get(), count, 1);
  rate_of(state, [&] { return HWY_DYNAMIC_DISPATCH(load)(values.get(), count, rounds); });
}

void register_on(const Device& device) {
  for (const auto& [name, bits] :
       {std::pair("peak_flops", 64), std::pair("peak_flops_float32", 32)}) {
    if (device.opencl == nullptr) {
      benchmark::RegisterBenchmark(name, time_arithmetic, bits);
    } else {
      benchmark::RegisterBenchmark(name, time_kernel, device.opencl, bits)->UseRealTime();
    }
  }
  if (device.opencl != nullptr) return;
  benchmark::RegisterBenchmark("cache_bytes_per_second", time_loads, 2048, 1000);
  benchmark::RegisterBenchmark("memory_bytes_per_second", time_loads, 1 << 26, 1);
}

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  return quadrat::exit_status_of("machine_benchmark", [&] {
    quadrat::register_on(quadrat::choose_device({.device = argc > 1 ? argv[1] : "cpu"}, 0));
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
  });
}
#endif

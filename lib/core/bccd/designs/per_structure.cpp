#include "core/bccd/designs/per_structure.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/timing.hpp"
#include "core/bccd/designs/reference.hpp"
#include "core/device/opencl.hpp"
#include "kernels/bccd/per_structure.cl.hpp"

namespace quadrat::bccd::designs {
namespace {

/// Holds what the loop takes for one set, as in kernels/bccd/per_structure.cl.
template <class Real>
struct Inputs {
  using Matrix = std::array<Real, kMaxSetSize * kMaxSetSize>;
  using BySize = std::array<Real, kMaxSetSize + 1>;

  Matrix prior{};
  Matrix posterior{};
  BySize prior_weight{};
  BySize posterior_weight{};
  BySize constant_term{};
};

/// Holds, for each structure and node, a 1 for each parent.
template <class Real>
std::vector<Real> adjacency_matrices(int size) {
  std::vector<Real> matrices;
  for (const StructureClass& structure : tables_for(size).classes) {
    for (int cell = 0; cell < size * size; ++cell)
      matrices.push_back(static_cast<Real>(structure.parents[cell / size] >> (cell % size) & 1));
  }
  return matrices;
}

/// Returns the determinant of the columns that `Columns` marks in `key`, and as many of its first
/// rows. It unfolds into straight code, as the thesis's generator wrote it.
template <unsigned Columns, class Real>
[[gnu::always_inline]] inline Real expand(const Real* matrix, const int* key) {
  constexpr int kRow = std::popcount(Columns) - 1;
  Real sum = Columns == 0 ? 1 : 0;
  const auto add = [&]<int Column>() {
    if constexpr ((Columns >> Column & 1) != 0) {
      const Real term = matrix[key[kRow] * kMaxSetSize + key[Column]] *
                        expand<Columns ^ 1U << Column>(matrix, key);
      sum = term - sum;
    }
  };
  [&]<int... Column>(std::integer_sequence<int, Column...>) {
    (add.template operator()<Column>(), ...);
  }(std::make_integer_sequence<int, kMaxSetSize>());
  return sum;
}

template <class Real>
Real log_determinant(const Real* matrix, const int* key, int size) {
  switch (size) {
    case 0:
      return 0;
    case 1:
      return std::log(expand<0b1>(matrix, key));
    case 2:
      return std::log(expand<0b11>(matrix, key));
    case 3:
      return std::log(expand<0b111>(matrix, key));
    case 4:
      return std::log(expand<0b1111>(matrix, key));
    default:
      return std::log(expand<0b11111>(matrix, key));
  }
}

template <class Real>
Real score_structure(const Inputs<Real>& inputs, const Real* adjacency, int size) {
  Real score = 0;
  for (int node = 0; node < size; ++node) {
    std::array<int, kMaxSetSize> key{};
    int parents = 0;
    for (int other = 0; other < size; ++other) {
      if (adjacency[node * size + other] != 0) key[parents++] = other;
    }
    key[parents] = node;
    const auto term = [&](int count) {
      return inputs.prior_weight[count] * log_determinant(inputs.prior.data(), key.data(), count) -
             inputs.posterior_weight[count] *
                 log_determinant(inputs.posterior.data(), key.data(), count);
    };
    score += inputs.constant_term[parents + 1] + term(parents + 1) - term(parents);
  }
  return score;
}

template <class Real>
class PerStructure : public Engine {
 public:
  explicit PerStructure(const Bge& bge) : bge_(bge) {
    for (int size = 1; size <= kMaxSetSize; ++size) {
      inputs_.prior[(size - 1) * (kMaxSetSize + 1)] = static_cast<Real>(bge.prior.scale);
      inputs_.prior_weight[size] = static_cast<Real>(bge.degrees(size) / 2);
      inputs_.posterior_weight[size] = static_cast<Real>((bge.samples + bge.degrees(size)) / 2);
      inputs_.constant_term[size] =
          static_cast<Real>(bge.log_constant(size) - bge.log_constant(size - 1));
    }
  }

  std::span<const double> score(int size, std::span<const VariableSet> sets) final {
    probabilities_.clear();
    std::vector<Real> scores(tables_for(size).classes.size());
    for (const VariableSet& set : sets) {
      for (int i = 0; i < size; ++i) {
        for (int j = 0; j < size; ++j) {
          inputs_.posterior[i * kMaxSetSize + j] =
              static_cast<Real>(bge_.posterior[set[i] * bge_.variables + set[j]]);
        }
      }
      seconds_ += score_structures(inputs_, size, scores);
      if (!std::ranges::all_of(scores, [](Real x) { return std::isfinite(x); }))
        throw InputError("a determinant is beyond this design's precision; leave out --design");
      reference::add_probabilities(
          tables_for(size), std::vector<double>(scores.begin(), scores.end()), probabilities_);
    }
    return probabilities_;
  }

  [[nodiscard]] Record statistics() const final { return {{"seconds_in_loop", seconds_}}; }

 private:
  /// Returns the seconds in the loop.
  virtual double score_structures(const Inputs<Real>& inputs, int size,
                                  std::vector<Real>& scores) = 0;

  const Bge& bge_;
  Inputs<Real> inputs_;
  std::vector<double> probabilities_;
  double seconds_ = 0;
};

template <class Real>
class InALoop final : public PerStructure<Real> {
 public:
  explicit InALoop(const Bge& bge) : PerStructure<Real>(bge) {
    for (int size = 2; size <= kMaxSetSize; ++size)
      structures_[size] = adjacency_matrices<Real>(size);
  }

 private:
  double score_structures(const Inputs<Real>& inputs, int size,
                          std::vector<Real>& scores) override {
    const Stopwatch watch;
    for (std::size_t i = 0; i < scores.size(); ++i)
      scores[i] = score_structure(inputs, &structures_[size][i * size * size], size);
    return watch.seconds();
  }

  std::array<std::vector<Real>, kMaxSetSize + 1> structures_;
};

template <class Real>
class InAKernel final : public PerStructure<Real> {
 public:
  InAKernel(const Bge& bge, Design design, OpenClDevice& device)
      : PerStructure<Real>(bge),
        device_(device),
        queue_(device.new_queue(CL_QUEUE_PROFILING_ENABLE)),
        kernel_(device
                    .program(kernels::kBccdPerStructure,
                             {{"BITS", 8 * sizeof(Real)},
                              {"LARGEST_SET", kMaxSetSize},
                              {"WITH_LOG", design == Design::no_log ? 0 : 1},
                              {"IN_LOCAL_MEMORY", design == Design::local_memory ? 1 : 0}})
                    .get(),
                "score_structures"),
        inputs_(device.new_buffer(sizeof(Inputs<Real>))),
        scores_(
            device.new_buffer(std::ssize(tables_for(kMaxSetSize).classes) * Index{sizeof(Real)})) {
    for (int size = 2; size <= kMaxSetSize; ++size)
      structures_[size] = device.upload(adjacency_matrices<Real>(size));
  }

 private:
  double score_structures(const Inputs<Real>& inputs, int size,
                          std::vector<Real>& scores) override {
    constexpr Index kItems = 1024;
    constexpr Index kGroup = 128;
    return device_.guarded([&] {
      queue_.enqueueWriteBuffer(inputs_, CL_FALSE, 0, sizeof(inputs), &inputs);
      const cl::Event done = launch(queue_, kernel_, kItems, kGroup, inputs_, structures_[size],
                                    narrow(std::ssize(scores)), size, scores_);
      download(queue_, scores_, scores);
      return seconds_of(done);
    });
  }

  OpenClDevice& device_;
  cl::CommandQueue queue_;
  cl::Kernel kernel_;
  cl::Buffer inputs_;
  cl::Buffer scores_;
  std::array<cl::Buffer, kMaxSetSize + 1> structures_;
};

template <class Real>
std::unique_ptr<Engine> make_in(const Bge& bge, Design design, const Device& device) {
  if (device.kind == Device::Kind::opencl) {
    return device.opencl->guarded(
        [&] { return std::make_unique<InAKernel<Real>>(bge, design, *device.opencl); });
  }
  if (design == Design::per_structure) return std::make_unique<InALoop<Real>>(bge);
  throw InputError("--design {} is a kernel; give --device opencl or --device gpu",
                   name_of(kDesigns, design));
}

}  // namespace

std::unique_ptr<Engine> make_per_structure(const Bge& bge, const Parameters& parameters,
                                           const Device& device) {
  return parameters.precision == Precision::float32
             ? make_in<float>(bge, parameters.design, device)
             : make_in<double>(bge, parameters.design, device);
}

}  // namespace quadrat::bccd::designs

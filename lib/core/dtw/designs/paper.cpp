#include "core/dtw/designs/designs.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "core/base/timing.hpp"
#include "core/device/opencl.hpp"
#include "core/dtw/designs/running_sums.hpp"
#include "kernels/dtw/paper.cl.hpp"

namespace quadrat::dtw::designs {
namespace {

/// This mirrors kernels/dtw/paper.cl.
enum class Outcome : std::uint8_t { survives, by_corners, by_envelope };
using Scaling = std::array<double, 2>;

constexpr Index kItems = 64;
constexpr Index kMaxMatrixCells = Index{1} << 25;
constexpr Index kMaxPaperQuery = 4096;

/// Segments, normalised and laid end to end, whose matrices fit on the device together.
struct Batch {
  std::vector<double> values;
  /// This has, for each surviving window: its place in `values`, and in the block.
  std::vector<cl_int> heads;
  std::vector<Index> windows;
};

class Paper final : public Engine {
 public:
  Paper(const Problem& problem, OpenClDevice& device)
      : problem_(problem), device_(device), size_(problem.queries[0].size()) {
    device.context();  // the paper's profile leaves it out
    timed("clCreateCommandQueue", [&] { queue_ = device.new_queue(CL_QUEUE_PROFILING_ENABLE); });
    std::string source(kernels::kDtwPaper);
    // A driver's cache goes by the source, from which it may first strip the comments.
    if (problem.parameters.cold_build)
      source += fmt::format("constant uint unique = {}u;\n", std::random_device()());
    timed("clBuildProgram", [&] { program_ = device.build_afresh(source); });
    query_ = upload(std::span(problem.queries[0].values));
    lower_ = upload(std::span(problem.queries[0].lower));
    upper_ = upload(std::span(problem.queries[0].upper));
  }

  void search(const Block& block, MatchCollector& matches, PruningCounts& pruning) override {
    require_no_gap(problem_, block.samples);
    device_.guarded([&] {
      const std::vector<Outcome> outcomes = bound(block);
      pruning.corners += std::ranges::count(outcomes, Outcome::by_corners);
      pruning.query_envelope += std::ranges::count(outcomes, Outcome::by_envelope);
      pruning.completed += std::ranges::count(outcomes, Outcome::survives);
      const auto survives = [](Outcome outcome) { return outcome == Outcome::survives; };
      for (auto end = outcomes.begin();;) {
        const auto begin = std::find_if(end, outcomes.end(), survives);
        if (begin == outcomes.end()) break;
        end = std::find_if_not(begin, outcomes.end(), survives);
        add_segment(block, {begin - outcomes.begin(), end - outcomes.begin()}, matches);
      }
      warp_batch(block, matches);
    });
  }

  [[nodiscard]] Record statistics() const override { return seconds_; }

 private:
  std::vector<Outcome> bound(const Block& block) {
    std::vector<Scaling> scalings(block.windows.size());
    RunningSums sums;
    for (const double sample : block.samples.first(size_ - 1)) sums.add(sample);
    for (Index i = 0; i < block.windows.size(); ++i) {
      sums.add(block.samples[i + size_ - 1]);
      scalings[i] = {sums.mean(), sums.gain()};
      sums.remove(block.samples[i]);
    }
    std::vector<Outcome> outcomes(scalings.size());
    std::vector<cl::Buffer> buffers{upload(block.samples), upload<Scaling>(scalings),
                                    device_.new_buffer(std::ssize(outcomes))};
    run("lower_bound", "LowerBound", round_up(std::ssize(outcomes), kItems), kItems, buffers[0],
        buffers[1], narrow(std::ssize(outcomes)), query_, lower_, upper_, narrow(size_),
        narrow(problem_.parameters.corner),
        square(problem_.parameters.threshold.value_or(kInfinity)), buffers[2]);
    timed("clEnqueueReadBuffer", [&] { download(queue_, buffers[2], outcomes); });
    timed("clReleaseMemObject", [&] { buffers.clear(); });
    return outcomes;
  }

  void add_segment(const Block& block, Range windows, MatchCollector& matches) {
    RunningSums sums;
    for (const double sample : block.samples.subspan(windows.begin, windows.size() + size_ - 1))
      sums.add(sample);
    const double mean = sums.mean();
    const double gain = sums.gain();
    bool is_begun = false;
    for (Index window = windows.begin; window < windows.end; ++window) {
      if ((std::ssize(batch_.values) + size_) * size_ > kMaxMatrixCells) {
        warp_batch(block, matches);
        is_begun = false;
      }
      for (const double sample : block.samples.subspan(window, size_).last(is_begun ? 1 : size_))
        batch_.values.push_back((sample - mean) * gain);
      batch_.heads.push_back(narrow(std::ssize(batch_.values) - size_));
      batch_.windows.push_back(window);
      is_begun = true;
    }
  }

  void warp_batch(const Block& block, MatchCollector& matches) {
    if (batch_.heads.empty()) return;
    const Index count = std::ssize(batch_.values);
    const Index heads = std::ssize(batch_.heads);
    const auto doubles = [&](Index size) {
      return device_.new_buffer(size * Index{sizeof(double)});
    };
    std::vector<cl::Buffer> buffers{upload<double>(batch_.values), upload<cl_int>(batch_.heads),
                                    doubles(count * size_), doubles(heads * size_), doubles(heads)};
    run("distances", "Distance", cl::NDRange(round_up(count, kItems), size_),
        cl::NDRange(kItems, 1), buffers[0], narrow(count), query_, buffers[2]);
    run("warp", "DTW", round_up(heads, kItems), kItems, buffers[2], narrow(count), buffers[1],
        narrow(heads), narrow(size_), narrow(problem_.queries[0].band), buffers[3], buffers[4]);
    std::vector<double> costs(heads);
    timed("clEnqueueReadBuffer", [&] { download(queue_, buffers[4], costs); });
    timed("clReleaseMemObject", [&] { buffers.clear(); });
    for (Index i = 0; i < heads; ++i)
      matches.offer(
          {problem_.queries[0].distance_of(costs[i]), block.windows.begin + batch_.windows[i]});
    batch_ = {};
  }

  template <class Element>
  cl::Buffer upload(std::span<const Element> values) {
    cl::Buffer buffer = device_.new_buffer(static_cast<Index>(values.size_bytes()));
    timed("clEnqueueWriteBuffer", [&] {
      queue_.enqueueWriteBuffer(buffer, CL_TRUE, 0, values.size_bytes(), values.data());
    });
    return buffer;
  }

  /// `title` is the kernel's name in the paper.
  template <class... Arguments>
  void run(const char* name, const char* title, const cl::NDRange& items, const cl::NDRange& group,
           const Arguments&... arguments) {
    cl::Kernel kernel(program_, name);
    cl::Event done;
    timed("clEnqueueNDRangeKernel",
          [&] { done = launch(queue_, kernel, items, group, arguments...); });
    timed("clWaitForEvents", [&] { done.wait(); });
    add_seconds(title, seconds_of(done));
  }

  template <class Call>
  void timed(const char* name, const Call& call) {
    const Stopwatch watch;
    call();
    add_seconds(name, watch.seconds());
  }

  void add_seconds(const char* name, double seconds) {
    const std::string key = fmt::format("seconds_in_{}", name);
    seconds_[key] = seconds_.value(key, 0.0) + seconds;
  }

  const Problem& problem_;
  OpenClDevice& device_;
  Index size_;
  Record seconds_ = Record::object();
  cl::CommandQueue queue_;
  cl::Program program_;
  cl::Buffer query_;
  cl::Buffer lower_;
  cl::Buffer upper_;
  Batch batch_;
};

}  // namespace

std::unique_ptr<Engine> make_paper(const Problem& problem, OpenClDevice& device) {
  if (problem.queries[0].size() > kMaxPaperQuery) {
    throw InputError("--design paper takes a query of at most {} values; leave out --design",
                     kMaxPaperQuery);
  }
  return device.guarded([&] { return std::make_unique<Paper>(problem, device); });
}

}  // namespace quadrat::dtw::designs

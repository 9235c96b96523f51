#include "core/bccd/designs/engine.hpp"

#include <optional>
#include <vector>

#include "core/bccd/designs/tables.hpp"
#include "core/bccd/tuning.hpp"
#include "core/device/opencl.hpp"
#include "kernels/bccd/score.cl.hpp"

namespace quadrat::bccd::opencl {
namespace {

/// This mirrors kernels/bccd/score.cl.
struct Counts {
  cl_int size, statements, eliminations, removals;
};

struct DeviceTables {
  DeviceTables(OpenClDevice& device, int size, const Tables& tables)
      : counts{size, narrow(std::ssize(tables.statements)), narrow(std::ssize(tables.eliminations)),
               narrow(std::ssize(tables.removals))},
        eliminations(device.upload(tables.eliminations)),
        removals(device.upload(tables.removals)),
        tree(device.upload(tables.tree)),
        gains(device.upload(tables.gains)) {}

  Counts counts;
  cl::Buffer eliminations;
  cl::Buffer removals;
  cl::Buffer tree;
  cl::Buffer gains;
};

/// Holds what goes with a batch of a given size.
struct Buffers {
  Buffers(OpenClDevice& device, const cl::CommandQueue& queue, Index set_count)
      : room(set_count),
        sets(device.new_buffer(room * Index{sizeof(VariableSet)})),
        probabilities(device.new_buffer(room * kMaxStatements * Index{sizeof(double)})),
        staging(device, queue, room * kMaxStatements) {}

  Index room;
  cl::Buffer sets;
  cl::Buffer probabilities;
  PinnedMemory<double> staging;
};

class DeviceEngine final : public Engine {
 public:
  DeviceEngine(const Bge& bge, const BayesFactors& factors, OpenClDevice& device, Index items)
      : device_(device),
        items_(items),
        factors_(factors),
        variables_(narrow(bge.variables)),
        queue_(device.new_queue()) {
    const auto program = device.program(kernels::kBccdScore, {{"LARGEST_SET", kMaxSetSize},
                                                              {"MOST_STATEMENTS", kMaxStatements},
                                                              {"MOST_ENTRIES", kMaxEntries},
                                                              {"MOST_REMOVALS", kMaxRemovals},
                                                              {"MOST_DEPTH", kMaxDepth}});
    posterior_ = device.upload(bge.posterior);
    for (int size = 2; size <= kMaxSetSize; ++size)
      tables_.emplace_back(device, size, tables_for(size));
    kernel_ = cl::Kernel(program.get(), "score");
  }

  std::span<const double> score(int size, std::span<const VariableSet> sets) override {
    return device_.guarded([&] {
      const Index count = std::ssize(sets);
      if (!buffers_ || buffers_->room < count) buffers_.emplace(device_, queue_, count);
      const DeviceTables& tables = tables_[size - 2];
      queue_.enqueueWriteBuffer(buffers_->sets, CL_FALSE, 0, sets.size_bytes(), sets.data());
      launch(queue_, kernel_, round_up(count, items_), items_, posterior_, variables_, factors_,
             tables.counts, tables.eliminations, tables.removals, tables.tree, tables.gains,
             buffers_->sets, narrow(count), buffers_->probabilities);
      const std::span found = buffers_->staging.values().first(count * tables.counts.statements);
      download(queue_, buffers_->probabilities, found);
      return found;
    });
  }

 private:
  OpenClDevice& device_;
  Index items_;
  BayesFactors factors_;
  cl_int variables_;
  cl::CommandQueue queue_;
  cl::Kernel kernel_;
  cl::Buffer posterior_;
  std::vector<DeviceTables> tables_;
  std::optional<Buffers> buffers_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(const Bge& bge, const BayesFactors& factors,
                                    const Device& device) {
  return device.opencl->guarded([&] {
    return std::make_unique<DeviceEngine>(bge, factors, *device.opencl, device.setting(kItems, 64));
  });
}

}  // namespace quadrat::bccd::opencl

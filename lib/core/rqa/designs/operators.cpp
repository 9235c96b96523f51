#include "core/rqa/designs/operators.hpp"

#include <map>
#include <numeric>
#include <span>
#include <string>

#include "core/rqa/designs/grid.hpp"
#include "core/rqa/opencl/device_criterion.hpp"
#include "kernels/rqa/grid.cl.hpp"
#include "kernels/rqa/operators.cl.hpp"
#include "kernels/rqa/sparse.cl.hpp"

namespace quadrat::rqa::designs {
namespace {

/// White, vertical, diagonal and main-diagonal lines.
constexpr Index kTables = 4;

template <class Real>
class TypedOperators final : public Operators {
 public:
  TypedOperators(OpenClDevice& device, const Comparison<Real>& comparison, Index vectors,
                 Index theiler)
      : device_(device),
        comparison_(comparison),
        vectors_(vectors),
        theiler_(std::min(theiler, vectors)),
        queue_(device.new_queue(CL_QUEUE_PROFILING_ENABLE)),
        counts_(device.upload(std::vector<Index>(kTables * (vectors + 1)))) {}

  void prepare(const Flavour& flavour) override {
    device_.guarded([&] {
      program_for(flavour);
      samples_in(flavour.layout);
    });
  }

  Record run(const Flavour& flavour, const Tile& region, Carry& carry) override {
    return device_.guarded([&] {
      const KernelTile tile{narrow(comparison_.delays.dimension),
                            narrow(comparison_.delays.delay),
                            narrow(vectors_),
                            narrow(theiler_),
                            narrow(region.rows.begin),
                            narrow(region.columns.begin),
                            narrow(region.rows.size()),
                            narrow(region.columns.size())};
      Launcher launcher(device_, queue_, program_for(flavour));
      const cl::Buffer& samples = samples_in(flavour.layout);
      const cl::Buffer columns = device_.upload(carry.columns);
      const cl::Buffer diagonals = device_.upload(carry.diagonals);
      launcher.begin("create");
      const cl::Buffer matrix = create(launcher, flavour, tile);
      if (flavour.form == Form::sparse) {
        detect_in_sparse(launcher, tile, matrix, columns, diagonals);
      } else {
        launcher.begin("vertical");
        launcher.run("vertical", tile.columns, samples, tile, comparison_.threshold, matrix,
                     columns, counts_);
        launcher.begin("diagonal");
        launcher.run("diagonal", tile.rows, samples, tile, comparison_.threshold, matrix, diagonals,
                     counts_);
      }
      download(queue_, columns, carry.columns);
      download(queue_, diagonals, carry.diagonals);
      return launcher.seconds();
    });
  }

  void collect(PartialLines& lines) override {
    std::vector<Index> counts(kTables * (vectors_ + 1));
    device_.guarded([&] { download(queue_, counts_, counts); });
    std::span<const Index> rest = counts;
    for (Histogram* table : {&lines.closed.white, &lines.closed.vertical, &lines.closed.diagonal,
                             &lines.closed_on_main}) {
      table->add(rest.first(vectors_ + 1));
      rest = rest.subspan(vectors_ + 1);
    }
  }

 private:
  cl::Program program_for(const Flavour& flavour) {
    if (const auto known = programs_.find(flavour); known != programs_.end()) return known->second;
    std::string source(kernels::kRqaOperators);
    if (flavour.form == Form::sparse) source += kernels::kRqaSparse;
    if (flavour.creation != Creation::brute_force) source += kernels::kRqaGrid;
    OpenClDevice::Definitions definitions = opencl::arithmetic_of(comparison_);
    definitions.insert({{"LAYOUT", static_cast<Index>(flavour.layout)},
                        {"FORM", static_cast<Index>(flavour.form)},
                        {"REUSE", static_cast<Index>(flavour.reuse)},
                        {"UNROLL", flavour.unroll},
                        {"LARGE_GROUP", Launcher::large_group(device_)}});
    return programs_[flavour] = device_.program(source, definitions, flavour.optimise).get();
  }

  const cl::Buffer& samples_in(Layout layout) {
    if (const auto known = samples_.find(layout); known != samples_.end()) return known->second;
    if (layout == Layout::column) return samples_[layout] = device_.upload(comparison_.samples);
    std::vector<Real> rows;
    for (Index i = 0; i < vectors_; ++i) {
      for (const Index offset : comparison_.offsets)
        rows.push_back(comparison_.samples[i + offset]);
    }
    return samples_[layout] = device_.upload(rows);
  }

  /// Also makes the room for a matrix that is to be recycled.
  cl::Buffer create(Launcher& launcher, const Flavour& flavour, KernelTile tile) {
    const cl::Buffer& samples = samples_in(flavour.layout);
    if (flavour.creation != Creation::brute_force)
      return create_by_grid(launcher, comparison_, samples, tile,
                            flavour.creation == Creation::grid_atomics);
    constexpr Index kWordBytes = sizeof(cl_uint);
    const Index words = flavour.form == Form::bit
                            ? ceil_div(tile.rows, 32) * tile.columns
                            : ceil_div(Index{tile.rows} * tile.columns, kWordBytes);
    // Kept from tile to tile, so that no operator is charged for touching fresh memory each time.
    if (const Index needed = flavour.reuse == Reuse::recomputed ? 1 : words;
        matrix_words_ < needed) {
      matrix_ = Launcher(device_, queue_, program_for(flavour)).cleared(needed);
      matrix_words_ = needed;
    }
    if (flavour.reuse != Reuse::stored) return matrix_;
    if (flavour.form == Form::bit) launcher.clear(matrix_, words);
    launcher.run_on_cells("create", tile.columns, tile.rows, samples, tile, comparison_.threshold,
                          matrix_);
    return matrix_;
  }

  void detect_in_sparse(Launcher& launcher, KernelTile tile, const cl::Buffer& matrix,
                        const cl::Buffer& columns, const cl::Buffer& diagonals) {
    std::vector<cl_int> sizes(tile.columns + 1);
    const cl::Buffer counted = device_.upload(sizes);
    launcher.run("compress", tile.columns, tile, matrix, cl_int{0}, counted,
                 device_.new_buffer(sizeof(cl_int)));
    download(queue_, counted, sizes);
    std::vector<cl_int> firsts(sizes.size());
    std::exclusive_scan(sizes.begin(), sizes.end(), firsts.begin(), 0);
    const cl::Buffer starts = device_.upload(firsts);
    const cl::Buffer points =
        device_.new_buffer((firsts.back() + Index{1}) * Index{sizeof(cl_int)});
    launcher.run("compress", tile.columns, tile, matrix, cl_int{1}, starts, points);
    launcher.begin("vertical");
    launcher.run("sparse_vertical", tile.columns, tile, starts, points, columns, counts_);
    launcher.begin("diagonal");
    for (cl_int x = 0; x < tile.columns; ++x)
      launcher.run("sparse_diagonal", sizes[x], tile, x, starts, points, diagonals, counts_);
  }

  OpenClDevice& device_;
  const Comparison<Real>& comparison_;
  Index vectors_;
  Index theiler_;
  cl::CommandQueue queue_;
  cl::Buffer counts_;
  cl::Buffer matrix_;
  Index matrix_words_ = 0;
  std::map<Flavour, cl::Program> programs_;
  std::map<Layout, cl::Buffer> samples_;
};

}  // namespace

std::unique_ptr<Operators> make_operators(OpenClDevice& device, const AnyComparison& comparison,
                                          Index vectors, Index theiler) {
  const auto make = [&]<class Real>(const Comparison<Real>& typed) -> std::unique_ptr<Operators> {
    return std::make_unique<TypedOperators<Real>>(device, typed, vectors, theiler);
  };
  return device.guarded([&] { return std::visit(make, comparison); });
}

}  // namespace quadrat::rqa::designs

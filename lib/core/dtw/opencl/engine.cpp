#include "core/dtw/screen.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "core/base/threads.hpp"
#include "core/device/opencl.hpp"
#include "core/dtw/tuning.hpp"
#include "kernels/dtw/centre.cl.hpp"
#include "kernels/dtw/screen.cl.hpp"

namespace quadrat::dtw::opencl {
namespace {

/// These mirror kernels/dtw/centre.cl and screen.cl.
struct DeviceQuery {
  cl_double centre, flat_tolerance;
  cl_int exponent, size, band, corner, is_raw, segment_windows;
};
struct Counts {
  cl_int skipped, by_corners, by_envelope, survivors, hits, extreme;
};
struct DeviceHit {
  cl_int start;
  cl_float cost;
};
constexpr Index kWindowBytes = 20;
constexpr Index kTermsBetweenTests = 8;

constexpr Index kBoundItems = 128;
constexpr Index kWarpItems = 32;
static_assert(std::ranges::max(kStripRows.candidates) <= Screen::kMaxRows);

/// Holds what goes with a block of a given size.
struct Buffers {
  Buffers(OpenClDevice& device, const cl::CommandQueue& queue, Index count,
          const DeviceQuery& query)
      : segments(ceil_div(count - query.size + 1, query.segment_windows)),
        staging(device, queue, count),
        samples(device.new_buffer(count * Index{sizeof(double)})),
        values(device.new_buffer(segments * (query.segment_windows + query.size) *
                                 Index{sizeof(float)})),
        remainders(device.new_buffer(segments * (query.segment_windows + query.size) *
                                     Index{sizeof(float)})),
        exponents(device.new_buffer(segments * Index{sizeof(cl_int)})),
        survivors(device.new_buffer(count * kWindowBytes)),
        hits(device.new_buffer(count * Index{sizeof(DeviceHit)})) {}

  Index segments;
  PinnedMemory<double> staging;
  cl::Buffer samples;
  cl::Buffer values;
  cl::Buffer remainders;
  cl::Buffer exponents;
  cl::Buffer survivors;
  cl::Buffer hits;
};

class DeviceEngine final : public Engine {
 public:
  DeviceEngine(Screen& screen, OpenClDevice& device, Index strip_rows)
      : screen_(screen),
        device_(device),
        queue_(device.new_queue()),
        query_{screen.centre,
               screen.query.flat.window,
               std::min(std::ilogb(screen.scale), 4096),
               narrow(screen.query.size()),
               narrow(screen.query.band),
               narrow(screen.corner),
               screen.query.is_raw ? 1 : 0,
               narrow(screen.query.size() / group_windows() * group_windows())},
        ring_(static_cast<Index>(std::bit_ceil<std::size_t>(
            std::min(2 * screen.query.band + strip_rows, screen.query.size()) + 1))),
        terms_(device.upload(screen.terms)),
        counts_(device.new_buffer(sizeof(Counts))),
        no_counts_(device, queue_, 1) {
    no_counts_.values()[0] = {};
    std::vector<Screen::Term> ranked = screen.ranked_terms;
    ranked.resize(ranked.size() + kTermsBetweenTests, screen.terms.back());
    ranked_terms_ = device.upload(ranked);

    constexpr Index kMaxLocalBytes = 32 << 10;
    constexpr Index kMaxRowBytes = 128 << 20;
    const Index group_bytes = kWarpItems * ring_ * Index{sizeof(float)};
    const bool row_is_local = group_bytes <= kMaxLocalBytes;
    warp_groups_ = std::clamp<Index>(kMaxRowBytes / group_bytes, 1, device.is_gpu() ? 4096 : 64);
    const cl::Program program =
        device
            .program(std::string(kernels::kDtwCentre) + std::string(kernels::kDtwScreen),
                     {{"ITEMS", kBoundItems},
                      {"CORNER", Screen::kCorner},
                      {"ROWS", strip_rows},
                      {"ROW_IS_LOCAL", row_is_local ? 1 : 0}})
            .get();
    centre_ = cl::Kernel(program, "centre");
    bound_ = cl::Kernel(program, "bound");
    warp_ = cl::Kernel(program, "warp");
    if (!row_is_local) rows_ = device.new_buffer(warp_groups_ * group_bytes);
  }

  std::span<double> buffer_for(Index samples) override {
    if (!buffers_ || std::ssize(buffers_->staging.values()) < samples)
      device_.guarded(
          [&] { buffers_ = std::make_unique<Buffers>(device_, queue_, samples, query_); });
    return buffers_->staging.values().first(samples);
  }

  void search(const Block& block, MatchCollector& matches, PruningCounts& pruning) override {
    if (screen_.handle_if_flat(block, matches, pruning)) return;
    hits_.clear();
    device_.guarded([&] {
      queue_.enqueueWriteBuffer(buffers_->samples, CL_FALSE, 0, block.samples.size_bytes(),
                                block.samples.data());
      for (Range part; part.end < block.windows.size();) {
        part = {part.end,
                std::min(part.end + std::min(step_, most_windows()), block.windows.size())};
        check_cancellation();
        screen_part(block, part, pruning);
        step_ = std::min(4 * step_, std::max(step_, block.windows.size()));
      }
    });
    screen_.confirm(block, hits_, matches);
  }

 private:
  [[nodiscard]] Index group_windows() const { return std::min(kBoundItems, screen_.query.size()); }

  /// Keeps the launches of all threads together short enough for a display's watchdog and for a
  /// cancellation, even if no bound prunes a window.
  [[nodiscard]] Index most_windows() const {
    constexpr Index kMaxCells = Index{1} << 36;
    const Index size = screen_.query.size();
    return kMaxCells / (size * std::min(2 * screen_.query.band + 1, size));
  }

  void screen_part(const Block& block, Range part, PruningCounts& pruning) {
    const float limit = screen_.limit();
    queue_.enqueueWriteBuffer(counts_, CL_FALSE, 0, sizeof(Counts), no_counts_.values().data());
    const std::tuple centred(buffers_->samples, narrow(part.begin), narrow(part.end), query_,
                             buffers_->values, buffers_->remainders, buffers_->exponents);
    launch(queue_, centre_, ceil_div(part.size(), query_.segment_windows) * kBoundItems,
           kBoundItems, centred);
    launch(queue_, bound_, ceil_div(part.size(), group_windows()) * kBoundItems, kBoundItems,
           centred, terms_, ranked_terms_, limit, counts_, buffers_->survivors, buffers_->hits);
    const auto warp_with = [&](const auto& rows) {
      launch(queue_, warp_, warp_groups_ * kWarpItems, kWarpItems, buffers_->values, query_, terms_,
             limit, counts_, buffers_->survivors, buffers_->hits, rows, narrow(ring_));
    };
    if (rows_) {
      warp_with(*rows_);
    } else {
      warp_with(cl::Local(kWarpItems * ring_ * sizeof(float)));
    }

    Counts counts{};
    download(queue_, counts_, std::span(&counts, 1));
    pruning.skipped += counts.skipped;
    pruning.corners += counts.by_corners;
    pruning.query_envelope += counts.by_envelope;
    pruning.abandoned += counts.survivors + counts.extreme - counts.hits;
    pruning.completed += counts.hits;
    std::vector<DeviceHit> found(counts.hits);
    download(queue_, buffers_->hits, found);
    for (const DeviceHit hit : found) {
      hits_.push_back({hit.start, hit.cost});
      screen_.learn(block, hits_.back());
    }
  }

  Screen& screen_;
  OpenClDevice& device_;
  cl::CommandQueue queue_;
  DeviceQuery query_;
  /// The columns that a row of the band keeps, a power of two.
  Index ring_;
  Index warp_groups_ = 0;
  /// The windows of a launch. Few at first, since the limit is of no use until some are measured.
  Index step_ = 4096;
  cl::Buffer terms_;
  cl::Buffer ranked_terms_;
  cl::Buffer counts_;
  /// It is pinned, so that writing it waits for nothing. Oclgrind takes a filled buffer for
  /// undefined.
  PinnedMemory<Counts> no_counts_;
  std::optional<cl::Buffer> rows_;
  cl::Kernel centre_;
  cl::Kernel bound_;
  cl::Kernel warp_;
  std::unique_ptr<Buffers> buffers_;
  std::vector<Hit> hits_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(Screen& screen, const Device& device) {
  return device.opencl->guarded([&] {
    return std::make_unique<DeviceEngine>(screen, *device.opencl, device.setting(kStripRows, 8));
  });
}

}  // namespace quadrat::dtw::opencl

#include "core/dtw/screen.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/base/threads.hpp"
#include "core/device/opencl.hpp"
#include "core/dtw/tuning.hpp"
#include "kernels/dtw/centre.cl.hpp"
#include "kernels/dtw/screen.cl.hpp"

namespace quadrat::dtw::opencl {
namespace {

/// These mirror kernels/dtw/centre.cl and screen.cl.
struct DeviceChannel {
  cl_double centre, flat_tolerance;
};
struct DeviceQuery {
  cl_int exponent, size, band, corner, is_raw, segment_windows, stride, count, room;
};
struct Counts {
  cl_int skipped, by_corners, by_envelope, survivors, hits, extreme;
};
struct DeviceHit {
  cl_int start, query;
  cl_float cost;
};

constexpr Index kBoundItems = 128;
constexpr Index kWarpItems = 32;
static_assert(std::ranges::max(kStripRows.candidates) <= Screen::kMaxRows);

/// Holds what goes with a block of a given size, for all groups in turn.
struct Buffers {
  Buffers(OpenClDevice& device, const cl::CommandQueue& queue, Index count, Index channels,
          Index most_queries)
      : room(std::max(count / channels, most_queries)),
        // A segment has over half as many windows as samples in a window.
        stride(3 * (count / channels)),
        staging(device, queue, count),
        samples(device.new_buffer(count * Index{sizeof(double)})),
        values(device.new_buffer(stride * channels * Index{sizeof(float)})),
        remainders(device.new_buffer(stride * channels * Index{sizeof(float)})),
        exponents(device.new_buffer(count * Index{sizeof(cl_int)})),
        survivors(device.new_buffer(room * (16 + 8 * channels))),
        hits(device.new_buffer(room * Index{sizeof(DeviceHit)})) {}

  Index room;
  Index stride;
  PinnedMemory<double> staging;
  cl::Buffer samples;
  cl::Buffer values;
  cl::Buffer remainders;
  cl::Buffer exponents;
  cl::Buffer survivors;
  cl::Buffer hits;
};

/// Holds the queries of a group on the device, and how the kernels are launched for them.
struct DeviceGroup {
  DeviceGroup(const ScreenGroup& members, OpenClDevice& device, Index strip_rows)
      : screens(members),
        query(members[0]->query),
        windows_per_group(std::min(kBoundItems, query.size())),
        ring(static_cast<Index>(
            std::bit_ceil<std::size_t>(std::min(2 * query.band + strip_rows, query.size()) + 1))),
        step(ceil_div(4096, std::ssize(members))),
        hits(members.size()) {
    std::vector<DeviceChannel> own_channels(query.channels());
    for (Index c = 0; c < query.channels(); ++c)
      own_channels[c] = {members[0]->centres[c], query.flat[c].window};
    std::vector<Screen::Term> all_terms;
    std::vector<Screen::Term> all_ranked;
    for (const Screen* screen : members) {
      all_terms.insert(all_terms.end(), screen->terms.begin(), screen->terms.end());
      all_ranked.insert(all_ranked.end(), screen->ranked_terms.begin(), screen->ranked_terms.end());
      all_ranked.resize(all_terms.size(), screen->terms.back());
    }
    channels = device.upload(own_channels);
    terms = device.upload(all_terms);
    ranked_terms = device.upload(all_ranked);

    constexpr Index kMaxLocalBytes = 32 << 10;
    constexpr Index kMaxRowBytes = 128 << 20;
    warp_groups = std::clamp<Index>(kMaxRowBytes / row_bytes(), 1, device.is_gpu() ? 4096 : 64);
    row_is_local = row_bytes() <= kMaxLocalBytes;
    const cl::Program program =
        device
            .program(std::string(kernels::kDtwCentre) + std::string(kernels::kDtwScreen),
                     {{"ITEMS", kBoundItems},
                      {"CHANNELS", query.channels()},
                      {"CORNER", Screen::kCorner},
                      {"ROWS", strip_rows},
                      {"MAX_ROWS", Screen::kMaxRows},
                      {"ROW_IS_LOCAL", row_is_local ? 1 : 0}})
            .get();
    centre = cl::Kernel(program, "centre");
    bound = cl::Kernel(program, "bound");
    warp = cl::Kernel(program, "warp");
  }

  /// A work-group of `warp` needs so many for its rows.
  [[nodiscard]] Index row_bytes() const { return kWarpItems * ring * Index{sizeof(float)}; }

  [[nodiscard]] DeviceQuery describe(const Buffers& buffers) const {
    return {std::min(std::ilogb(screens[0]->scale), 4096),
            narrow(query.size()),
            narrow(query.band),
            narrow(screens[0]->corner),
            query.is_raw ? 1 : 0,
            narrow(query.size() / windows_per_group * windows_per_group),
            narrow(buffers.stride),
            narrow(std::ssize(screens)),
            narrow(buffers.room)};
  }

  const ScreenGroup& screens;
  const Query& query;
  Index windows_per_group;
  /// The columns that a row of the band keeps, a power of two.
  Index ring;
  /// The windows of a launch. Few at first, since the limit is of no use until some are measured.
  Index step;
  Index warp_groups;
  bool row_is_local;
  cl::Buffer channels;
  cl::Buffer terms;
  cl::Buffer ranked_terms;
  cl::Kernel centre;
  cl::Kernel bound;
  cl::Kernel warp;
  /// These are by member.
  std::vector<std::vector<Hit>> hits;
};

class DeviceEngine final : public Engine {
 public:
  DeviceEngine(std::span<const ScreenGroup> groups, OpenClDevice& device, Index strip_rows)
      : device_(device),
        queue_(device.new_queue()),
        counts_(device.new_buffer(sizeof(Counts))),
        no_counts_(device, queue_, 1) {
    no_counts_.values()[0] = {};
    Index row_bytes = 0;
    for (const ScreenGroup& members : groups) {
      const DeviceGroup& group = groups_.emplace_back(members, device, strip_rows);
      if (!group.row_is_local)
        row_bytes = std::max(row_bytes, group.warp_groups * group.row_bytes());
      most_queries_ = std::max(most_queries_, std::ssize(members));
    }
    if (row_bytes > 0) rows_ = device.new_buffer(row_bytes);
  }

  std::span<double> buffer_for(Index samples) override {
    if (!buffers_ || std::ssize(buffers_->staging.values()) < samples) {
      device_.guarded([&] {
        buffers_ = std::make_unique<Buffers>(device_, queue_, samples, groups_[0].query.channels(),
                                             most_queries_);
      });
    }
    return buffers_->staging.values().first(samples);
  }

  void search(const Block& whole, MatchCollector& matches, PruningCounts& pruning) override {
    bool is_uploaded = false;
    for (DeviceGroup& group : groups_) {
      const Block block = whole.for_query(group.query);
      if (block.windows.empty() || handle_if_flat(group.screens, block, matches, pruning)) continue;
      device_.guarded([&] {
        if (!std::exchange(is_uploaded, true)) {
          queue_.enqueueWriteBuffer(buffers_->samples, CL_FALSE, 0, whole.samples.size_bytes(),
                                    whole.samples.data());
        }
        screen_block(group, block, pruning);
      });
      for (std::size_t member = 0; member < group.hits.size(); ++member)
        group.screens[member]->confirm(block, std::exchange(group.hits[member], {}), matches);
    }
  }

 private:
  void screen_block(DeviceGroup& group, const Block& block, PruningCounts& pruning) {
    // The counts have 32 bits.
    const Index most_windows = (Index{1} << 30) / std::ssize(group.screens);
    for (Index first = 0; first < block.windows.size();) {
      check_cancellation();
      const Range part{first,
                       std::min(first + std::min(group.step, most_windows), block.windows.size())};
      if (!screen_part(group, block, part, pruning)) {
        group.step = ceil_div(part.size(), 4);
        continue;
      }
      first = part.end;
    }
  }

  /// Returns false if the part has too many survivors, and is to be done again in smaller ones.
  bool screen_part(DeviceGroup& group, const Block& block, Range part, PruningCounts& pruning) {
    const Query& query = group.query;
    // This keeps the launches of all threads together short enough for a display's watchdog and for
    // a cancellation, even if no bound prunes a window.
    constexpr Index kMaxCells = Index{1} << 36;
    const Index affordable =
        kMaxCells / (std::ssize(query.values) * std::min(2 * query.band + 1, query.size()));
    DeviceQuery described = group.describe(*buffers_);
    described.room = narrow(std::clamp(affordable, std::ssize(group.screens), buffers_->room));

    const float limit = group.screens[0]->limit();
    queue_.enqueueWriteBuffer(counts_, CL_FALSE, 0, sizeof(Counts), no_counts_.values().data());
    const std::tuple centred(buffers_->samples, narrow(part.begin), narrow(part.end), described,
                             group.channels, buffers_->values, buffers_->remainders,
                             buffers_->exponents);
    launch(queue_, group.centre,
           cl::NDRange(ceil_div(part.size(), described.segment_windows) * kBoundItems,
                       query.channels()),
           cl::NDRange(kBoundItems, 1), centred);
    launch(queue_, group.bound, ceil_div(part.size(), group.windows_per_group) * kBoundItems,
           kBoundItems, centred, group.terms, group.ranked_terms, limit, counts_,
           buffers_->survivors, buffers_->hits);
    const auto warp_with = [&](const auto& rows) {
      launch(queue_, group.warp, group.warp_groups * kWarpItems, kWarpItems, buffers_->values,
             described, group.terms, limit, counts_, buffers_->survivors, buffers_->hits, rows,
             narrow(group.ring));
    };
    if (group.row_is_local) {
      warp_with(cl::Local(group.row_bytes()));
    } else {
      warp_with(rows_);
    }

    Counts counts{};
    download(queue_, counts_, std::span(&counts, 1));
    const Index listed = Index{counts.survivors} + counts.extreme;
    if (listed > described.room) return false;
    if (4 * listed <= described.room)
      group.step = std::min(4 * group.step, std::max(group.step, block.windows.size()));
    pruning.skipped += counts.skipped;
    pruning.corners += counts.by_corners;
    pruning.query_envelope += counts.by_envelope;
    pruning.abandoned += listed - counts.hits;
    pruning.completed += counts.hits;
    std::vector<DeviceHit> found(counts.hits);
    download(queue_, buffers_->hits, found);
    for (const DeviceHit hit : found)
      group.screens[hit.query]->learn(block,
                                      group.hits[hit.query].emplace_back(Hit{hit.start, hit.cost}));
    return true;
  }

  OpenClDevice& device_;
  cl::CommandQueue queue_;
  std::vector<DeviceGroup> groups_;
  Index most_queries_ = 0;
  cl::Buffer counts_;
  /// It is pinned, so that writing it waits for nothing. Oclgrind takes a filled buffer for
  /// undefined.
  PinnedMemory<Counts> no_counts_;
  cl::Buffer rows_;
  std::unique_ptr<Buffers> buffers_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(std::span<const ScreenGroup> groups, const Device& device) {
  // The rows of a strip stay in registers, for every channel.
  const Index strip_rows = groups[0][0]->query.channels() > 4 ? 4 : device.setting(kStripRows, 8);
  return device.opencl->guarded(
      [&] { return std::make_unique<DeviceEngine>(groups, *device.opencl, strip_rows); });
}

}  // namespace quadrat::dtw::opencl

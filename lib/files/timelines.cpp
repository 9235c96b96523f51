#include "files/document.hpp"

namespace quadrat {
namespace {

Timeline take_timeline(const std::string& prefix, Arrays& arrays) {
  if (!arrays.contains(prefix + "time")) return {};
  Document own;
  for (const char* name : {"time", "time_jumps", "time_unit"})
    own.arrays.insert(arrays.extract(prefix + name));
  const auto unit = value_of(kTimeUnits, own.take<std::string>(prefix + "time_unit", {1})[0]);
  const auto knots = own.take<double>(prefix + "time", {-1, 2});
  const auto jumps = own.take<Index>(prefix + "time_jumps", {-1, 2});
  Timeline time{unit.value_or(TimeUnit::number)};
  for (std::size_t i = 0; i < knots.size(); i += 2) time.knots.push_back({knots[i], knots[i + 1]});
  for (std::size_t i = 0; i < jumps.size(); i += 2) time.jumps.push_back({jumps[i], jumps[i + 1]});
  const auto is_sound = [&](Timeline::Jump jump) {
    return jump.row > 0 && static_cast<double>(jump.row) <= time.knots.back().row &&
           jump.absent >= 0;
  };
  if (!unit || time.empty() || !std::ranges::is_sorted(time.jumps, {}, &Timeline::Jump::row) ||
      !std::ranges::all_of(time.jumps, is_sound))
    throw InputError("/{}time is out of range", prefix);
  return time;
}

}  // namespace

void store_timeline(const Timeline& time, const std::string& prefix, Arrays& arrays) {
  if (time.empty()) return;
  arrays[prefix + "time"] = as_pairs<double>(time.knots);
  arrays[prefix + "time_jumps"] = as_pairs<Index>(time.jumps);
  arrays[prefix + "time_unit"] =
      as_vector(std::vector{std::string(name_of(kTimeUnits, time.unit))});
}

void store_timelines(const Timelines& times, Arrays& arrays) {
  store_timeline(times.first, "", arrays);
  store_timeline(times.second, "second_", arrays);
}

Timelines take_timelines(Arrays& arrays) {
  return {take_timeline("", arrays), take_timeline("second_", arrays)};
}

}  // namespace quadrat

#include "input/text/dates.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "files/messages.hpp"
#include "input/text/cells.hpp"

namespace quadrat {
namespace {

/// Of two that fit equally well, the earlier is taken.
constexpr std::array kDateFormats{
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y",  "%m-%d-%Y",
    "%d.%m.%y", "%d/%m/%y", "%m/%d/%y", "%d-%b-%Y", "%d-%b-%y", "%d %b %Y", "%b %d, %Y", "%b %d %Y",
    "%Y-%m",    "%Y/%m",    "%m/%Y",    "%b %Y",    "%b-%Y",    "%b-%y",    "%Y%m%d",    ""};
constexpr std::array kDigitFormats{"%Y%m%d%H%M%S", "%Y%m%d%H%M", "%Y%m%d%H", "%Y%m"};
/// These may stand between a date and its time of day, which may have a cell of its own.
constexpr const char* kBeforeClock = "T_ ,;\t\"";

/// Reads a time of day and its zone, and returns whether that is all of the text.
bool read_clock(const char* text, double& seconds, std::optional<double>& offset) {
  std::tm parts{};
  const char* rest = strptime(text, "%H:%M:%S", &parts);
  double fraction = 0;
  if (rest == nullptr) {
    parts = {};
    rest = strptime(text, "%H:%M", &parts);
    if (rest == nullptr) rest = strptime(text, "%H.%M.%S", &parts);
  } else if (*rest == '.' || *rest == ',') {
    const std::string_view digits(rest + 1, std::strspn(rest + 1, "0123456789"));
    fraction = parse_real("0." + std::string(digits)).value_or(0);
    rest += 1 + digits.size();
  }
  if (rest == nullptr) return false;
  const std::string suffix = lower_case(trim(rest));
  if (suffix == "am" || suffix == "pm") {
    parts.tm_hour = parts.tm_hour % 12 + (suffix == "pm" ? 12 : 0);
  } else if (suffix == "utc" || suffix == "gmt") {
    offset = 0;
  } else if (!suffix.empty()) {
    rest = strptime(rest, " %z", &parts);
    if (rest == nullptr || *rest != 0) return false;
    offset = static_cast<double>(parts.tm_gmtoff);
  }
  seconds = 3600 * parts.tm_hour + 60 * parts.tm_min + parts.tm_sec + fraction;
  return true;
}

}  // namespace

/// Returns what follows the date, or null if there is none.
const char* TimeCells::Reading::read_day(const std::string& text) {
  if (*format == 0) return text.c_str();
  const auto ends_at = [&](const char* rest) {
    return std::strchr(kBeforeClock, *rest) != nullptr;
  };
  if (!last_date.empty() && text.starts_with(last_date) && ends_at(&text[last_date.size()]))
    return &text[last_date.size()];
  std::tm parts{.tm_mday = 1};
  const char* rest = strptime(text.c_str(), format, &parts);
  if (rest == nullptr || !ends_at(rest)) return nullptr;
  const std::chrono::year_month_day date(std::chrono::year(1900 + parts.tm_year),
                                         std::chrono::month(parts.tm_mon + 1),
                                         std::chrono::day(parts.tm_mday));
  // strptime() would take a year or a month of one digit, and so read 200 or 20241 as a date.
  const std::string_view pattern = format;
  const bool is_cut = pattern.starts_with("%Y%m") && rest - text.c_str() != std::ssize(pattern) + 2;
  if (!date.ok() || date.year() < std::chrono::year(1000) || is_cut) return nullptr;
  last_date.assign(text.c_str(), rest);
  last_day = static_cast<double>(timegm(&parts));
  return rest;
}

bool TimeCells::Reading::add(const std::string& text) {
  std::vector<double>& values = times.values;
  double clock = 0;
  std::optional<double> offset;
  const char* rest = read_day(text);
  if (rest == nullptr) return false;
  rest += std::strspn(rest, kBeforeClock);
  if (*rest != 0 && !read_clock(rest, clock, offset)) return false;
  // Without a date, only the fall of the clock shows that midnight has passed.
  if (*format == 0 && !values.empty() && last_day + clock < values.back() - kSecondsPerDay / 2)
    last_day += kSecondsPerDay;
  values.push_back(last_day + clock);
  if (offset) times.offsets.resize(values.size(), *offset);
  return true;
}

TimeCells::TimeCells(const TableOptions& options, bool takes_numbers) : options_(&options) {
  const auto add_format = [&](const char* format) {
    const std::string_view pattern = format;
    const bool is_doubtful = pattern.starts_with("%d") || pattern.starts_with("%m");
    const bool has_both = pattern.find("%d") != kNotFound && pattern.find("%m") != kNotFound;
    if (options.date_order && is_doubtful && has_both &&
        pattern.starts_with("%d") != (options.date_order == DateOrder::day_first))
      return;
    readings_.push_back(
        {format, {.unit = pattern.empty() ? TimeUnit::clock : TimeUnit::date_and_time}});
  };
  if (takes_numbers) std::ranges::for_each(kDigitFormats, add_format);
  std::ranges::for_each(kDateFormats, add_format);
  if (takes_numbers) readings_.push_back({nullptr});
}

void TimeCells::add(std::string_view text) {
  text = text.substr(std::min(text.find_first_not_of(" \t\",;"), text.size()));
  text_ = text.substr(0, text.find_last_not_of(" \t\",;") + 1);
  std::erase_if(readings_, [&](Reading& reading) {
    if (reading.format != nullptr && reading.add(text_) && !text_.empty()) return false;
    const Cell cell = read_cell(text_, options_->decimal, options_->missing_markers);
    reading.times.values.resize(rows_);
    reading.times.values.push_back(cell.value);
    return cell.kind != Cell::Kind::missing &&
           (reading.format != nullptr || cell.kind == Cell::Kind::text);
  });
  if (readings_.empty() && refusal_.empty()) {
    refusal_ = fmt::format(
        "row {}: {} is no time like those above it; correct it, or give --rows or --time-column "
        "none",
        options_->first_row + rows_, excerpt(text_));
  }
  ++rows_;
}

Times TimeCells::finish() && {
  if (readings_.empty()) throw InputError("{}", refusal_);
  std::vector<Index> faults;
  for (Reading& reading : readings_) {
    reading.times.fill_blanks();
    if (readings_.size() == 1) return std::move(reading.times);
    const Spacing spacing = spacing_of(reading.times);
    faults.push_back(spacing.fault.empty() ? std::ssize(spacing.jumps) : rows_);
  }
  Reading& best = readings_[std::ranges::min_element(faults) - faults.begin()];
  const auto is_rival = [&](const Reading& other) {
    return faults[&other - readings_.data()] == std::ranges::min(faults) &&
           other.times.unit == best.times.unit && other.times.values != best.times.values;
  };
  if (std::ranges::any_of(readings_, is_rival))
    note(fmt::format("dates such as {} are taken to begin with the day; --date-order changes that",
                     excerpt(text_)));
  return std::move(best.times);
}

bool TimeCells::is_time(std::string_view text) {
  const TableOptions options;
  TimeCells cells(options, false);
  cells.add(text);
  return !cells.readings_.empty() && !is_missing(cells.readings_[0].times.values[0]);
}

bool TimeCells::is_time_of_day(std::string_view text) {
  double seconds = 0;
  std::optional<double> offset;
  return read_clock(std::string(text).c_str(), seconds, offset);
}

std::optional<double> TimeCells::universal_time_of(std::string_view text) {
  Reading reading{kDateFormats[0]};
  if (!reading.add(std::string(text))) return std::nullopt;
  return reading.times.universal()[0];
}

}  // namespace quadrat

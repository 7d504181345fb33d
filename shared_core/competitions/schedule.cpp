#include "shared_core/competitions/schedule.hpp"

#include <cctz/civil_time.h>
#include <cctz/time_zone.h>

#include <algorithm>
#include <charconv>

namespace match3 {
namespace {

using PeriodUnit = CalendarPeriod::Unit;

constexpr std::int64_t seconds_per_day = 86'400;
constexpr std::int64_t seconds_per_usual_month = 2'629'746;
constexpr std::int64_t max_period_seconds = 120 * seconds_per_usual_month;

cctz::time_zone zone_named(const std::string& name) {
    cctz::time_zone zone;
    cctz::load_time_zone(name, &zone);
    return zone;
}

cctz::civil_second civil_of(const WallTime& time) {
    return cctz::civil_second(time.year, time.month, time.day, time.hour, time.minute, time.second);
}

cctz::civil_second civil_at(std::int64_t utc_ms, const cctz::time_zone& zone) {
    return cctz::convert(cctz::time_point<cctz::seconds>(cctz::seconds(utc_ms / 1'000)), zone);
}

/// It keeps the wall's time that was meant, even one that the clocks skip, so that later days go on from that.
struct ZonedTime {
    cctz::civil_second wall;
    std::int64_t utc_ms = 0;
};

ZonedTime zoned(const cctz::civil_second& wall, const cctz::time_zone& zone) {
    return {wall, cctz::convert(wall, zone).time_since_epoch().count() * 1'000};
}

ZonedTime later_by(const ZonedTime& time, const CalendarPeriod& period, std::int64_t times,
                   const cctz::time_zone& zone) {
    const std::int64_t count = period.count * times;
    if (period.unit == PeriodUnit::second) {
        const std::int64_t utc_ms = time.utc_ms + count * 1'000;
        return {civil_at(utc_ms, zone), utc_ms};
    }
    if (period.unit == PeriodUnit::day) return zoned(time.wall + count * seconds_per_day, zone);
    // The 31st is the last day of a shorter month.
    const cctz::civil_month month = cctz::civil_month(time.wall) + count;
    const int day = std::min(time.wall.day(), (cctz::civil_day(month + 1) - 1).day());
    return zoned(
        cctz::civil_second(month.year(), month.month(), day, time.wall.hour(), time.wall.minute(), time.wall.second()),
        zone);
}

/// From 0.
RunTimes nth_run(const Schedule& schedule, const cctz::time_zone& zone, std::int64_t number) {
    const ZonedTime first = zoned(civil_of(schedule.starts), zone);
    const ZonedTime start = schedule.every ? later_by(first, *schedule.every, number, zone) : first;
    const std::int64_t next_ms = schedule.every ? later_by(first, *schedule.every, number + 1, zone).utc_ms : INT64_MAX;
    if (!schedule.lasts || schedule.lasts == schedule.every) return {start.utc_ms, next_ms};
    return {start.utc_ms, std::min(later_by(start, *schedule.lasts, 1, zone).utc_ms, next_ms)};
}

}  // namespace

std::int64_t CalendarPeriod::shortest_seconds() const {
    return unit == Unit::month ? count * 28 * seconds_per_day : usual_seconds();
}

std::int64_t CalendarPeriod::usual_seconds() const {
    return count * (unit == Unit::second ? 1 : unit == Unit::day ? seconds_per_day : seconds_per_usual_month);
}

std::optional<CalendarPeriod> parse_period(std::string_view text) {
    std::int32_t count = 1;
    text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), count).ptr - text.data());
    if (count < 1) return std::nullopt;
    if (text.starts_with(' ')) text.remove_prefix(1);
    if (text.ends_with('s')) text.remove_suffix(1);
    constexpr std::pair<std::string_view, CalendarPeriod> words[] = {
        {"second", {1}},
        {"minute", {60}},
        {"hour", {3'600}},
        {"day", {1, PeriodUnit::day}},
        {"week", {7, PeriodUnit::day}},
        {"month", {1, PeriodUnit::month}},
        {"year", {12, PeriodUnit::month}},
    };
    for (const auto& [word, one] : words) {
        const CalendarPeriod period{one.count * count, one.unit};
        if (word == text && period.usual_seconds() <= max_period_seconds) return period;
    }
    return std::nullopt;
}

bool is_time_zone(const std::string& name) {
    // The library would also take a path, and "localtime", which differs from node to node.
    const auto fits = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '/' || c == '_' || c == '-' || c == '+';
    };
    if (name.empty() || name.front() < 'A' || name.front() > 'Z' || !std::ranges::all_of(name, fits)) return false;
    cctz::time_zone zone;
    return cctz::load_time_zone(name, &zone);
}

std::int64_t utc_ms_of(const WallTime& time, const std::string& zone) {
    return zoned(civil_of(time), zone_named(zone)).utc_ms;
}

WallTime wall_time_of(std::int64_t utc_ms, const std::string& zone) {
    const cctz::civil_second wall = civil_at(utc_ms, zone_named(zone));
    return {static_cast<int>(wall.year()), wall.month(), wall.day(), wall.hour(), wall.minute(), wall.second()};
}

std::optional<RunTimes> run_from(const Schedule& schedule, std::int64_t utc_ms) {
    const cctz::time_zone zone = zone_named(schedule.time_zone);
    RunTimes run = nth_run(schedule, zone, 0);
    if (schedule.every) {
        // Months and changes of the clocks put an estimate off by less than one run.
        const std::int64_t passed = (utc_ms - run.starts_ms) / 1'000 / schedule.every->usual_seconds();
        std::int64_t number = std::max<std::int64_t>(passed - 1, 0);
        run = nth_run(schedule, zone, number);
        while (run.ends_ms <= std::max(utc_ms, run.starts_ms)) run = nth_run(schedule, zone, ++number);
    }
    const bool too_late = schedule.until && run.starts_ms >= zoned(civil_of(*schedule.until), zone).utc_ms;
    return run.ends_ms > utc_ms && !too_late ? std::optional(run) : std::nullopt;
}

std::optional<RunTimes> run_after(const Schedule& schedule, const std::optional<RunTimes>& last, std::int64_t utc_ms) {
    if (!last) return run_from(schedule, utc_ms);
    const auto run = run_from(schedule, std::max(utc_ms, last->ends_ms));
    if (!run) return run;
    const bool half_is_left = run->ends_ms - last->ends_ms >= last->ends_ms - run->starts_ms;
    return run->starts_ms != last->starts_ms && half_is_left ? run : run_from(schedule, run->ends_ms);
}

}  // namespace match3

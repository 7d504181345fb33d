#include "competitions_toml.hpp"

namespace match3 {
namespace {

constexpr std::size_t max_schedule_word_bytes = 64;
constexpr int earliest_year = 2000;
constexpr int latest_year = 2200;

CalendarPeriod as_period(const toml::node& node, const std::string& key) {
    const auto period = node.is_string() ? parse_period(as_line(node, key, max_schedule_word_bytes)) : std::nullopt;
    if (period) return *period;
    toml_file::fail(node.source(), key + R"( must be a length of time in quotes, up to 10 years, such as "90 minutes",)"
                                         R"( "12 hours", "2 days", "week" or "month")");
}

WallTime as_wall_time(const toml::node& node, const std::string& key, const std::string& zone) {
    const auto* moment = node.as_date_time();
    const toml::date date = moment != nullptr ? moment->get().date : node.value_or(toml::date());
    if (date.year < earliest_year || date.year > latest_year) {
        toml_file::fail(node.source(), key + " must be a day or a time with no quotes, such as 2027-01-31 or " +
                                           "2027-01-31T18:00:00, in the years 2000 to 2200");
    }
    const toml::time time = moment != nullptr ? moment->get().time : toml::time();
    const WallTime wall{date.year, date.month, date.day, time.hour, time.minute, time.second};
    if (moment == nullptr) return wall;
    const auto& offset = moment->get().offset;
    return offset ? wall_time_of(utc_ms_of(wall, "UTC") - std::int64_t{offset->minutes} * 60'000, zone) : wall;
}

}  // namespace

Schedule read_schedule(Section& table, const toml::table& keys, std::optional<CalendarPeriod> every) {
    using toml_file::fail;
    Schedule schedule{.every = every};
    table.read("time_zone", [&](const toml::node& node) {
        const std::string zone = as_line(node, "time_zone", max_schedule_word_bytes);
        if (!is_time_zone(zone)) {
            fail(node.source(),
                 "there is no time zone " + in_quotes(zone) +
                     R"( here. A name is like "Europe/Berlin", and any but "UTC" needs the package tzdata)");
        }
        schedule.time_zone = zone;
    });
    table.require("starts", "it needs a first start, as in starts = 2027-01-31T18:00:00");
    table.read("starts", [&](auto& node) { schedule.starts = as_wall_time(node, "starts", schedule.time_zone); });
    table.read("every", [&](auto& node) { schedule.every = as_period(node, "every"); });
    if (!every && !keys.contains("every"))
        table.require("lasts", R"(it needs lasts, as in lasts = "2 days", or every, as in every = "week", or both)");
    table.read("lasts", [&](const toml::node& node) {
        schedule.lasts = as_period(node, "lasts");
        if (schedule.every && schedule.lasts->shortest_seconds() > schedule.every->shortest_seconds())
            fail(node.source(), "lasts is longer than the time from one start to the next, so runs would overlap");
    });
    table.read("until", [&](const toml::node& node) {
        schedule.until = as_wall_time(node, "until", schedule.time_zone);
        if (!every && !keys.contains("every"))
            fail(node.source(), "until ends a series that recurs, so it needs every");
        if (utc_ms_of(*schedule.until, "UTC") <= utc_ms_of(schedule.starts, "UTC"))
            fail(node.source(), "until must be later than starts");
    });
    return schedule;
}

}  // namespace match3

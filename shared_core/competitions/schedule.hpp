#pragma once

// When a tournament, a league or a season runs.

#include <cstdint>
#include <optional>
#include <string>

namespace match3 {

/// Days and months are the calendar's, so a day across a change of the clocks has 23 or 25 hours.
struct CalendarPeriod {
    enum class Unit : std::uint8_t { second, day, month };

    std::int64_t count = 0;
    Unit unit = Unit::second;

    /// The least that it can be on a calendar with no change of the clocks, and about what it is on average.
    [[nodiscard]] std::int64_t shortest_seconds() const;
    [[nodiscard]] std::int64_t usual_seconds() const;

    friend bool operator==(const CalendarPeriod&, const CalendarPeriod&) = default;
};

/// As in "week", "2 days" or "90 minutes". Nothing if it is none, or over ten years.
[[nodiscard]] std::optional<CalendarPeriod> parse_period(std::string_view text);

/// What a clock on the wall shows.
struct WallTime {
    int year = 1970;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
};

/// Whether this machine's database of time zones has it, as in "Europe/Berlin". "UTC" needs none.
[[nodiscard]] bool is_time_zone(const std::string& name);
/// A time that the clocks skip is the moment of the jump, and one that they repeat is its first passing.
[[nodiscard]] std::int64_t utc_ms_of(const WallTime& time, const std::string& zone);
[[nodiscard]] WallTime wall_time_of(std::int64_t utc_ms, const std::string& zone);

struct Schedule {
    std::string time_zone = "UTC";
    WallTime starts;
    /// It has at least one of these two. Without `lasts`, each run goes on until the next.
    std::optional<CalendarPeriod> lasts;
    std::optional<CalendarPeriod> every;
    /// No run starts then or later.
    std::optional<WallTime> until;
};

struct RunTimes {
    std::int64_t starts_ms = 0;
    std::int64_t ends_ms = 0;

    friend bool operator==(const RunTimes&, const RunTimes&) = default;
};

/// The run that is under way at this time, or else the next. Runs never overlap.
[[nodiscard]] std::optional<RunTimes> run_from(const Schedule& schedule, std::int64_t utc_ms);

/// The same for a series whose `last` run, as it really was, may have followed another schedule. No run takes place
/// twice, nor one of which the last has left less than half.
[[nodiscard]] std::optional<RunTimes> run_after(const Schedule& schedule, const std::optional<RunTimes>& last,
                                                std::int64_t utc_ms);

}  // namespace match3

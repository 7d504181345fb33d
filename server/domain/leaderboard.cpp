#include "server/domain/leaderboard.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>

#include "server/domain/modes.hpp"

namespace match3::server {
namespace {

using namespace std::chrono;

constexpr std::size_t max_subject_length = 64;
constexpr std::size_t version_length = 16;

sys_days day_of(std::int64_t utc_ms) {
    return floor<days>(sys_time<milliseconds>(milliseconds(utc_ms)));
}

std::int64_t start_of(sys_days day) {
    return day.time_since_epoch().count() * day_ms;
}

std::string two_digits(std::int64_t number) {
    return (number < 10 ? "0" : "") + std::to_string(number);
}

/// The number that the text has at this place, or 0.
int number_at(std::string_view text, std::size_t start, std::size_t digits) {
    const std::string_view part = text.substr(std::min(start, text.size()), digits);
    int number = 0;
    std::from_chars(part.data(), part.data() + part.size(), number);
    return number;
}

bool is_subject(std::string_view text) {
    const auto allowed = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '_';
    };
    return !text.empty() && text.size() <= max_subject_length && std::all_of(text.begin(), text.end(), allowed);
}

/// The only one that could have this id. Its own id shows whether it does.
Leaderboard candidate(std::string_view kind, std::string_view subject) {
    if (kind == "named") return {"named." + std::string(subject), LeaderboardKind::named};
    if (kind == "level") return level_leaderboard(subject);
    for (const ModeSpec& spec : mode_specs()) {
        if (kind == "rating" && spec.rated && subject == name_of_mode(spec.mode)) return rating_leaderboard(spec.mode);
    }
    const year in_year(number_at(subject, 0, 4));
    if (in_year <= year(1970)) return all_time_leaderboard();
    if (kind == "daily") {
        const year_month_day date = in_year / number_at(subject, 5, 2) / number_at(subject, 8, 2);
        return daily_leaderboard(date.ok() ? start_of(date) : 0);
    }
    // The 4th of January is always in the first week.
    return weekly_leaderboard(start_of(sys_days(in_year / January / 4) + weeks(number_at(subject, 6, 2) - 1)));
}

}  // namespace

std::string day_name(std::int64_t utc_ms) {
    const year_month_day date(day_of(utc_ms));
    return std::to_string(int{date.year()}) + "-" + two_digits(unsigned{date.month()}) + "-" +
           two_digits(unsigned{date.day()});
}

std::string_view Leaderboard::subject() const {
    const std::string_view rest = std::string_view(id).substr(id.find('.') + 1);
    return rest.substr(0, rest.find('.'));
}

std::string play_version(LevelSpec spec) {
    spec.goal.stars.clear();
    return to_hex(sha256({encode_level(spec)})).substr(0, version_length);
}

Leaderboard level_leaderboard(std::string_view level_id) {
    return {"level." + std::string(level_id), LeaderboardKind::level};
}

Leaderboard level_leaderboard(std::string_view level_id, std::string_view version) {
    Leaderboard board = level_leaderboard(level_id);
    board.id.append(".").append(version);
    board.version = version;
    return board;
}

Leaderboard daily_leaderboard(std::int64_t utc_ms) {
    const std::int64_t starts_ms = start_of(day_of(utc_ms));
    return {"daily." + day_name(utc_ms), LeaderboardKind::daily, Tally::best_score, starts_ms, starts_ms + day_ms};
}

Leaderboard weekly_leaderboard(std::int64_t utc_ms) {
    const sys_days monday = day_of(utc_ms) - (weekday(day_of(utc_ms)) - Monday);
    // An ISO week belongs to the year of its Thursday.
    const sys_days thursday = monday + days(3);
    const year in_year = year_month_day(thursday).year();
    const auto week = floor<weeks>(thursday - sys_days(in_year / January / 1)).count() + 1;
    return {"timed." + std::to_string(int{in_year}) + "-W" + two_digits(week), LeaderboardKind::timed,
            Tally::best_score, start_of(monday), start_of(monday + weeks(1))};
}

Leaderboard all_time_leaderboard() {
    return {"timed.all", LeaderboardKind::timed};
}

Leaderboard rating_leaderboard(Mode mode) {
    return {"rating." + std::string(name_of_mode(mode)), LeaderboardKind::rating, Tally::rating};
}

std::optional<Leaderboard> parse_leaderboard(std::string_view id) {
    const std::size_t dot = id.find('.');
    if (const std::size_t last = id.rfind('.'); last != dot) {
        const std::string_view level = id.substr(dot + 1, last - dot - 1);
        const std::string_view version = id.substr(last + 1);
        const bool is_version =
            version.size() == version_length && version.find_first_not_of("0123456789abcdef") == std::string_view::npos;
        if (!id.starts_with("level.") || !is_subject(level) || !is_version) return std::nullopt;
        return level_leaderboard(level, version);
    }
    if (dot == std::string_view::npos || !is_subject(id.substr(dot + 1))) return std::nullopt;
    Leaderboard board = candidate(id.substr(0, dot), id.substr(dot + 1));
    return board.id == id ? std::optional(std::move(board)) : std::nullopt;
}

}  // namespace match3::server

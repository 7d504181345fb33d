#include "server/domain/modes.hpp"

namespace match3::server {
namespace {

using Leaderboards = std::vector<Leaderboard>;

std::uint32_t count(int setting) {
    return static_cast<std::uint32_t>(setting);
}

Terms timed_terms(const ModeSettings& settings) {
    Terms terms;
    terms.seconds = count(settings.timed_seconds);
    terms.lag_credit = GameTime(settings.lag_credit_ms);
    return terms;
}

Terms race_terms(const ModeSettings& settings) {
    Terms terms = timed_terms(settings);
    terms.seconds = count(settings.race_seconds);
    terms.grace_seconds = count(settings.grace_seconds);
    return terms;
}

Terms duel_terms(const ModeSettings& settings) {
    Terms terms = race_terms(settings);
    terms.seconds = 0;
    terms.turns = {count(settings.duel_moves), count(settings.duel_rounds), count(settings.duel_turn_seconds),
                   count(settings.duel_missed_turns)};
    return terms;
}

Leaderboards campaign_leaderboards(const Opening& opening, const SeatResult& result, std::int64_t /*created_ms*/) {
    return result.verdict == Verdict::won ? Leaderboards{level_leaderboard(opening.level_id)} : Leaderboards();
}

Leaderboards timed_leaderboards(const Opening& /*opening*/, const SeatResult& result, std::int64_t created_ms) {
    return result.score > 0 ? Leaderboards{weekly_leaderboard(created_ms), all_time_leaderboard()} : Leaderboards();
}

Leaderboards daily_leaderboards(const Opening& /*opening*/, const SeatResult& result, std::int64_t created_ms) {
    return result.score > 0 ? Leaderboards{daily_leaderboard(created_ms)} : Leaderboards();
}

constexpr ModeSpec specs[] = {
    {.mode = Mode::campaign, .levels = LevelSource::campaign, .hints = true, .leaderboards = campaign_leaderboards},
    {.mode = Mode::solo, .levels = LevelSource::any, .hints = true, .practice = true},
    {.mode = Mode::timed,
     .levels = LevelSource::setting,
     .level_setting = &ModeSettings::timed_level,
     .terms = timed_terms,
     .leaderboards = timed_leaderboards},
    {.mode = Mode::daily, .levels = LevelSource::daily, .leaderboards = daily_leaderboards},
    {.mode = Mode::race,
     .levels = LevelSource::setting,
     .level_setting = &ModeSettings::race_level,
     .most_seats = max_seats,
     .rated = true,
     .hides_boards = true,
     .terms = race_terms},
    {.mode = Mode::duel,
     .levels = LevelSource::setting,
     .level_setting = &ModeSettings::duel_level,
     .most_seats = 2,
     .rated = true,
     .terms = duel_terms},
};

constexpr ModeSpec no_mode{.levels = LevelSource::any};

}  // namespace

std::span<const ModeSpec> mode_specs() {
    return specs;
}

const ModeSpec& spec_of(Mode mode) {
    const std::size_t place = static_cast<std::size_t>(mode) - 1;
    return place < std::size(specs) ? specs[place] : no_mode;
}

std::set<Mode> every_mode() {
    std::set<Mode> modes;
    for (const ModeSpec& spec : specs) modes.insert(spec.mode);
    return modes;
}

std::vector<Mode> rated_modes() {
    std::vector<Mode> modes;
    for (const ModeSpec& spec : specs) {
        if (spec.rated) modes.push_back(spec.mode);
    }
    return modes;
}

}  // namespace match3::server

#include "match3/rules/terms.hpp"

#include <algorithm>

namespace match3 {
namespace {

bool grants_fit(const Terms& terms, int seats) {
    for (const Boosters& granted : terms.boosters) {
        for (const Booster booster : all_boosters) {
            if (granted[booster] > max_boosters) return false;
        }
    }
    return (terms.boosters.empty() || static_cast<int>(terms.boosters.size()) == seats) &&
           terms.continue_seconds <= max_continue_seconds;
}

std::optional<std::string> duel_misfit(const Level& level, const Terms& terms) {
    const auto within = [](std::uint32_t number, std::uint32_t most) { return number >= 1 && number <= most; };
    const Turns& turns = terms.turns;
    if (!within(turns.moves, max_moves_per_turn) || !within(turns.rounds, max_rounds) ||
        !within(turns.seconds, max_level_seconds) || !within(turns.misses, max_rounds)) {
        return "a duel has 1 to 10 moves a turn, 1 to 100 rounds, 1 to 3600 seconds a turn and 1 to 100 missed turns";
    }
    const LevelSpec& spec = level.spec();
    if (spec.moves != 0 || spec.seconds != 0 || terms.seconds != 0 || level.ends_at_goal() ||
        level.has(Behavior::countdown)) {
        return "a duel's level has no move limit, time limit, goal or countdown piece";
    }
    return std::nullopt;
}

}  // namespace

int seats_in(Mode mode) {
    switch (mode) {
        case Mode::campaign:
        case Mode::solo:
        case Mode::timed:
        case Mode::daily: return 1;
        case Mode::race:
        case Mode::duel: return 2;
    }
    return 0;
}

std::uint32_t rules_of(const Level& level, const Terms& terms) {
    const bool needs_second =
        terms.takes_grants || std::any_of(terms.boosters.begin(), terms.boosters.end(),
                                          [](const Boosters& granted) { return granted.has_row_or_column(); });
    return std::max(level.spec().rules, needs_second ? second_rules_version : first_rules_version);
}

std::optional<std::string> misfit(const Level& level, Mode mode, const Terms& terms, int seats) {
    const int fewest = seats_in(mode);
    if (fewest == 0 || seats < fewest || seats > (mode == Mode::race ? max_seats : fewest)) {
        return "the players do not fit the mode";
    }
    if (!grants_fit(terms, seats)) return "the boosters or the wait for a continue are out of range";
    if (terms.seconds > max_level_seconds || terms.grace_seconds > max_grace_seconds || terms.lag_credit < GameTime{} ||
        terms.lag_credit > max_lag_credit) {
        return "the time limit, the grace period or the lag credit is out of range";
    }
    if (seats > 1 && terms.continue_seconds != 0) return "only a game with one seat waits for a continue";
    if (seats > 1 && terms.takes_grants) return "only a game with one seat takes grants";
    if (seats == 1 && terms.grace_seconds != 0) return "only a game with several seats has a grace period";
    if (mode == Mode::duel) return duel_misfit(level, terms);
    if (terms.turns != Turns{}) return "only a duel has turns";
    if ((mode == Mode::timed || mode == Mode::race) && terms.seconds == 0 && level.spec().seconds == 0) {
        return "a timed game or a race needs a time limit";
    }
    return std::nullopt;
}

}  // namespace match3

#pragma once

#include <array>
#include <optional>
#include <string>

#include "match3/rules/terms.hpp"

namespace match3::server {

class Catalog;

inline constexpr std::array all_modes{Mode::campaign, Mode::solo, Mode::timed, Mode::daily, Mode::race, Mode::duel};

/// The numbers of timed games, races and duels. A game keeps those that it was made with.
struct ModeSettings {
    std::string timed_level = "modern";
    int timed_seconds = 60;
    std::string race_level = "modern";
    int race_seconds = 90;
    std::string duel_level = "modern";
    int duel_moves = 2;
    int duel_rounds = 5;
    int duel_turn_seconds = 30;
    int duel_missed_turns = 2;
    /// Long enough for a phone to change networks, or to reload the page.
    int grace_seconds = 30;
    /// A round trip on a poor mobile link.
    int lag_credit_ms = 400;

    /// For players who are connected when their game is made, and for those whom a backend has yet to send there.
    int ready_seconds = 15;
    int backend_ready_seconds = 600;
    /// How long a player cannot queue after a first failure to get ready. It grows with each further one.
    int no_show_seconds = 10;
    /// In rating points: at first, and what each second of waiting adds.
    int queue_window = 100;
    int queue_widening = 25;
    /// 0: no bot is offered.
    int bot_wait_seconds = 15;
    int room_seconds = 1'800;

    /// Empty for a mode with no level of its own.
    [[nodiscard]] std::string level_of(Mode mode) const;
    [[nodiscard]] Terms terms_of(Mode mode) const;
    /// Why the mode cannot be played on its level, if it cannot.
    [[nodiscard]] std::optional<std::string> check_level(Mode mode, const Catalog& catalog) const;
};

[[nodiscard]] inline bool has_rivals(Mode mode) {
    return mode == Mode::race || mode == Mode::duel;
}

[[nodiscard]] inline int most_seats_in(Mode mode) {
    return mode == Mode::race ? max_seats : seats_in(mode);
}

}  // namespace match3::server

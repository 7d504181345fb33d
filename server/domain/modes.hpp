#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "match3/rules/terms.hpp"
#include "server/domain/leaderboard.hpp"

namespace match3::server {

/// The numbers of timed games, races and duels. A game keeps those that it was made with.
struct ModeSettings {
    /// Each level that is empty is the game's own choice.
    std::string timed_level;
    int timed_seconds = 60;
    std::string race_level;
    int race_seconds = 90;
    std::string duel_level;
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
};

/// Where a game's level comes from.
enum class LevelSource : std::uint8_t {
    /// The player names one of the campaign's that is unlocked, and a win counts for their progress.
    campaign,
    /// The player names any of the campaign or the practice list.
    any,
    /// The game or a setting names it. Only a backend may name another.
    setting,
    /// The server draws one for each day. A player's first try at it is the ranked one.
    daily,
};

/// All that the server treats differently from one mode to the next.
struct ModeSpec {
    Mode mode{};
    LevelSource levels{};
    /// With `LevelSource::setting`.
    std::string ModeSettings::*level_setting = nullptr;
    int most_seats = 1;
    /// Each update names a legal swap.
    bool hints = false;
    /// Nothing is at stake unless a backend made the game, so by default it is not examined for cheating.
    bool practice = false;
    /// It has a rating, which a game of two can change.
    bool rated = false;
    /// Seats play from one seed, so no board may be watched until the end.
    bool hides_boards = false;
    /// A game keeps those that it was made with.
    Terms (*terms)(const ModeSettings&) = [](const ModeSettings&) { return Terms(); };
    /// Those that a ranked seat's result counts for, beside its rating's.
    std::vector<Leaderboard> (*leaderboards)(const Opening&, const SeatResult&, std::int64_t created_ms) =
        [](const Opening&, const SeatResult&, std::int64_t) { return std::vector<Leaderboard>(); };

    [[nodiscard]] bool has_rivals() const { return most_seats > 1; }
    [[nodiscard]] bool player_names_level() const {
        return levels == LevelSource::campaign || levels == LevelSource::any;
    }
};

/// In the order of their numbers.
[[nodiscard]] std::span<const ModeSpec> mode_specs();
/// For a number that is no mode's, as in a request or from a later release, one that has nothing.
[[nodiscard]] const ModeSpec& spec_of(Mode mode);
[[nodiscard]] std::set<Mode> every_mode();
[[nodiscard]] std::vector<Mode> rated_modes();

}  // namespace match3::server

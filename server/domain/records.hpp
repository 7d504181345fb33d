#pragma once

// Players and games, as the store takes and gives them.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match3/replay/record.hpp"
#include "server/domain/bans.hpp"
#include "server/domain/ratings.hpp"

namespace match3::server {

/// A game's short name inside the database.
using GameNumber = std::int64_t;
/// One run of a node. It owns its games and its part of the log.
using Epoch = std::int64_t;
/// Counts an epoch's commits from 1.
using CommitNumber = std::int64_t;

/// The one account behind every bot's seat. Those of people are random.
inline constexpr PlayerId bot_id{'m', 'a', 't', 'c', 'h', '3', ' ', 'b', 'o', 't'};

struct Account {
    PlayerId id{};
    std::int64_t created_ms = 0;
    bool banned = false;
    /// Empty for a guest.
    std::string studio_id;
    std::string name;
    /// A program on the server. It never ranks.
    bool bot = false;
    bool deleted = false;
    /// By staff.
    bool hidden = false;
    /// A new guest is on trial until it has played this many more games.
    std::int64_t trial_games = 0;
    BanTerms ban;
    /// Until then, their games may count for a competition that they have entered.
    std::int64_t competes_until_ms = 0;
    /// Staff have marked it as one, so statistics leave it out.
    bool test = false;

    /// Whether leaderboards show their entries.
    [[nodiscard]] bool listed() const { return !banned && !hidden && trial_games == 0; }
};

struct PlayerSkill {
    Skill skill;
    /// The rated games that it rests on.
    std::int64_t games = 0;
    /// Recent wins over guests on trial, less the losses to them.
    std::int64_t easy_wins = 0;
};

struct Best {
    std::uint32_t score = 0;
    std::uint32_t stars = 0;
    /// Of the first win. 0 under release 0.1.
    std::int64_t won_ms = 0;
};

/// The campaign levels that a player has won.
using Progress = std::map<std::string, Best, std::less<>>;

/// Numbered as in the schema.
enum class VoidReason : std::uint8_t { never_started = 1, restored, damaged, cancelled = 5 };

/// Players are not shown their games that are void or set aside.
enum class Audience : std::uint8_t { player, staff };

struct SeatListing {
    PlayerId player{};
    std::string studio_id;
    /// Once the game has finished.
    SeatResult result;
    std::string name;
    bool bot = false;
    bool deleted = false;
    bool on_trial = false;
    /// Whether it may count for the mode's own leaderboards.
    bool ranked = false;
    /// Before a rated game.
    std::optional<Rating> rating;
    Skill skill;
    // These two come with the result, and are empty while the game is `voided`.
    std::int32_t rating_change = 0;
    std::vector<std::string> leaderboards;
    /// For staff: what a hold has kept of a deleted account.
    std::string held_name;
    std::string held_studio_id;
};

struct GameListing {
    GameNumber number = 0;
    GameId id{};
    Mode mode = Mode::solo;
    std::string level;
    std::int64_t created_ms = 0;
    /// When it finished or became void, or 0.
    std::int64_t ended_ms = 0;
    std::optional<EndReason> end_reason;
    std::optional<VoidReason> void_reason;
    bool damaged = false;
    std::string reference;
    std::vector<SeatListing> seats;
    /// A named one's id.
    std::string leaderboard;
    bool watchable = false;
    bool rated = false;
    /// A backend made it.
    bool ordered = false;
    /// By staff. Unlike a game with a `void_reason`, it is played to its end and has a replay.
    bool voided = false;
    bool held = false;
    /// It is a race or a duel that has not started.
    bool awaits_seats = false;
    /// The id of the one that it is a try at.
    std::optional<Bytes<16>> challenge;
    /// It has to do with its player's wallet.
    bool has_stakes = false;
    /// It counts for a competition.
    bool competes = false;
    /// The id of the one that it was started for, if any.
    std::string competition;

    /// Strangers were paired for it, now or before a rematch.
    [[nodiscard]] bool from_queue() const {
        return watchable && !ordered && std::none_of(seats.begin(), seats.end(), std::mem_fn(&SeatListing::bot));
    }

    /// Null if the player has none.
    [[nodiscard]] const SeatListing* seat_of(const PlayerId& player) const {
        for (const SeatListing& seat : seats) {
            if (seat.player == player) return &seat;
        }
        return nullptr;
    }
};

}  // namespace match3::server

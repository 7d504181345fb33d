#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/domain/records.hpp"
#include "server/domain/world.hpp"
#include "server/play/lag.hpp"
#include "server/runtime/commit.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

struct Session;

struct LiveSeat {
    Session* session = nullptr;
    /// A legal swap or booster that came before the board had settled.
    std::optional<Input::What> early_move;
    /// The encoded update that made the current board, and the seat's own input if that caused it.
    std::string last_update;
    std::optional<Input::What> last_input;
    /// Only while the seat's link can earn credit.
    std::unique_ptr<Lag> lag;
};

/// What a race or a duel has beyond a game with one seat.
struct MultiplayerState {
    /// As last read from the database: names, ratings, and where the game came from.
    GameListing listing;
    /// Those who watch or follow it.
    std::vector<Session*> audience;
    /// When it becomes void, while a seat is not ready.
    Time ready_by = never;
    bool is_void = false;
    /// It has ended, and `listing` does not hold the rating changes yet.
    bool awaits_ratings = false;
    /// For each seat: the key of its request for a rematch, or empty.
    std::vector<std::string> rematch_keys;
    /// For each seat that is here and ready. They are recorded together, so no game starts without one of its players.
    std::vector<std::optional<Bytes<16>>> nonces;
    /// The seat that called it off.
    std::optional<Seat> withdrew;

    /// Of its standings: when the next are due, when the last were made, and what those waited for.
    Time broadcast_due = never;
    Time broadcast_at = Time::min();
    Mark broadcast_with;
};

/// What a game has that has to do with its player's wallet.
struct LiveStakes {
    /// The schema's Stakes.
    std::string bytes;
    /// The help whose payment is being stored.
    std::optional<Input::What> awaited;
};

/// A game in memory. It may be ahead of the database, but no player sees it so.
struct LiveGame {
    GameNumber number = 0;
    Opening opening;
    std::shared_ptr<const StoredLevel> level;
    std::vector<Nonce> nonces;
    /// From the last nonce on.
    std::optional<Game> game;
    std::vector<LiveSeat> seats;
    /// Null with one seat.
    std::unique_ptr<MultiplayerState> multiplayer;
    /// Null if it has none.
    std::unique_ptr<LiveStakes> stakes;

    /// The steady time at which game time was 0, while the clock runs.
    std::optional<Time> origin;
    /// After an outage: where the clock stands, and when it goes on even if a seat is still away.
    GameTime stopped_at{};
    Time resume_at = never;
    /// When the clock next needs attention.
    Time alarm = never;
    /// Inputs in the record that only tell of the link or an outage.
    int notes = 0;

    /// The end of the record, which only the log has so far, and the size of what the last checkpoint stored.
    std::string tail;
    std::int64_t checkpoint_size = 0;
    CommitNumber first_tail_commit = 0;
    Time first_tail_at{};
    /// What is sent about the game waits until this is durable.
    Mark written;
    Time last_used{};
    bool awaits_chore = false;

    [[nodiscard]] bool ended() const { return game && game->ending(); }
    [[nodiscard]] bool has_deadline() const { return game && game->deadline(); }
    [[nodiscard]] bool is_void() const { return multiplayer && multiplayer->is_void; }
    /// Nothing more will be added to its record.
    [[nodiscard]] bool over() const { return ended() || is_void(); }
    /// The game must have started.
    [[nodiscard]] GameTime time_at(Time now) const {
        return std::max(game->time(), origin ? std::chrono::floor<GameTime>(now - *origin) : stopped_at);
    }

    [[nodiscard]] bool has_nonce(Seat seat) const;
    [[nodiscard]] bool is_ready(Seat seat) const {
        return has_nonce(seat) || (multiplayer && multiplayer->nonces[seat]);
    }
    [[nodiscard]] std::optional<Seat> seat_of(const PlayerId& player) const;
    [[nodiscard]] bool is_bot(Seat seat) const { return multiplayer && multiplayer->listing.seats[seat].bot; }
    [[nodiscard]] bool is_present(Seat seat) const { return seats[seat].session != nullptr || is_bot(seat); }
    [[nodiscard]] bool wants_rematch(Seat seat) const {
        return is_bot(seat) || !multiplayer->rematch_keys[seat].empty();
    }
    [[nodiscard]] bool anyone_there() const;
    /// The audience, but for players who follow their own game.
    [[nodiscard]] std::uint32_t count_watchers() const;

    /// The players come first.
    template <class Visit>
    void for_each_session(Visit visit) const {
        for (const LiveSeat& seat : seats) {
            if (seat.session != nullptr) visit(*seat.session);
        }
        if (!multiplayer) return;
        for (Session* session : multiplayer->audience) visit(*session);
    }
};

}  // namespace match3::server

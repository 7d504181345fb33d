#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/node/catalog.hpp"
#include "server/node/world.hpp"

namespace match3::server {

struct Session;

enum class LoadFailure : std::uint8_t { not_found, damaged, too_new, is_void };

struct LiveSeat {
    Session* session = nullptr;
    /// A legal swap or booster that came before the board had settled.
    std::optional<Input::What> held;
    /// The input that made the current board, and the encoded update for it.
    std::optional<Input::What> last_input;
    std::string last_update;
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
    /// The moves that each continue granted.
    std::vector<std::uint32_t> continues;

    /// The steady time at which game time was 0, while the clock runs.
    std::optional<Time> origin;
    /// After an outage: where the clock stands, and when it goes on even if a seat is still away.
    GameTime stopped_at{};
    Time resume_at = never;
    /// When the clock next needs attention.
    Time alarm = never;
    /// Inputs in the record that only tell of the link or an outage.
    int notes = 0;

    /// The end of the record, which only the log holds so far, and the size of the rest.
    std::string unfolded;
    std::int64_t folded_size = 0;
    CommitNumber first_unfolded_commit = 0;
    Time first_unfolded_at{};
    /// What is sent about the game waits for this commit.
    CommitNumber last_commit = 0;
    Time last_used{};
    bool awaits_chore = false;

    [[nodiscard]] bool ended() const { return game && game->ending(); }
    [[nodiscard]] bool has_deadline() const { return game && game->deadline(); }
    [[nodiscard]] bool anyone_seated() const {
        return std::any_of(seats.begin(), seats.end(), [](const LiveSeat& seat) { return seat.session != nullptr; });
    }
};

}  // namespace match3::server

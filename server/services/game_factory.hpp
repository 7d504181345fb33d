#pragma once

#include "match3/v1/lobby.pb.h"
#include "server/db/database.hpp"
#include "server/domain/limits.hpp"
#include "server/domain/records.hpp"
#include "server/domain/world.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

/// What only a studio's backend can ask for.
struct BackendOrder {
    std::string key;
    /// Of all that it asked for, so that a repeat can be told from another request with the same key.
    Hash hash{};
    std::string reference;
    /// A named one's id, or empty.
    std::string leaderboard;
    /// For each seat, or for none.
    std::vector<Boosters> boosters;
    std::uint32_t continue_seconds = 0;
};

struct GameRequest {
    struct Entrant {
        PlayerId player{};
        /// Of the player's own request. Empty for the bot, and in a backend's game.
        std::string key;
    };

    Mode mode{};
    /// Empty for the mode's own choice.
    std::string level;
    std::vector<Entrant> seats;
    /// It is rated only if it has two seats that both rank.
    bool rated = false;
    /// Anybody may find it, watch it and have its replay.
    bool watchable = false;
    /// Boosters may be granted during play, whatever the level. The client needs CAPABILITY_RULES_2 for that.
    bool takes_grants = false;
    /// Outside the campaign: its one seat may use boosters from stock and buy continues, if `capabilities` allow.
    bool bought_help = false;
    /// The queue has paired them, so only their latest blocks count.
    bool queued = false;
    /// Of a client that is to be given no game that it cannot show.
    std::optional<std::uint32_t> capabilities;
    /// The try that the player was offered.
    std::optional<v1::DailyTry> daily;
    std::optional<BackendOrder> order;
    /// The id of the competition that it is a try at, or empty.
    std::string competition;
};

/// A game that has been stored.
struct MadeGame {
    GameNumber number = 0;
    Opening opening;
    std::shared_ptr<const StoredLevel> level;
    /// Only for a race or a duel.
    std::optional<GameListing> listing;
    /// The schema's Stakes, or empty.
    std::string stakes;
};

/// Why no new game was made.
struct CreateError {
    v1::Error error;
    /// The player to whom that is due, if it is due to one.
    std::optional<PlayerId> player;
    /// The game that answers their request, or the backend's, in place of a new one.
    std::optional<GameListing> earlier;
};

using Creation = Result<MadeGame, CreateError>;

/// The one way to make a game, whoever asks. It is set up on the node's thread, and called in a transaction that
/// writes.
class GameFactory {
public:
    /// With an `owner` of 0, the game is left to whichever node its players reach.
    GameFactory(World& world, const Limits& limits, Catalog catalog, Epoch owner, GameRequest request);

    Creation operator()(Database& db) const;

    /// One that makes the game on this level and with this time limit, whatever the mode has now, and for no
    /// leaderboard.
    [[nodiscard]] GameFactory like(Catalog::Entry level, std::uint32_t seconds) const;

private:
    using Accounts = std::vector<Account>;

    [[nodiscard]] std::optional<CreateError> find_earlier(Database& db) const;
    [[nodiscard]] Result<Catalog::Entry, v1::Error> choose_level(Database& db) const;
    [[nodiscard]] Result<Catalog::Entry, v1::Error> choose_campaign_level(Database& db) const;
    [[nodiscard]] std::optional<CreateError> check_daily_try(Database& db, const Account& player) const;
    [[nodiscard]] std::optional<CreateError> check_blocks(Database& db) const;
    [[nodiscard]] std::optional<CreateError> check(Database& db, const Accounts& accounts, const Level& level) const;
    MadeGame store(Database& db, const Accounts& accounts, const Catalog::Entry& level, const Terms& terms,
                   const std::string& stakes) const;

    const Limits& limits_;
    Catalog catalog_;
    Epoch owner_;
    GameRequest request_;
    const ModeSpec& spec_;
    std::int64_t utc_ms_;
    /// All but its level.
    Opening opening_;
    std::optional<Catalog::Entry> given_level_;
};

// Checks of the factory's that the lobby also makes beforehand, so that nobody waits for a game that they cannot have.

[[nodiscard]] std::optional<v1::Error> check_key_and_mode(std::string_view request_key, v1::Mode mode);
/// The same for the key alone.
[[nodiscard]] std::optional<v1::Error> check_key(std::string_view request_key);
/// Why the player cannot have one more game, if so. The error names them.
[[nodiscard]] std::optional<v1::Error> check_player(Database& db, const Account& account, bool with_rivals,
                                                    int max_unfinished);
/// Why the id is not that of a named leaderboard, if it is not.
[[nodiscard]] std::optional<v1::Error> check_named_id(std::string_view id);
/// The level that a setting gives the mode, unless it is missing or does not suit it.
[[nodiscard]] Result<Catalog::Entry, v1::Error> configured_level(const Catalog& catalog, const ModeSettings& settings,
                                                                 Mode mode);
[[nodiscard]] v1::Error starts_switched_off();
[[nodiscard]] v1::Error no_choice_of_level();

}  // namespace match3::server

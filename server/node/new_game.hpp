#pragma once

// Making a game, for a player who asks and for a backend alike.

#include "match3/v1/game.pb.h"
#include "server/node/catalog.hpp"
#include "server/node/counters.hpp"
#include "server/node/modes.hpp"

namespace match3::server {

/// All that a game needs from the node's thread before its level is chosen.
struct NewGame {
    /// With its id, mode, players, secret and terms.
    Opening opening;
    /// Its owner, or 0 to leave it to whichever node its players reach.
    Epoch epoch = 0;
    std::int64_t utc_ms = 0;
    int max_unfinished = 0;
};

/// A game that has been stored.
struct MadeGame {
    GameNumber number = 0;
    Opening opening;
    std::shared_ptr<const StoredLevel> level;
    /// Only for a race or a duel.
    std::optional<GameListing> listing;
};

[[nodiscard]] std::optional<v1::Error> check_key_and_mode(std::string_view request_key, v1::Mode mode);
/// Why the player cannot have one more game in this mode, if so. The error names them. No other node can change that
/// until the transaction ends.
[[nodiscard]] std::optional<v1::Error> check_player(Store& store, const PlayerId& player, Mode mode,
                                                    int max_unfinished);
[[nodiscard]] v1::Error starts_switched_off();
[[nodiscard]] v1::Error no_choice_of_level();

/// The level that the settings give a timed game, a race or a duel, unless it is missing or does not suit the mode.
Result<Catalog::Entry, v1::Error> level_for(const Catalog& catalog, const ModeSettings& modes, Mode mode);

Result<MadeGame, v1::Error> make_game(Store& store, NewGame game, const Catalog::Entry& level,
                                      const GameRequest& request);

// For the metrics and the log, once the outcome is durable.
void note_made(Counters& counters, const Opening& opening);
void note_refused(Counters& counters, const v1::Error& error);

}  // namespace match3::server

#pragma once

#include "server/api/call.hpp"
#include "server/services/friends.hpp"

namespace match3::server::player_api {

/// What a route has found out before it writes.
struct Groundwork {
    /// Why it cannot go on, if it cannot.
    std::optional<v1::Error> refusal;
    /// A second player whose rows it changes.
    std::optional<PlayerId> other;
    /// The answer if that player is banned or gone.
    v1::Error missing;
    /// Gets the pair. Without a second player, the caller stands on both sides.
    std::function<Response(Database&, const PlayerPair&)> write;
};

/// Reads on a query's thread, and then writes. `Answer::commit` locks the caller before all else, whereas two players
/// have to be locked in the order of their ids.
[[nodiscard]] Answer read_then_write(const Call& call, std::function<Groundwork(Database&, const Caller&)> read);

}  // namespace match3::server::player_api

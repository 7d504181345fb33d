#pragma once

#include <map>

#include "server/play/live_game.hpp"
#include "server/runtime/runtime.hpp"
#include "server/runtime/sessions.hpp"

namespace match3::server {

/// Tells all who are at a race or a duel how it stands. Changes that come close together share one message.
class StandingsBroadcaster : Component {
public:
    explicit StandingsBroadcaster(Runtime& runtime) : Component(runtime) {}

    /// Does nothing for a game with one seat.
    void changed(LiveGame& live) {
        if (live.multiplayer) schedule(live);
    }
    /// Without waiting for other changes.
    void broadcast(LiveGame& live);
    void forget(LiveGame& live);

    [[nodiscard]] Time deadline() const { return due_.empty() ? never : due_.begin()->first.first; }
    void tick();

private:
    void schedule(LiveGame& live);

    std::map<std::pair<Time, GameNumber>, LiveGame*> due_;
};

}  // namespace match3::server

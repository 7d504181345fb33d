#pragma once

#include <map>

#include "server/node/live_game.hpp"
#include "server/node/sessions.hpp"

namespace match3::server {

/// Tells all who are at a race or a duel how it stands. Changes that come close together share one message.
class Announcer {
public:
    Announcer(World& world, Journal& journal, Sessions& sessions)
        : world_(world), journal_(journal), sessions_(sessions) {}

    /// Does nothing for a game with one seat.
    void changed(LiveGame& live) {
        if (live.contest) schedule(live);
    }
    /// Without waiting for other changes.
    void announce(LiveGame& live);
    void forget(LiveGame& live);

    [[nodiscard]] Time deadline() const { return due_.empty() ? never : due_.begin()->first.first; }
    void tick();

private:
    void schedule(LiveGame& live);

    World& world_;
    Journal& journal_;
    Sessions& sessions_;
    std::map<std::pair<Time, GameNumber>, LiveGame*> due_;
};

}  // namespace match3::server

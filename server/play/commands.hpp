#pragma once

#include "match3/v1/peers.pb.h"
#include "server/play/referee.hpp"
#include "server/runtime/runtime.hpp"

namespace match3::server {

/// What a backend or a player asks of a game over HTTP, with no need to be at it. Each call returns why it was not
/// done, unless it has been, now or before.
class Commands : Component {
public:
    Commands(Runtime& runtime, Clocks& clocks, ReadyCheck& ready_check, Referee& referee)
        : Component(runtime), clocks_(clocks), ready_check_(ready_check), referee_(referee) {}

    std::optional<v1::Error> grant_continue(LiveGame& live, std::uint32_t number, std::uint32_t moves);
    /// A grant whose key the game has had is not made again.
    std::optional<v1::Error> grant_boosters(LiveGame& live, Grant grant);
    /// The game may have left memory afterwards.
    std::optional<v1::Error> obey(LiveGame& live, const v1::PeerCommand& command);

private:
    std::optional<v1::Error> request_continue(LiveGame& live, std::uint32_t number);

    Clocks& clocks_;
    ReadyCheck& ready_check_;
    Referee& referee_;
};

}  // namespace match3::server

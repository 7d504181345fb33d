#pragma once

// The answers to Join and Follow.

#include "server/play/live_game.hpp"
#include "server/runtime/runtime.hpp"

namespace match3::server {

/// Sends a snapshot of the session's game, or the offer of a seat that is not ready, or nothing.
void show_game(Runtime& runtime, Session& session);

/// The refusal waits for `mark`.
void refuse_join(Sessions& sessions, Session& session, Role role, const std::string& game_id, const v1::Error& error,
                 Mark mark);

}  // namespace match3::server

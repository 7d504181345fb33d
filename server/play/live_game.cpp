#include "server/play/live_game.hpp"

#include <algorithm>

#include "server/runtime/sessions.hpp"

namespace match3::server {

bool LiveGame::has_nonce(Seat seat) const {
    return std::any_of(nonces.begin(), nonces.end(), [&](const Nonce& nonce) { return nonce.seat == seat; });
}

std::optional<Seat> LiveGame::seat_of(const PlayerId& player) const {
    const auto found = std::find(opening.players.begin(), opening.players.end(), player);
    return found != opening.players.end() ? std::optional(static_cast<Seat>(found - opening.players.begin()))
                                          : std::nullopt;
}

bool LiveGame::anyone_there() const {
    bool found = false;
    for_each_session([&](const Session&) { found = true; });
    return found;
}

std::uint32_t LiveGame::count_watchers() const {
    const auto count = std::count_if(multiplayer->audience.begin(), multiplayer->audience.end(),
                                     [&](const Session* session) { return !seat_of(session->player); });
    return static_cast<std::uint32_t>(count);
}

}  // namespace match3::server

#include "server/lobby/start_limiter.hpp"
#include "server/lobby/matchmaker.hpp"
#include "server/messages/errors.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Thousands of phones can share a carrier's address, and all start at once when an event opens.
constexpr int address_burst_minutes = 5;

/// The key of a request that leads to a stored game, which is empty for StartRoom. Nothing for any other request.
std::optional<std::string> key_of_start(const v1::LobbyRequest& request) {
    switch (request.kind_case()) {
        case v1::LobbyRequest::kStartGame: return request.start_game().request_key();
        case v1::LobbyRequest::kEnterQueue: return request.enter_queue().request_key();
        case v1::LobbyRequest::kRematch: return request.rematch().request_key();
        case v1::LobbyRequest::kStartRoom: return "";
        default: return std::nullopt;
    }
}

}  // namespace

bool StartLimiter::refuses(Session& session, const v1::LobbyRequest& request) {
    const auto key = key_of_start(request);
    // The node that has the connection has counted it.
    if (!key || session.is_remote()) return false;
    // The player comes first, so that one who floods does not use up what the others at their address share.
    const std::size_t player = std::hash<std::string_view>()(view(session.player));
    const bool own_allowed = by_player_.allow(player, world_.now(), limits_.starts_per_minute);
    if (own_allowed &&
        by_address_.allow(session.address, world_.now(), limits_.address_starts_per_minute, address_burst_minutes)) {
        return false;
    }
    ++counters_.limits_hit.start_rate;
    const v1::Error error =
        own_allowed ? rate_limited("too many games were started from this address",
                                   Time(1min) / limits_.address_starts_per_minute)
                    : rate_limited("you have started too many games", Time(1min) / limits_.starts_per_minute);
    v1::LobbyEvent answer = start_refused(*key, error);
    if (request.has_start_room()) *answer.mutable_refused() = error;
    sessions_.send(session, answer);
    return true;
}

}  // namespace match3::server

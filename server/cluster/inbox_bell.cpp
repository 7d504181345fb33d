#include "server/cluster/inbox_bell.hpp"

#include <algorithm>

namespace match3::server {
namespace {

// About 18 kB, however many a payout tells in one commit.
constexpr int max_addressees_per_message = 1'000;

}  // namespace

void InboxBell::ring(std::vector<PlayerId> players) {
    std::ranges::sort(players);
    players.erase(std::unique(players.begin(), players.end()), players.end());
    std::erase_if(players, [this](const PlayerId& player) { return ring_here(player); });
    const std::vector<ConnectionId> links = peers_.links();
    while (!links.empty() && !players.empty()) {
        v1::PeerMessage message;
        v1::PeerPlayers& told = *message.mutable_inbox_changed();
        for (; !players.empty() && told.ids_size() < max_addressees_per_message; players.pop_back())
            told.add_ids(players.back().data(), players.back().size());
        for (const ConnectionId link : links) peers_.send(link, message);
    }
}

void InboxBell::hear(const v1::PeerPlayers& players) {
    for (const std::string& id : players.ids()) {
        if (const auto player = from_bytes<PlayerId>(id)) ring_here(*player);
    }
}

bool InboxBell::ring_here(const PlayerId& player) {
    const Session* session = sessions_.find(player);
    if (session == nullptr || session->is_remote()) return false;
    if (session->has(v1::CAPABILITY_INBOX)) {
        v1::ServerMessage message;
        message.mutable_lobby()->mutable_inbox_changed();
        sessions_.deliver(*session, message.SerializeAsString());
    }
    return true;
}

}  // namespace match3::server

#pragma once

#include "server/lobby/rooms.hpp"
#include "server/play/standings_broadcaster.hpp"

namespace match3::server {

/// Why a player's connection has to end.
struct Expulsion {
    enum class Cause : std::uint8_t { banned, signed_out, moved, deleted };

    Cause cause{};
    /// If there is one, a connection that another token opened stays.
    std::optional<Hash> token;
    BanTerms ban;
};

/// Brings connections, rooms and live games into line with what has been stored about an account.
class AccountChanges : Component {
public:
    AccountChanges(Runtime& runtime, LiveGames& games, Matchmaker& matchmaker, Rooms& rooms,
                   StandingsBroadcaster& standings)
        : Component(runtime), games_(games), matchmaker_(matchmaker), rooms_(rooms), standings_(standings) {}

    /// Ends the player's connection, if there is one, and tells it why.
    void expel(const PlayerId& player, const Expulsion& expulsion);
    /// The same, for a notice from another node, if that still holds.
    void expel_for(const Notice& notice);
    /// Shows the name that the player has now to those in their room and at their games.
    void renamed(const PlayerId& player);

private:
    LiveGames& games_;
    Matchmaker& matchmaker_;
    Rooms& rooms_;
    StandingsBroadcaster& standings_;
};

}  // namespace match3::server

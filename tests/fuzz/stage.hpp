#pragma once

#include <map>

#include "tests/sim/machine.hpp"

namespace match3::fuzz {

/// The real node and routes, with players and games. Each input finds them in the same state, so that one which fails
/// does so by itself.
class Stage {
public:
    static constexpr int players = 3;

    /// The one stage, as it was at first.
    static Stage& fresh();

    /// In place of the player's last connection. The last player speaks JSON.
    void connect(int player);
    void send(int player, std::string_view message);
    /// Encoded as that player speaks.
    [[nodiscard]] static std::string encoded(int player, const std::string& json);
    /// Some legal swap in the game, if it is in play.
    void move(int player, const std::string& game);
    /// Gets ready for the game, and makes up to that many moves.
    void play(const std::vector<int>& seated, const std::string& game, int moves);

    server::Response request(const server::Request& request);
    server::Response admin(const std::string& method, const std::string& path, const std::string& body = "");
    /// Returns the game's id.
    std::string order(const std::string& mode, const std::string& level, const std::vector<int>& seated);

    void wait(server::Time duration);
    void restart();

    server::Machine machine;
    std::array<std::string, players> ids;
    std::array<std::string, players> tokens;
    /// The first player's, and a duel of the first two that nobody has joined.
    std::string finished_game;
    std::string solo_game;
    std::string duel;
    /// Since each last connected.
    std::array<std::vector<std::string>, players> heard;

private:
    Stage();
    /// No input may make a commit fail: that would send every player away.
    void commit();
    void settle();

    std::array<server::ConnectionId, players> connections_{};
    server::ConnectionId last_connection_ = 0;
    int orders_ = 0;
};

}  // namespace match3::fuzz

#pragma once

#include "tests/support/server.hpp"

namespace match3::e2e {

[[nodiscard]] std::string text_at(const boost::json::value& value, const char* pointer);

/// Somebody who plays by hand over the JSON subprotocol.
struct Guest {
    /// What a studio's backend hands its player.
    struct Ticket {
        std::string token;
        std::string game_id;
    };

    /// Each returns with the game's first snapshot.
    Guest(const Server& on, const std::string& mode, const std::string& level);
    Guest(const Server& on, const Ticket& ticket);

    boost::json::value sign_in();
    [[nodiscard]] std::string join() const { return R"({"join": {"gameId": ")" + game_id + "\"}}"; }
    void play_hint();

    const Server& server;
    std::string token;
    std::optional<JsonSocket> socket;
    std::string game_id;
    boost::json::value snapshot;
    boost::json::value state;

private:
    void enter();
};

}  // namespace match3::e2e

#pragma once

#include <optional>
#include <string>

#include "codec/structs.hpp"
#include "match3/session.h"

namespace match3::sdk {

/// Sees the player's request for a game through to its answer, across any number of links.
class Lobby {
public:
    explicit Lobby(match3_client& client) : client_(client) {}

    /// `kind` is a field of LobbyRequest. Returns false for one that is sent only once, if there is no link.
    bool ask(match3_time now, const Field& kind, Source request);
    /// Each of these repeats what the new link does not know of.
    void connected(match3_time now);
    void seated(match3_time now);

    /// Returns whether the news assigns the game that the player waits for.
    bool receive(const match3_v1_lobby_event& news);

    /// The player has left the game, or gone to another.
    void left_game();
    void forget();

private:
    struct Wish {
        std::uint32_t kind = 0;
        std::string key;
        /// The encoded LobbyRequest to repeat.
        std::string request;
        /// Of a queue.
        std::uint32_t mode = 0;
    };

    bool send(match3_time now, const std::string& request);
    [[nodiscard]] bool wishes(std::uint32_t kind) const { return wish_ && wish_->kind == kind; }
    [[nodiscard]] bool has_key(const char* key) const { return wish_ && wish_->key == key; }

    match3_client& client_;
    std::optional<Wish> wish_;
    std::optional<std::string> following_;
};

/// Null unless the news is a refusal.
[[nodiscard]] const match3_v1_error* error_in(const match3_v1_lobby_event& news);

}  // namespace match3::sdk

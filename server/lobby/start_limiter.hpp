#pragma once

#include "server/runtime/runtime.hpp"

namespace match3::server {

/// Every game is stored, so requests for one are limited for each player and each address.
class StartLimiter : Component {
public:
    explicit StartLimiter(Runtime& runtime) : Component(runtime) {}

    /// If it returns true, it has answered the request.
    bool refuses(Session& session, const v1::LobbyRequest& request);

private:
    RateLimiters<std::size_t> by_player_;
    RateLimiters<std::size_t> by_address_;
};

}  // namespace match3::server

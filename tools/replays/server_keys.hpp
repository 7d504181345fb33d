#pragma once

#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "match3/replay/replay.hpp"
#include "server/fetch/fetch.hpp"

namespace match3::tools {

/// What a server says of its keys. Only https, or a server on this machine, will do: on any other way somebody could
/// swap them.
class ServerKeys {
public:
    /// Throws `std::runtime_error` with the cause.
    explicit ServerKeys(const std::string& url);

    /// There is at least one.
    std::set<PublicKey> trusted;
    std::set<PublicKey> revoked;

    /// Whether the server has this very file as the game's replay. The error says why it could not be asked. Any thread
    /// may call.
    Result<bool, std::string> holds(const GameId& game, std::string_view file);

private:
    /// `path` is what follows /api/v1/.
    Result<server::FetchAnswer, std::string> get(const std::string& path);

    server::FetchRequest request_;
    std::mutex mutex_;
    server::Fetcher fetcher_;
};

}  // namespace match3::tools

#pragma once

#include <array>

#include "server/messages/errors.hpp"
#include "server/node/parts.hpp"

namespace match3::server {

/// Takes each message from a player or another node to the part that deals with it.
class Dispatcher : Component {
public:
    explicit Dispatcher(Parts& parts) : Component(parts.runtime), parts_(parts) {}

    void receive(Session& session, std::string_view bytes, Encoding frame);
    void hear(ConnectionId link, std::string_view bytes);

private:
    /// Closes the session if it returns true.
    bool floods(Session& session, bool too_fast);
    void dispatch(Session& session, const v1::ClientMessage& message);
    void dispatch(Session& session, const v1::LobbyRequest& request);
    void pong(Session& session);
    void malformed(Session& session, std::string_view cause);
    void out_of_order(Session& session, std::string_view cause);

    Parts& parts_;
    /// Room for a message while it is handled, so that a move allocates none.
    alignas(8) std::array<char, 1024> arena_block_{};
};

}  // namespace match3::server

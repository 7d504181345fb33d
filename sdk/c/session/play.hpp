#pragma once

#include <optional>
#include <string>

#include "play/client.hpp"
#include "session/fairness.hpp"
#include "session/lobby.hpp"
#include "session/network.hpp"

namespace match3::sdk {

/// The play socket. It is the host of a `match3_client`: it carries out that one's orders, and turns its news into
/// typed events.
class Play {
public:
    Play(const match3_session_options& options, Network& network, Events& events, Storage& storage);

    [[nodiscard]] match3_client& client() const { return *client_; }
    /// Whether the server's last word was that it does not know the token.
    [[nodiscard]] bool token_refused() const { return token_refused_; }

    /// Closes any link, with no STOPPED. Unless the token is empty, it then opens one with that.
    void use_token(match3_time now, const std::string& token);
    /// The next account has nothing to do with this one's game or wait.
    void forget(match3_time now);

    bool ask(match3_time now, const Field& kind, const Source& request);
    void join(match3_time now, const std::string& game_id);
    void watch(match3_time now, const std::string& game_id, std::uint32_t seat);
    void leave(match3_time now);

    void receive(match3_time now, const Report& report);
    void tick(match3_time now);
    /// To be called after anything that was done to the client.
    void flush(match3_time now) { obey(now, nullptr); }

private:
    /// The one that the client has just been given.
    struct Frame {
        std::shared_ptr<Arena> arena;
        const match3_v1_server_message* message = nullptr;
        client::ServerMessage read;
        Grid before;
    };

    void receive_frame(match3_time now, std::string_view bytes);
    void drop_malformed(match3_time now, const Malformed& cause);
    void obey(match3_time now, const Frame* frame);
    void tell_of_link(const match3_event& event);
    void tell_of_frame(match3_time now, const match3_event& event, const Frame& frame);
    void tell_of_lobby(match3_time now, Event event);
    void tell_of_game(const match3_event& news, const Frame& frame);

    Network& network_;
    Events& events_;
    std::string app_version_;
    bool asks_to_be_ready_;
    std::unique_ptr<match3_client> client_;
    Lobby lobby_{*client_};
    Fairness fairness_;
    /// The transport's id, or 0.
    std::uint32_t socket_ = 0;
    /// What the server said before it closes this socket.
    std::optional<Event> cause_;
    bool token_refused_ = false;
};

}  // namespace match3::sdk

#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "match3/v1/play.pb.h"
#include "server/domain/limits.hpp"
#include "server/runtime/commit_queue.hpp"
#include "server/runtime/rate_limiter.hpp"

namespace match3::server {

struct LiveGame;

/// What a session is at its game for. A watcher is shown a board, and a follower only the standings.
enum class Role : std::uint8_t { player, watcher, follower };

/// Where else than at its own node a connection is served.
struct Relayed {
    /// The links behind which it has a remote session.
    std::vector<ConnectionId> links;
    /// Each is one of those, or 0.
    ConnectionId game_link = 0;
    ConnectionId lobby_link = 0;
    GameId game{};
};

/// One connection, and who is behind it. A remote session is the same for a connection that ends at another node.
struct Session {
    enum class Stage : std::uint8_t { connected, signing_in, signed_in };

    ConnectionId connection = 0;
    /// For a remote session: the link to its gateway, and the connection's number there.
    ConnectionId gateway = 0;
    ConnectionId origin = 0;
    /// Null until something is relayed.
    std::unique_ptr<Relayed> relayed;
    /// When it was opened: on the node's clock, and from its sign-in on, on the shared one.
    Time since{};
    Encoding encoding = Encoding::binary;
    Stage stage = Stage::connected;
    Role role = Role::player;
    PlayerId player{};
    /// The hash of the one in its Hello.
    Hash token{};
    /// A hash of the client's address. A remote session has none.
    std::size_t address = 0;
    /// One bit for each `v1::Capability`.
    std::uint32_t capabilities = 0;

    /// The game that is being loaded for it, if any.
    std::optional<GameId> joining;
    LiveGame* game = nullptr;
    /// Its own, or the one that it watches.
    Seat seat = 0;
    /// Why it leaves its game, when it does. With none, the server has sent it away to come back.
    Departure departure = Departure::own_choice;

    Time heard{};
    RateLimiter rate;
    /// Its requests and messages that wait for a commit.
    int waiting = 0;
    /// Whether something for it waits for the lane of games, and the last commit of moves that holds a message for it.
    /// Later messages must not overtake those.
    bool is_held = false;
    CommitNumber waits_for = 0;

    [[nodiscard]] bool is_remote() const { return gateway != 0; }
    [[nodiscard]] bool has(v1::Capability capability) const { return (capabilities >> capability & 1) != 0; }
};

/// The sessions, and the rule that nothing is sent before what it tells of is durable.
class Sessions {
public:
    Sessions(World& world, CommitQueue& commits) : world_(world), commits_(commits) {}

    /// Called just before a session is forgotten.
    std::function<void(Session&)> on_leaving;

    Session& open(ConnectionId connection, Encoding encoding);
    Session& open_remote_session(ConnectionId gateway, ConnectionId origin);
    [[nodiscard]] Session* find(ConnectionId connection);
    [[nodiscard]] Session* find_remote_session(ConnectionId gateway, ConnectionId origin);
    [[nodiscard]] Session* find(const PlayerId& player);
    [[nodiscard]] std::size_t size() const { return sessions_.size(); }
    [[nodiscard]] std::size_t count_remote_sessions() const { return remote_sessions_.size(); }
    /// Of two sessions of one player, the older is closed. Returns false if that is this one.
    bool sign_in(Session& session, const PlayerId& player);

    /// Sends an encoded `ServerMessage` once all up to `mark` is durable.
    void send(Session& session, std::string_view message, Mark mark = {});
    void send(Session& session, const v1::ServerMessage& message, Mark mark = {});
    void send(Session& session, const v1::LobbyEvent& event, Mark mark = {});
    /// Sends at once, ahead of any that wait. Only for a message that tells of no game.
    void deliver(const Session& session, std::string_view message);
    /// Sends what waited for a commit that is now durable.
    void release(const Commit& commit);

    /// Like `CommitQueue::ask`, but `then` also gets the session, or null if that has gone since. The work sees the
    /// session's earlier requests, and all that the session has been sent or is about to be.
    template <class Work, class Then>
    void ask(Session& session, Work work, Then then) {
        const auto answer = [this, then = std::move(then), connection = session.connection](auto&& found) {
            Session* asker = find(connection);
            if (asker != nullptr) --asker->waiting;
            then(asker, std::forward<decltype(found)>(found));
        };
        add_request(session, CommitQueue::question(std::move(work), answer));
    }

    // These end the session at once, and drop the messages that wait for it.
    void forget(Session& session, Departure why = Departure::link_ended);
    void close(Session& session, v1::CloseCode code);
    void close(Session& session, v1::CloseCode code, const v1::Error& cause);
    void close(Session& session, v1::CloseCode code, v1::ErrorCode cause, std::string_view message);
    // These two return how many.
    std::size_t close_if(v1::CloseCode code, const std::function<bool(Session&)>& chosen);
    std::size_t close_silent(const Limits& limits);

private:
    /// What is to be done for a session once a job in the lane of games is durable.
    struct Held {
        JobNumber job;
        std::function<void(Session&)> act;
    };

    void add_request(Session& session, Job job);
    void send_after_log(Session& session, std::string_view message, CommitNumber commit);
    void hold(Session& session, Held held);
    void release_held();

    World& world_;
    CommitQueue& commits_;
    boost::unordered_flat_map<ConnectionId, std::unique_ptr<Session>> sessions_;
    std::map<PlayerId, Session*> by_player_;
    std::map<ConnectionId, std::deque<Held>> held_;
    /// By gateway and origin.
    std::map<std::pair<ConnectionId, ConnectionId>, Session*> remote_sessions_;
    /// Far above the numbers of real connections.
    ConnectionId last_remote_session_ = ConnectionId{1} << 63;
};

}  // namespace match3::server

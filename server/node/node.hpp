#pragma once

#include <memory>
#include <string_view>

#include "server/domain/limits.hpp"
#include "server/play/live_game.hpp"
#include "server/runtime/commit_queue.hpp"
#include "server/runtime/counters.hpp"
#include "server/services/catalog.hpp"
#include "server/services/keys.hpp"

namespace match3::server {

class AccountChanges;
class GameCalls;
class Orders;
class Peers;
class Presence;

/// The server as a state machine, with no thread, socket or clock of its own.
///
/// After each call, the host asks for `take_commit` until it gets none. It runs each on the connection that it names,
/// on whatever thread it likes, and hands it back to `committed`. It calls `tick` when `deadline` comes.
class Node {
public:
    /// All that is passed by reference must outlive the node and its commits. It has an identity if other nodes may
    /// share its database.
    Node(World& world, const Limits& limits, Catalog catalog, const Keys& keys,
         const std::optional<Identity>& identity);
    ~Node();

    /// Connections with the same `address` share its limits.
    void opened(ConnectionId connection, Encoding encoding, std::string_view address = {});
    /// Only a hint: messages from these follow.
    void expect(std::span<const ConnectionId> connections);
    /// Text frames are `Encoding::json`.
    void received(ConnectionId connection, std::string_view message, Encoding frame);
    void closed(ConnectionId connection);

    /// Of links to other nodes, which the host has authenticated.
    void heard(ConnectionId link, std::string_view message);
    void unlinked(ConnectionId link);

    void tick();
    [[nodiscard]] Time deadline() const;

    [[nodiscard]] std::unique_ptr<Commit> take_commit(CommitQueue::Start start = CommitQueue::Start::when_due);
    void committed(std::unique_ptr<Commit> commit);

    /// Whether it can write just now.
    [[nodiscard]] bool ready() const;
    /// Whether new players should go to another node.
    [[nodiscard]] bool draining() const;
    [[nodiscard]] const Peers& peers() const;
    /// Whether it does the work that only one node should.
    [[nodiscard]] bool leads() const;
    /// Null unless other nodes may share its database.
    [[nodiscard]] const Identity* identity() const;
    /// For writes that do not come from play. The node must be ready for the first three.
    CommitQueue& commits();
    Orders& orders();
    GameCalls& game_calls();
    AccountChanges& account_changes();
    Presence& presence();

    [[nodiscard]] const Catalog& catalog() const;
    /// For new games. Those that exist keep their level.
    void replace_catalog(Catalog catalog);
    /// `reload` is called when another node has reloaded its levels for an admin.
    void on_levels_notice(std::function<void()> reload);

    /// Drains, if there is a node to hand over to. Then answers what is pending, and tells clients to come back.
    void stop();
    [[nodiscard]] bool stopped() const;

    [[nodiscard]] KnownCommits& known_commits();
    /// Gives its epoch up, as after a failed commit. `then` is called when the recovery has succeeded or failed.
    void recover(const std::string& cause, std::function<void()> then);

    [[nodiscard]] Counters& counters();
    /// Why play is paused, until a commit succeeds.
    [[nodiscard]] const std::optional<std::string>& database_problem() const;
    /// How long the oldest commit that games wait for has taken so far, or 0.
    [[nodiscard]] Time commit_age() const;
    [[nodiscard]] std::size_t connections() const;
    /// Players who are served here for another node.
    [[nodiscard]] std::size_t remote_sessions() const;
    /// In a queue or a room.
    [[nodiscard]] std::size_t waiting_players() const;
    /// Those in memory, which may be ahead of the database. Some have just ended.
    [[nodiscard]] const std::map<GameId, LiveGame>& games() const;

private:
    class Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace match3::server

#pragma once

#include "server/log/log.hpp"
#include "server/node/back_office.hpp"
#include "server/node/lobby.hpp"
#include "server/node/matchmaker.hpp"
#include "server/node/node.hpp"
#include "server/node/referee.hpp"
#include "server/node/upkeep.hpp"

namespace match3::server {

/// All that a node is made of, wired together.
class Node::Parts {
public:
    Parts(World& host, const Limits& given_limits, Catalog levels, const Keys& keys)
        : world(host),
          limits(given_limits),
          catalog(std::move(levels)),
          journal(world, std::chrono::milliseconds(limits.commit_wait_ms)),
          sessions(world, journal,
                   [this](Session& session) {
                       referee.leave(session);
                       matchmaker.leave(session);
                   }),
          games(
              world, journal, catalog, keys, counters,
              {[this](LiveGame& live, const Record& record, const auto& diffs) { referee.loaded(live, record, diffs); },
               [this](LiveGame& live) { referee.made(live); }, [this](LiveGame& live) { referee.dropping(live); }}),
          lobby(world, limits, catalog, journal, sessions, games, counters),
          announcer(world, journal, sessions),
          referee(world, limits, catalog, journal, sessions, games, announcer, counters),
          matchmaker(world, limits, catalog, journal, sessions, games, announcer, counters),
          back_office(world, limits, catalog, journal, games, referee, counters),
          upkeep(world, limits, journal, counters) {}

    // From a frame to whoever deals with it: dispatch.cpp
    void receive(Session& session, std::string_view bytes, Encoding frame);

    // Outages: node.cpp

    /// Nothing in memory can be trusted any more. Clients come back, and games are rebuilt from what is durable.
    void lose_epoch(const std::string& cause);
    /// Makes an outage of a commit that hangs or of a process that was frozen, so that no clock runs on meanwhile.
    void watch_for_stall();
    [[nodiscard]] Time stall_deadline() const;

    void send_everyone_away() {
        games.clear();
        sessions.close_all(v1::CLOSE_CODE_TRY_AGAIN);
    }

    World& world;
    const Limits& limits;
    Catalog catalog;
    Counters counters;
    Journal journal;
    Sessions sessions;
    Games games;
    Lobby lobby;
    Announcer announcer;
    Referee referee;
    Matchmaker matchmaker;
    BackOffice back_office;
    Upkeep upkeep;
    Time next_sweep{};
    Time next_abandon_check{};
    /// When the node last ran, if a clock did too. Heartbeats then wake it twice a second.
    Time awake_at = never;
    bool stopping = false;
    bool stopped = false;
    std::optional<std::string> last_error;

private:
    void dispatch(Session& session, const v1::ClientMessage& message);
    void dispatch(Session& session, const v1::LobbyRequest& request);
    void pong(Session& session);
    void malformed(Session& session, std::string_view cause);
    void out_of_order(Session& session, std::string_view cause);

    /// Holds a message while it is handled, so that a move allocates none.
    alignas(8) std::array<char, 1024> arena_block{};
};

}  // namespace match3::server

#pragma once

#include "server/log/log.hpp"
#include "server/node/back_office.hpp"
#include "server/node/drain.hpp"
#include "server/node/gateway.hpp"
#include "server/node/lobby.hpp"
#include "server/node/matchmaker.hpp"
#include "server/node/node.hpp"
#include "server/node/referee.hpp"
#include "server/node/stand_ins.hpp"
#include "server/node/upkeep.hpp"

namespace match3::server {

/// All that a node is made of, wired together.
class Node::Parts {
public:
    Parts(World& host, const Limits& given_limits, Catalog levels, const Keys& keys,
          const std::optional<Identity>& identity)
        : world(host),
          limits(given_limits),
          catalog(std::move(levels)),
          membership(identity ? std::make_unique<Membership>(Membership{*identity, limits.lease_ms()}) : nullptr),
          journal(world, std::chrono::milliseconds(limits.commit_wait_ms), membership.get()),
          peers(world, limits, journal, membership.get(),
                [this](ConnectionId link) {
                    gateway.lost(link);
                    stand_ins.lost(link);
                }),
          sessions(world, journal,
                   [this](Session& session) {
                       referee.leave(session);
                       matchmaker.leave(session);
                       gateway.leave(session);
                   }),
          games(
              world, peers.clock, journal, catalog, keys, counters,
              {[this](LiveGame& live, const Record& record, const auto& diffs) { referee.loaded(live, record, diffs); },
               [this](LiveGame& live) { referee.made(live); }, [this](LiveGame& live) { referee.dropping(live); }}),
          lobby(world, limits, catalog, journal, sessions, games, peers, counters),
          announcer(world, journal, sessions),
          referee(
              world, limits, catalog, journal, sessions, games, announcer, counters,
              [this](Session& session, const Wish& wish, const Elsewhere& where) {
                  gateway.seek(session, wish, where);
              },
              [this](LiveGame& live) { matchmaker.rematch_if_agreed(live); }),
          matchmaker(world, limits, catalog, journal, sessions, games, announcer, peers, counters),
          back_office(world, limits, catalog, journal, games, referee, lobby, peers, counters),
          gateway(world, sessions, referee, peers),
          stand_ins(journal, sessions, games, referee, peers),
          drain(world, limits, sessions, games, referee),
          upkeep(world, limits, journal, counters) {}

    // From a frame to whoever deals with it: dispatch.cpp
    void receive(Session& session, std::string_view bytes, Encoding frame);
    void hear(ConnectionId link, std::string_view bytes);

    // Among other nodes: pulse.cpp
    void pulse();

    // Outages and endings: node.cpp

    void expel(const PlayerId& player, const Expulsion& expulsion);
    void renamed(const PlayerId& player);
    /// Takes no more messages, and has a last commit made.
    void wind_up();
    /// Call it when a commit has ended.
    void stop_if_idle();
    /// Nothing in memory can be trusted any more. Clients come back, and games are rebuilt from what is durable.
    void lose_epoch(const std::string& cause);
    /// Makes an outage of a commit that hangs or of a process that was frozen, so that no clock runs on meanwhile.
    void watch_for_stall();
    [[nodiscard]] Time stall_deadline() const;

    void send_everyone_away() {
        games.clear();
        sessions.close_if(v1::CLOSE_CODE_TRY_AGAIN, [](const Session&) { return true; });
        peers.clear();
    }

    World& world;
    const Limits& limits;
    Catalog catalog;
    Counters counters;
    /// Null if it has its database to itself.
    std::unique_ptr<const Membership> membership;
    Journal journal;
    Peers peers;
    Sessions sessions;
    Games games;
    Lobby lobby;
    Announcer announcer;
    Referee referee;
    Matchmaker matchmaker;
    BackOffice back_office;
    Gateway gateway;
    StandIns stand_ins;
    Drain drain;
    Upkeep upkeep;
    std::function<void()> reload_levels;
    Time next_pulse = never;
    Time next_sweep{};
    Time next_abandon_check{};
    /// When the node last ran, if heartbeats or pulses are to wake it twice a second.
    Time awake_at = never;
    /// The stages of its end: it drains, it makes its last commits, and it is done.
    bool leaving = false;
    bool stopping = false;
    bool stopped = false;
    std::optional<std::string> last_error;

private:
    /// What a pulse finds in the database.
    struct Reading {
        std::int64_t shared_ms = 0;
        std::vector<Member> members;
        std::vector<Notice> notices;
        std::int64_t last_notice = 0;
        /// Games with a deadline.
        std::vector<GameId> unowned;
    };

    void heed(const Notice& notice);
    void expel_if_still_due(const Notice& notice);
    void claim_share(std::vector<GameId> unowned);

    /// Closes the session if it returns true.
    bool floods(Session& session, bool too_fast);
    /// Refuses the request if it returns true.
    bool starts_too_often(Session& session, const v1::LobbyRequest& request);
    void dispatch(Session& session, const v1::ClientMessage& message);
    void dispatch(Session& session, const v1::LobbyRequest& request);
    void pong(Session& session);
    void malformed(Session& session, std::string_view cause);
    void out_of_order(Session& session, std::string_view cause);

    RateLimiters<std::size_t> starts_by_player;
    RateLimiters<std::size_t> starts_by_address;
    /// Nothing before the first pulse.
    std::optional<std::int64_t> last_notice;
    std::vector<GameId> last_unowned;
    bool epoch_given_back = false;
    /// Holds a message while it is handled, so that a move allocates none.
    alignas(8) std::array<char, 1024> arena_block{};
};

}  // namespace match3::server

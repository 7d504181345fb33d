#include "server/node/node.hpp"

#include "server/log/log.hpp"
#include "server/node/back_office.hpp"
#include "server/node/lobby.hpp"
#include "server/node/matchmaker.hpp"
#include "server/node/messages.hpp"
#include "server/node/referee.hpp"
#include "server/node/upkeep.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

constexpr Time between_sweeps = 1s;
constexpr Time between_abandon_checks = 1h;
// Enough for a phone that sends all that it queued in a tunnel.
constexpr int message_burst_seconds = 2;
// A client waits for each answer, so only a flood gets here. It bounds memory while the database stalls.
constexpr int max_waiting_per_session = 64;

}  // namespace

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

    void receive(Session& session, std::string_view bytes, Encoding frame) {
        if (!session.rate.allow(world.now(), limits.messages_per_second, 1s, message_burst_seconds) ||
            session.waiting >= max_waiting_per_session) {
            ++counters.limits_hit.message_rate;
            return sessions.close(session, v1::CLOSE_CODE_RATE_LIMITED, v1::ERROR_CODE_RATE_LIMITED,
                                  "too many messages");
        }
        session.heard = world.now();
        google::protobuf::Arena arena(arena_block.data(), arena_block.size());
        auto& message = *google::protobuf::Arena::CreateMessage<v1::ClientMessage>(&arena);
        if (frame != session.encoding) {
            return malformed(session, "send binary frames, or text frames under the match3.json subprotocol");
        }
        if (frame == Encoding::json) {
            if (const auto cause = from_json(bytes, message)) return malformed(session, *cause);
        } else if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
            return malformed(session, "the frame is not a ClientMessage");
        }
        dispatch(session, message);
    }

    /// Nothing in memory can be trusted any more. Clients come back, and games are rebuilt from what is durable.
    void lose_epoch(const Commit& commit) {
        ++counters.failed_commits;
        if (commit.error != last_error)
            log::error("the database failed, so play is paused", {{"cause", commit.error.value_or("")}});
        last_error = commit.error;
        send_everyone_away();
        journal.failed(commit);
    }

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
    bool stopping = false;
    bool stopped = false;
    std::optional<std::string> last_error;

private:
    void dispatch(Session& session, const v1::ClientMessage& message) {
        using Message = v1::ClientMessage;
        if (message.kind_case() == Message::KIND_NOT_SET) return malformed(session, "the message is of no known kind");
        if (message.has_hello() ? session.stage != Session::Stage::connected
                                : session.stage != Session::Stage::signed_in) {
            return out_of_order(session, "send Hello first, once, and wait for Welcome");
        }
        // A watcher's move is refused, which is no breach of the protocol.
        const bool playing = session.game != nullptr && (session.game->game || session.role != Role::player);
        switch (message.kind_case()) {
            case Message::kHello: return lobby.hello(session, message.hello());
            case Message::kPing: return pong(session);
            case Message::kJoin: {
                const v1::Join& join = message.join();
                return referee.join(session, join.game_id(), join.watch() ? Role::watcher : Role::player,
                                    join.watch() ? join.seat() : 0);
            }
            case Message::kReady: {
                const auto nonce = from_bytes<Bytes<16>>(message.ready().nonce());
                if (!nonce) return malformed(session, "a nonce is 16 bytes");
                if (session.game == nullptr || session.role != Role::player) {
                    return out_of_order(session, "Ready answers an Offer");
                }
                return referee.ready(session, *nonce);
            }
            case Message::kMove: {
                if (!playing) return out_of_order(session, "a Move needs a Snapshot before it");
                const auto move = read_move(message.move());
                if (!move) return malformed(session, "a Move is a swap or a known booster");
                return referee.move(session, message.move().on_number(), *move);
            }
            case Message::kResign:
                if (!playing) return out_of_order(session, "Resign needs a Snapshot before it");
                return referee.resign(session);
            case Message::kProbe: return referee.probe_answered(session, message.probe().id());
            case Message::kLeave: return referee.leave(session);
            case Message::kLobby: return dispatch(session, message.lobby());
            case Message::KIND_NOT_SET: return;
        }
    }

    void dispatch(Session& session, const v1::LobbyRequest& request) {
        using Request = v1::LobbyRequest;
        v1::ServerMessage answer;
        switch (request.kind_case()) {
            case Request::kStartGame: {
                const v1::Mode mode = request.start_game().mode();
                const bool with_bot = mode == v1::MODE_RACE || mode == v1::MODE_DUEL;
                return with_bot ? matchmaker.play_bot(session, request.start_game())
                                : lobby.start_game(session, request.start_game());
            }
            case Request::kEnterQueue: return matchmaker.enter_queue(session, request.enter_queue());
            case Request::kCreateRoom: return matchmaker.create_room(session, request.create_room());
            case Request::kJoinRoom: return matchmaker.join_room(session, request.join_room());
            case Request::kStartRoom: return matchmaker.start_room(session);
            case Request::kStopWaiting: return matchmaker.stop_waiting(session);
            case Request::kRematch: return matchmaker.rematch(session, request.rematch());
            case Request::kFollow: return referee.join(session, request.follow().game_id(), Role::follower);
            case Request::kDraw: {
                const auto error = referee.draw(session, request.draw().wanted());
                if (!error) return;
                *answer.mutable_lobby()->mutable_refused() = *error;
                break;
            }
            case Request::KIND_NOT_SET:
                *answer.mutable_lobby()->mutable_unsupported() =
                    make_error(v1::ERROR_CODE_UNSUPPORTED, "the request is of no known kind");
        }
        sessions.send(session, answer, session.game != nullptr ? session.game->last_commit : 0);
    }

    void pong(Session& session) {
        v1::ServerMessage message;
        message.mutable_pong();
        sessions.send(session, message);
    }

    void malformed(Session& session, std::string_view cause) {
        sessions.close(session, v1::CLOSE_CODE_PROTOCOL_ERROR, v1::ERROR_CODE_MALFORMED, cause);
    }

    void out_of_order(Session& session, std::string_view cause) {
        sessions.close(session, v1::CLOSE_CODE_PROTOCOL_ERROR, v1::ERROR_CODE_OUT_OF_ORDER, cause);
    }

    /// Holds a message while it is handled, so that a move allocates none.
    alignas(8) std::array<char, 1024> arena_block{};
};

Node::Node(World& world, const Limits& limits, Catalog catalog, const Keys& keys)
    : parts_(std::make_unique<Parts>(world, limits, std::move(catalog), keys)) {}

Node::~Node() = default;

void Node::opened(ConnectionId connection, Encoding encoding) {
    Session& session = parts_->sessions.open(connection, encoding);
    if (!ready()) parts_->sessions.close(session, v1::CLOSE_CODE_TRY_AGAIN);
}

void Node::received(ConnectionId connection, std::string_view message, Encoding frame) {
    // While stopping, a message is left unanswered. The close that follows has the client send it again.
    Session* session = parts_->stopping ? nullptr : parts_->sessions.find(connection);
    if (session != nullptr) parts_->receive(*session, message, frame);
}

void Node::closed(ConnectionId connection) {
    if (Session* session = parts_->sessions.find(connection)) parts_->sessions.forget(*session);
}

void Node::tick() {
    if (!ready()) return;
    Parts& parts = *parts_;
    const Time now = parts.world.now();
    parts.referee.tick();
    parts.announcer.tick();
    parts.matchmaker.tick();
    if (parts.next_sweep <= now) {
        parts.next_sweep = now + between_sweeps;
        parts.counters.limits_hit.silence += parts.sessions.close_silent();
        parts.games.sweep();
        parts.matchmaker.sweep();
        if (parts.next_abandon_check <= now) {
            parts.next_abandon_check = now + between_abandon_checks;
            parts.referee.end_abandoned();
        }
    }
    parts.games.do_chores();
    parts.upkeep.tick();
}

Time Node::deadline() const {
    const Parts& parts = *parts_;
    if (parts.stopped) return never;
    if (!ready()) return parts.journal.deadline();
    return std::min({parts.journal.deadline(), parts.referee.deadline(), parts.announcer.deadline(),
                     parts.matchmaker.deadline(), parts.games.deadline(), parts.upkeep.deadline(), parts.next_sweep});
}

std::unique_ptr<Commit> Node::take_commit() {
    return parts_->stopped ? nullptr : parts_->journal.take(connections());
}

void Node::committed(std::unique_ptr<Commit> commit) {
    Parts& parts = *parts_;
    if (commit->error) {
        parts.lose_epoch(*commit);
    } else {
        const bool recovered = !parts.journal.ready();
        const Time now = parts.world.now();
        parts.counters.commit_times.add(parts.journal.commit_age());
        for (const Time played : commit->moves) parts.counters.move_times.add(now - played);
        parts.journal.succeeded(*commit);
        for (const Job& job : commit->jobs) {
            if (job.before_messages) job.before_messages();
        }
        parts.sessions.release(*commit);
        for (const Job& job : commit->jobs) {
            if (job.done) job.done();
        }
        if (recovered && std::exchange(parts.last_error, std::nullopt)) log::info("the database works again");
        if (recovered && !parts.stopping) parts.referee.claim_deadlines();
    }
    if (parts.stopping && parts.journal.idle()) {
        parts.send_everyone_away();
        parts.stopped = true;
    }
}

bool Node::ready() const {
    return parts_->journal.ready() && !parts_->stopping;
}

Journal& Node::journal() {
    MATCH3_CHECK(ready());
    return parts_->journal;
}

BackOffice& Node::back_office() {
    MATCH3_CHECK(ready());
    return parts_->back_office;
}

void Node::expel(const PlayerId& player, const Expulsion& expulsion) {
    // A room outlives its host's connection, and would go on showing their name.
    if (expulsion.cause == Expulsion::Cause::banned || expulsion.cause == Expulsion::Cause::deleted) {
        parts_->matchmaker.end_wait(player);
    }
    Session* session = parts_->sessions.find(player);
    if (session == nullptr || expulsion.token.value_or(session->token) != session->token) return;
    const auto close = [&](v1::CloseCode code, std::string_view why) {
        parts_->sessions.close(*session, code, v1::ERROR_CODE_UNAUTHENTICATED, why);
    };
    switch (expulsion.cause) {
        case Expulsion::Cause::banned: return parts_->lobby.expel_banned(player);
        case Expulsion::Cause::signed_out: return close(v1::CLOSE_CODE_UNAUTHENTICATED, "the player has signed out");
        case Expulsion::Cause::moved: return close(v1::CLOSE_CODE_REPLACED, "the account has moved to another device");
        case Expulsion::Cause::deleted: return close(v1::CLOSE_CODE_UNAUTHENTICATED, "the account has been deleted");
    }
}

const Catalog& Node::catalog() const {
    return parts_->catalog;
}

void Node::replace_catalog(Catalog catalog) {
    parts_->catalog = std::move(catalog);
}

void Node::stop() {
    if (ready()) parts_->referee.heartbeat();
    parts_->stopping = true;
}

bool Node::stopped() const {
    return parts_->stopped;
}

Counters& Node::counters() {
    return parts_->counters;
}

const std::optional<std::string>& Node::database_problem() const {
    return parts_->last_error;
}

Time Node::commit_age() const {
    return parts_->journal.commit_age();
}

std::size_t Node::connections() const {
    return parts_->sessions.size();
}

std::size_t Node::waiting_players() const {
    return parts_->matchmaker.waiting();
}

const std::map<GameNumber, const LiveGame*>& Node::watchable_games() const {
    return parts_->referee.watchable();
}

const std::map<GameId, LiveGame>& Node::games() const {
    return parts_->games.all();
}

}  // namespace match3::server

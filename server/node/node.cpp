#include "server/node/node.hpp"

#include "server/node/messages.hpp"
#include "server/node/node_parts.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

constexpr Time between_sweeps = 1s;
constexpr Time between_abandon_checks = 1h;

}  // namespace

void Node::Parts::lose_epoch(const std::string& cause) {
    if (cause != last_error) log::error("play is paused", {{"cause", cause}});
    last_error = cause;
    send_everyone_away();
    journal.give_up();
}

Time Node::Parts::stall_deadline() const {
    const Time since = journal.waiting_since();
    return since == never ? never : since + std::chrono::milliseconds(limits.stall_ms);
}

void Node::Parts::watch_for_stall() {
    const Time now = world.now();
    const Time asleep = awake_at == never ? Time{} : now - awake_at;
    const bool frozen = journal.ready() && asleep >= std::chrono::milliseconds(limits.stall_ms);
    if (frozen || now >= stall_deadline()) {
        ++counters.stalls;
        lose_epoch((frozen ? "the process stood still for " : "a commit has taken ") + std::to_string(limits.stall_ms) +
                   " ms or more");
    }
    awake_at = referee.has_clocks() && !stopping ? now : never;
}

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
        parts.counters.limits_hit.silence += parts.sessions.close_silent(parts.limits);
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
    const Time writing = std::min(parts.journal.deadline(), parts.stall_deadline());
    if (!ready()) return writing;
    return std::min({writing, parts.referee.deadline(), parts.announcer.deadline(), parts.matchmaker.deadline(),
                     parts.games.deadline(), parts.upkeep.deadline(), parts.next_sweep});
}

std::unique_ptr<Commit> Node::take_commit() {
    if (parts_->stopped) return nullptr;
    // What a late wake-up did to the clocks has not been written yet, and so is dropped with the epoch.
    parts_->watch_for_stall();
    return parts_->journal.take(connections());
}

void Node::committed(std::unique_ptr<Commit> commit) {
    Parts& parts = *parts_;
    const bool recovered = !parts.journal.ready();
    if (commit->error) {
        ++parts.counters.failed_commits;
        parts.lose_epoch(*commit->error);
    } else {
        parts.counters.commit_times.add(parts.journal.commit_age());
    }
    if (parts.journal.ended(*commit)) {
        const Time now = parts.world.now();
        for (const Time played : commit->moves) parts.counters.move_times.add(now - played);
        for (const Job& job : commit->jobs) {
            if (job.before_messages) job.before_messages();
        }
        parts.sessions.release(*commit);
        for (const Job& job : commit->jobs) {
            if (job.done) job.done();
        }
        if (recovered && std::exchange(parts.last_error, std::nullopt)) log::info("play goes on");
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

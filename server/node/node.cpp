#include "server/node/node.hpp"

#include <algorithm>

#include "server/log/log.hpp"
#include "server/node/dispatcher.hpp"
#include "server/play/unattended_games.hpp"
#include "server/runtime/scheduler.hpp"
#include "server/services/campaign.hpp"
#include "server/services/experiments.hpp"
#include "server/store/feed.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

}  // namespace

class Node::Inside {
public:
    Inside(World& world, const Limits& limits, Catalog catalog, const Keys& keys,
           const std::optional<Identity>& identity)
        : runtime(world, limits, std::move(catalog), identity), parts{runtime, keys} {
        connect_parts();
        schedule_jobs();
    }

    [[nodiscard]] bool ready() const { return runtime.commits.ready() && !runtime.stopping; }
    void committed(const Commit& commit);
    /// Makes an outage of a commit that hangs or of a process that was frozen, so that no clock runs on meanwhile.
    void watch_for_stall();
    [[nodiscard]] Time stall_deadline() const;
    /// Takes no more messages, and has a last commit made.
    void wind_up();
    /// Has the campaign's order stored, now or else after the next recovery.
    void store_campaign();
    /// Nothing in memory can be trusted any more. Clients come back, and games are rebuilt from what is durable.
    void lose_epoch(const std::string& cause);

    Runtime runtime;
    Parts parts;
    Dispatcher dispatcher{parts};
    Scheduler scheduler{runtime.world};
    std::function<void()> reload_levels;
    std::function<void()> after_recovery;
    std::optional<std::string> last_error;
    bool stopped = false;

private:
    void connect_parts();
    void schedule_jobs();
    void heed(const Notice& notice);
    void send_everyone_away();
    void stop_if_idle();

    /// When the node last ran, if heartbeats or the lease are to wake it twice a second.
    Time awake_at_ = never;
    bool epoch_given_back_ = false;
};

// Every call from a part to one that depends on it.
void Node::Inside::connect_parts() {
    runtime.sessions.on_leaving = [this](Session& session) {
        parts.seating.leave(session);
        if (session.stage == Session::Stage::signed_in) {
            parts.queues.remove(session.player);
            parts.rooms.note_away(session.player);
        }
        parts.gateway.leave(session);
    };
    parts.seating.on_remote_game = std::bind_front(&Gateway::seek, &parts.gateway);
    parts.seating.on_left_ended_game = std::bind_front(&Starts::rematch_if_agreed, &parts.starts);
    parts.sign_in.on_signed_in = [this](const Session& session) {
        for (const ConnectionId link : parts.peers.links()) parts.peers.announce(session, link);
    };
    parts.peers.on_lost = [this](ConnectionId link) {
        parts.gateway.lost(link);
        parts.remote_sessions.lost(link);
    };
    parts.lease_renewal.on_notice = std::bind_front(&Inside::heed, this);
}

// Every timed job.
void Node::Inside::schedule_jobs() {
    const auto leads = [this] { return parts.peers.leads(); };
    scheduler.at([this] { return parts.clocks.next_heartbeat(); }, [this] { parts.clocks.heartbeat(); });
    scheduler.at([this] { return parts.clocks.next_alarm(); }, [this] { parts.referee.ring_alarms(); });
    scheduler.at([this] { return parts.standings.deadline(); }, [this] { parts.standings.tick(); });
    scheduler.at([this] { return parts.queues.deadline(); }, [this] { parts.queues.tick(); });
    scheduler.at([this] { return parts.gateway.deadline(); }, [this] { parts.gateway.tick(); });
    scheduler.at([this] { return parts.presence.deadline(); }, [this] { parts.presence.tick(); });
    scheduler.at([this] { return parts.drain.deadline(); }, [this] { parts.drain.tick(); });
    scheduler.at([this] { return runtime.leaving && parts.drain.finished() ? Time{} : never; }, [this] { wind_up(); });
    scheduler.every(
        between_renewals, [this] { parts.lease_renewal.renew(); }, [this] { return parts.lease_renewal.can_renew(); });
    scheduler.at([this] { return parts.lease_renewal.next_look(); }, [this] { parts.lease_renewal.look_around(); });
    scheduler.every(1s,
                    [this] { runtime.counters.limits_hit.silence += runtime.sessions.close_silent(runtime.limits); });
    scheduler.every(1s, [this] { parts.games.sweep(); });
    scheduler.every(1s, [this] { parts.rooms.sweep(); });
    scheduler.every(
        1h, [this] { end_abandoned_games(runtime, parts.games, parts.referee); }, leads);
    scheduler.at([this] { return parts.games.deadline(); }, [this] { parts.games.do_chores(); });
    // A node that has not read a notice by then has lost its epoch, and with it all whom the notice could concern.
    scheduler.every(
        15min, [this] { parts.retention.delete_old_notices(); }, leads);
    scheduler.at([this] { return parts.feed.deadline(); }, [this] { parts.feed.run(parts.peers.leads()); });
    scheduler.at([this] { return parts.bans.deadline(); }, [this] { parts.bans.run(parts.peers.leads()); });
    scheduler.at([this] { return parts.competitions.deadline(); },
                 [this] { parts.competitions.run(parts.peers.leads()); });
    scheduler.at([this] { return parts.retention.deadline(); }, [this] { parts.retention.run(parts.peers.leads()); });
    scheduler.at([this] { return parts.backlogs.deadline(); }, [this] { parts.backlogs.run(parts.peers.leads()); });
}

void Node::Inside::heed(const Notice& notice) {
    const bool own = notice.subject == runtime.membership->identity.node;
    switch (notice.kind) {
        case NoticeKind::drain: return own ? parts.drain.begin() : void();
        case NoticeKind::undrain: return own && !runtime.leaving ? parts.drain.cancel() : void();
        case NoticeKind::levels_reloaded: return !own && reload_levels ? reload_levels() : void();
        case NoticeKind::renamed: return parts.account_changes.renamed(notice.subject);
        case NoticeKind::invited: return parts.sign_in.invite(notice.subject);
        case NoticeKind::signed_out:
        case NoticeKind::deleted:
        case NoticeKind::banned:
        case NoticeKind::moved:
            // After any Hello that is under way, which may have read what the notice takes back.
            runtime.commits.add({.done = [this, notice] { parts.account_changes.expel_for(notice); }});
    }
}

void Node::Inside::committed(const Commit& commit) {
    const bool recovered = !runtime.commits.ready();
    if (commit.error) {
        ++runtime.counters.failed_commits;
        lose_epoch(*commit.error);
    } else if (commit.writer == 0) {
        runtime.counters.commit_times.add(runtime.commits.time_taken_by(commit));
    }
    if (runtime.commits.ended(commit)) {
        const Time now = runtime.world.now();
        for (const Time played : commit.moves) runtime.counters.move_times.add(now - played);
        for (const Job& job : commit.jobs) {
            if (job.before_messages) job.before_messages();
        }
        runtime.sessions.release(commit);
        for (const Job& job : commit.jobs) {
            if (job.done) job.done();
        }
        if (!commit.addressees.empty()) parts.inbox_bell.ring(commit.addressees);
        if (recovered && std::exchange(last_error, std::nullopt)) log::info("play goes on");
        if (recovered && !runtime.stopping) {
            store_campaign();
            runtime.has_peers() ? parts.lease_renewal.look_around() : claim_games_with_deadlines(runtime, parts.games);
        }
    }
    if (after_recovery && (ready() || commit.error)) std::exchange(after_recovery, nullptr)();
    stop_if_idle();
}

void Node::Inside::store_campaign() {
    if (!ready()) return;
    runtime.commits.add({[catalog = runtime.catalog, utc_ms = runtime.world.utc_ms()](Database& db) {
        adopt_campaign(db, catalog, utc_ms);
        adopt_experiments(db, catalog, utc_ms);
    }});
}

void Node::Inside::lose_epoch(const std::string& cause) {
    if (cause != last_error) log::error("play is paused", {{"cause", cause}});
    last_error = cause;
    send_everyone_away();
    runtime.commits.give_up();
    runtime.stopping = runtime.leaving;
}

void Node::Inside::send_everyone_away() {
    parts.games.clear();
    runtime.sessions.close_if(v1::CLOSE_CODE_TRY_AGAIN, [](const Session&) { return true; });
    parts.peers.clear();
}

Time Node::Inside::stall_deadline() const {
    const Time since = runtime.commits.waiting_since();
    return since == never || !runtime.commits.ready() ? never
                                                      : since + std::chrono::milliseconds(runtime.limits.stall_ms);
}

void Node::Inside::watch_for_stall() {
    const int stall_ms = runtime.limits.stall_ms;
    const Time now = runtime.world.now();
    const Time asleep = awake_at_ == never ? Time{} : now - awake_at_;
    const bool frozen = runtime.commits.ready() && asleep >= std::chrono::milliseconds(stall_ms);
    if (frozen || now >= stall_deadline()) {
        ++runtime.counters.stalls;
        lose_epoch((frozen ? "the process stood still for " : "a commit has taken ") + std::to_string(stall_ms) +
                   " ms or more");
    }
    awake_at_ = (parts.clocks.next_alarm() != never || runtime.has_peers()) && ready() ? now : never;
}

void Node::Inside::wind_up() {
    if (ready()) parts.clocks.heartbeat();
    runtime.stopping = true;
}

void Node::Inside::stop_if_idle() {
    if (!runtime.stopping || !runtime.commits.idle()) return;
    send_everyone_away();
    if (!runtime.has_peers() || !runtime.commits.ready() || std::exchange(epoch_given_back_, true)) {
        stopped = true;
        return;
    }
    // Or the others would wait for the lease to end.
    runtime.commits.add({[epoch = runtime.commits.epoch(), utc_ms = runtime.world.utc_ms()](Database& db) {
                            feed::place_waiting(db);
                            close_epoch(db, epoch, utc_ms);
                        }},
                        Lane::games);
}

Node::Node(World& world, const Limits& limits, Catalog catalog, const Keys& keys,
           const std::optional<Identity>& identity)
    : inside_(std::make_unique<Inside>(world, limits, std::move(catalog), keys, identity)) {}

Node::~Node() = default;

void Node::opened(ConnectionId connection, Encoding encoding, std::string_view address) {
    Session& session = inside_->runtime.sessions.open(connection, encoding);
    session.address = std::hash<std::string_view>()(address);
    if (!ready() || inside_->parts.drain.empties()) inside_->runtime.sessions.close(session, v1::CLOSE_CODE_TRY_AGAIN);
}

// A player's state has left the processor's caches since their last move. Fetched in a few passes over all who have
// moved, the waits for memory overlap.
void Node::expect(std::span<const ConnectionId> connections) {
    const auto fetch = [](const void* start, std::size_t size) {
        constexpr std::size_t cache_line = 64;
        for (std::size_t at = 0; at < size + cache_line - 1; at += cache_line)
            __builtin_prefetch(static_cast<const char*>(start) + at);
    };
    const auto pass = [&](auto visit) {
        for (const ConnectionId connection : connections) {
            if (const Session* session = inside_->runtime.sessions.find(connection)) visit(*session);
        }
    };
    pass([&](const Session& session) { fetch(&session, sizeof session); });
    pass([&](const Session& session) {
        if (session.game != nullptr) fetch(session.game, sizeof(LiveGame));
    });
    pass([&](const Session& session) {
        const LiveGame* live = session.game;
        if (live == nullptr || !live->game) return;
        fetch(&live->seats[session.seat], sizeof(LiveSeat));
        fetch(live->tail.data() + live->tail.size(), 1);
        fetch(&live->game->standing(session.seat), sizeof(Standing));
        fetch(&live->game->board(session.seat), sizeof(Table));  // which begins with the board
    });
}

void Node::received(ConnectionId connection, std::string_view message, Encoding frame) {
    // While stopping, a message is left unanswered. The close that follows has the client send it again.
    Session* session = inside_->runtime.stopping ? nullptr : inside_->runtime.sessions.find(connection);
    if (session != nullptr) inside_->dispatcher.receive(*session, message, frame);
}

void Node::closed(ConnectionId connection) {
    if (Session* session = inside_->runtime.sessions.find(connection)) inside_->runtime.sessions.forget(*session);
}

void Node::heard(ConnectionId link, std::string_view message) {
    if (!inside_->runtime.stopping) inside_->dispatcher.hear(link, message);
}

void Node::unlinked(ConnectionId link) {
    inside_->parts.peers.close(link);
}

void Node::tick() {
    inside_->scheduler.run_due([this] { return ready(); });
}

Time Node::deadline() const {
    if (inside_->stopped) return never;
    const Time writing = std::min(inside_->runtime.commits.deadline(), inside_->stall_deadline());
    return ready() ? std::min(writing, inside_->scheduler.deadline()) : writing;
}

std::unique_ptr<Commit> Node::take_commit(CommitQueue::Start start) {
    if (inside_->stopped) return nullptr;
    // What a late wake-up did to the clocks has not been written yet, and so is dropped with the epoch.
    inside_->watch_for_stall();
    return inside_->runtime.commits.take(inside_->runtime.sessions.size(), start);
}

void Node::committed(std::unique_ptr<Commit> commit) {
    inside_->committed(*commit);
}

void Node::stop() {
    inside_->runtime.leaving = true;
    Drain& drain = inside_->parts.drain;
    const std::vector<Epoch>& workers = peers().workers();
    const bool has_heir =
        std::count(workers.begin(), workers.end(), inside_->runtime.commits.epoch()) < std::ssize(workers);
    has_heir && !drain.finished() ? drain.begin() : inside_->wind_up();
}

bool Node::stopped() const {
    return inside_->stopped;
}

bool Node::ready() const {
    return inside_->ready();
}

bool Node::draining() const {
    return inside_->parts.drain.begun();
}

const Peers& Node::peers() const {
    return inside_->parts.peers;
}

bool Node::leads() const {
    return peers().leads();
}

const Identity* Node::identity() const {
    return inside_->runtime.has_peers() ? &inside_->runtime.membership->identity : nullptr;
}

CommitQueue& Node::commits() {
    MATCH3_CHECK(ready());
    return inside_->runtime.commits;
}

Orders& Node::orders() {
    MATCH3_CHECK(ready());
    return inside_->parts.orders;
}

GameCalls& Node::game_calls() {
    MATCH3_CHECK(ready());
    return inside_->parts.game_calls;
}

AccountChanges& Node::account_changes() {
    return inside_->parts.account_changes;
}

Presence& Node::presence() {
    return inside_->parts.presence;
}

const Catalog& Node::catalog() const {
    return inside_->runtime.catalog;
}

void Node::replace_catalog(Catalog catalog) {
    inside_->runtime.catalog = std::move(catalog);
    inside_->store_campaign();
    inside_->parts.competitions.wake();
}

void Node::on_levels_notice(std::function<void()> reload) {
    inside_->reload_levels = std::move(reload);
}

KnownCommits& Node::known_commits() {
    return inside_->runtime.known;
}

void Node::recover(const std::string& cause, std::function<void()> then) {
    MATCH3_CHECK(ready());
    inside_->lose_epoch(cause);
    inside_->after_recovery = std::move(then);
}

Counters& Node::counters() {
    return inside_->runtime.counters;
}

const std::optional<std::string>& Node::database_problem() const {
    return inside_->last_error;
}

Time Node::commit_age() const {
    const Time since = inside_->runtime.commits.waiting_since();
    return since == never ? Time{} : inside_->runtime.world.now() - since;
}

std::size_t Node::connections() const {
    return inside_->runtime.sessions.size() - remote_sessions();
}

std::size_t Node::remote_sessions() const {
    return inside_->runtime.sessions.count_remote_sessions();
}

std::size_t Node::waiting_players() const {
    return inside_->parts.queues.count_waiting() + inside_->parts.rooms.count_waiting();
}

const std::map<GameId, LiveGame>& Node::games() const {
    return inside_->parts.games.all();
}

}  // namespace match3::server

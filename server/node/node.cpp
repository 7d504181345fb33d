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
    stopping = leaving;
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
    awake_at = (referee.has_clocks() || peers.possible()) && journal.ready() && !stopping ? now : never;
}

Node::Node(World& world, const Limits& limits, Catalog catalog, const Keys& keys,
           const std::optional<Identity>& identity)
    : parts_(std::make_unique<Parts>(world, limits, std::move(catalog), keys, identity)) {}

Node::~Node() = default;

void Node::opened(ConnectionId connection, Encoding encoding, std::string_view address) {
    Session& session = parts_->sessions.open(connection, encoding);
    session.address = std::hash<std::string_view>()(address);
    if (!ready() || parts_->drain.empties()) parts_->sessions.close(session, v1::CLOSE_CODE_TRY_AGAIN);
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
            if (const Session* session = parts_->sessions.find(connection)) visit(*session);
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
        fetch(live->unfolded.data() + live->unfolded.size(), 1);
        fetch(&live->game->standing(session.seat), sizeof(Standing));
        fetch(&live->game->board(session.seat), sizeof(Table));  // which begins with the board
    });
}

void Node::received(ConnectionId connection, std::string_view message, Encoding frame) {
    // While stopping, a message is left unanswered. The close that follows has the client send it again.
    Session* session = parts_->stopping ? nullptr : parts_->sessions.find(connection);
    if (session != nullptr) parts_->receive(*session, message, frame);
}

void Node::closed(ConnectionId connection) {
    if (Session* session = parts_->sessions.find(connection)) parts_->sessions.forget(*session);
}

void Node::heard(ConnectionId link, std::string_view message) {
    if (!parts_->stopping) parts_->hear(link, message);
}

void Node::unlinked(ConnectionId link) {
    parts_->peers.close(link);
}

void Node::tick() {
    if (!ready()) return;
    Parts& parts = *parts_;
    const Time now = parts.world.now();
    parts.referee.tick();
    parts.announcer.tick();
    parts.matchmaker.tick();
    parts.gateway.tick();
    parts.drain.tick();
    if (parts.leaving && parts.drain.finished()) return parts.wind_up();
    if (parts.next_pulse <= now) parts.pulse();
    if (parts.next_sweep <= now) {
        parts.next_sweep = now + between_sweeps;
        parts.counters.limits_hit.silence += parts.sessions.close_silent(parts.limits);
        parts.games.sweep();
        parts.matchmaker.sweep();
        if (parts.next_abandon_check <= now && leads()) {
            parts.next_abandon_check = now + between_abandon_checks;
            parts.referee.end_abandoned();
        }
    }
    parts.games.do_chores();
    parts.upkeep.tick(leads());
}

Time Node::deadline() const {
    const Parts& parts = *parts_;
    if (parts.stopped) return never;
    const Time writing = std::min(parts.journal.deadline(), parts.stall_deadline());
    if (!ready()) return writing;
    return std::min({writing, parts.referee.deadline(), parts.announcer.deadline(), parts.matchmaker.deadline(),
                     parts.games.deadline(), parts.upkeep.deadline(), parts.gateway.deadline(), parts.drain.deadline(),
                     parts.next_pulse, parts.next_sweep});
}

std::unique_ptr<Commit> Node::take_commit(Journal::Start start) {
    if (parts_->stopped) return nullptr;
    // What a late wake-up did to the clocks has not been written yet, and so is dropped with the epoch.
    parts_->watch_for_stall();
    return parts_->journal.take(parts_->sessions.size(), start);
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
        if (recovered && !parts.stopping) parts.peers.possible() ? parts.pulse() : parts.referee.claim_deadlines();
    }
    parts.stop_if_idle();
}

void Node::Parts::stop_if_idle() {
    if (!stopping || !journal.idle()) return;
    send_everyone_away();
    if (!peers.possible() || !journal.ready() || std::exchange(epoch_given_back, true)) {
        stopped = true;
        return;
    }
    // Or the others would wait for the lease to end.
    journal.add(
        {[epoch = journal.epoch(), utc_ms = world.utc_ms()](Store& store) { store.close_epoch(epoch, utc_ms); }});
}

bool Node::ready() const {
    return parts_->journal.ready() && !parts_->stopping;
}

bool Node::draining() const {
    return parts_->drain.begun();
}

const Peers& Node::peers() const {
    return parts_->peers;
}

bool Node::leads() const {
    return parts_->peers.leads();
}

const Identity* Node::identity() const {
    return parts_->membership ? &parts_->membership->identity : nullptr;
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
    parts_->expel(player, expulsion);
}

void Node::Parts::expel(const PlayerId& player, const Expulsion& expulsion) {
    if (expulsion.cause == Expulsion::Cause::deleted) renamed(player);
    // A place in a room outlives its player's connection.
    if (expulsion.cause == Expulsion::Cause::banned || expulsion.cause == Expulsion::Cause::deleted) {
        matchmaker.end_wait(player);
    }
    Session* session = sessions.find(player);
    if (session == nullptr || expulsion.token.value_or(session->token) != session->token) return;
    const auto close = [&](std::string_view why) {
        sessions.close(*session, v1::CLOSE_CODE_UNAUTHENTICATED, v1::ERROR_CODE_UNAUTHENTICATED, why);
    };
    switch (expulsion.cause) {
        case Expulsion::Cause::banned: return sessions.close(*session, v1::CLOSE_CODE_BANNED, banned_error(player));
        case Expulsion::Cause::signed_out: return close("the player has signed out");
        case Expulsion::Cause::moved: return sessions.close(*session, v1::CLOSE_CODE_REPLACED, moved_error());
        case Expulsion::Cause::deleted: return close("the account has been deleted");
    }
}

void Node::renamed(const PlayerId& player) {
    parts_->renamed(player);
}

void Node::Parts::renamed(const PlayerId& player) {
    if (!journal.ready()) return;
    // Any race or duel of theirs that is still on a screen is among their latest games.
    const auto read = [player, count = limits.unfinished_games + 1](Store& store) {
        return std::pair(store.find_player(player).value_or(Account{}).name, store.latest_games(player, count));
    };
    journal.ask(
        read,
        [this, player](const std::pair<std::string, std::vector<GameId>>& found) {
            const auto& [name, ids] = found;
            matchmaker.rename(player, name);
            for (const GameId& id : ids) {
                LiveGame* live = games.find(id);
                if (live == nullptr || !live->contest) continue;
                live->contest->listing.seats[live->seat_of(player).value()].name = name;
                announcer.changed(*live);
            }
        },
        {}, Journal::Urgency::can_wait);
}

const Catalog& Node::catalog() const {
    return parts_->catalog;
}

void Node::replace_catalog(Catalog catalog) {
    parts_->catalog = std::move(catalog);
}

void Node::on_levels_notice(std::function<void()> reload) {
    parts_->reload_levels = std::move(reload);
}

void Node::stop() {
    Parts& parts = *parts_;
    parts.leaving = true;
    const std::vector<Epoch>& workers = parts.peers.workers();
    const bool has_heir = std::count(workers.begin(), workers.end(), parts.journal.epoch()) < std::ssize(workers);
    has_heir && !parts.drain.finished() ? parts.drain.begin() : parts.wind_up();
}

void Node::Parts::wind_up() {
    if (journal.ready() && !stopping) referee.heartbeat();
    stopping = true;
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
    return parts_->sessions.size() - stand_ins();
}

std::size_t Node::stand_ins() const {
    return parts_->sessions.count_stand_ins();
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

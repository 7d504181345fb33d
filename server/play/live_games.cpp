#include "server/play/live_games.hpp"

#include <algorithm>

#include "match3/replay/replay.hpp"
#include "server/domain/modes.hpp"
#include "server/log/log.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/names.hpp"
#include "server/play/game_jobs.hpp"
#include "server/play/live_stakes.hpp"
#include "server/services/checkpoints.hpp"
#include "server/services/outcomes.hpp"
#include "server/store/epochs.hpp"
#include "server/store/listings.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// A checkpoint rewrites a row, so it should be rare. But recovery reads all that came since, which should be little.
constexpr Time max_tail_age = 30s;
// Long enough for a phone to change networks.
constexpr Time max_idle_in_memory = 60s;
// 800 a second, in slices that each add about a millisecond to a commit.
constexpr int chores_per_slice = 16;
constexpr Time between_chores = 20ms;
// A game that takes longer from one node to the next has had an outage.
constexpr GameTime max_time_to_pass_on = 2s;

void log_ending(const Opening& opening, const Ending& ending) {
    for (std::size_t seat = 0; seat < ending.seats.size(); ++seat) {
        log::info("game finished", {{"game", to_hex(opening.game)},
                                    {"player", to_hex(opening.players[seat])},
                                    {"reason", name_of(static_cast<v1::EndReason>(ending.reason))},
                                    {"verdict", name_of(static_cast<v1::Verdict>(ending.seats[seat].verdict))},
                                    {"score", ending.seats[seat].score}});
    }
}

}  // namespace

v1::Error error_for(LoadFailure failure, std::string_view not_found) {
    switch (failure) {
        case LoadFailure::damaged:
            return make_error(v1::ERROR_CODE_GAME_DAMAGED, "the game's record is damaged, so it has been set aside");
        case LoadFailure::too_new:
            return make_error(v1::ERROR_CODE_UNSUPPORTED, "the game was started by a later release of the server");
        case LoadFailure::is_void: return make_error(v1::ERROR_CODE_GAME_VOID, "the game is void");
        case LoadFailure::not_found: break;
    }
    return make_error(v1::ERROR_CODE_NOT_FOUND, not_found);
}

LiveGame* LiveGames::find(const GameId& id) {
    const auto found = games_.find(id);
    return found != games_.end() ? &found->second : nullptr;
}

std::size_t LiveGames::count_unfinished() const {
    return std::count_if(games_.begin(), games_.end(), [](const auto& game) { return !game.second.over(); });
}

void LiveGames::note_made(const MadeGame& made, bool owned) {
    const Opening& opening = made.opening;
    ++counters_.games_created[opening.mode];
    for (const PlayerId& player : opening.players) {
        log::info("game created", {{"game", to_hex(opening.game)},
                                   {"player", to_hex(player)},
                                   {"mode", name_of(static_cast<v1::Mode>(opening.mode))},
                                   {"level_id", opening.level_id}});
    }
    if (!owned || just_loaded_.contains(opening.game)) return;
    LiveGame& live = add(made);
    if (live.multiplayer) observer_->made(live);
}

LiveGame& LiveGames::add(const MadeGame& made) {
    const auto [place, is_new] = games_.try_emplace(made.opening.game);
    MATCH3_CHECK(is_new);
    LiveGame& live = place->second;
    std::string record;
    append(record, made.opening);
    live.number = made.number;
    live.checkpoint_size = static_cast<std::int64_t>(record.size());
    live.seats.resize(made.opening.players.size());
    live.opening = made.opening;
    live.level = made.level;
    if (!made.stakes.empty()) live.stakes = std::make_unique<LiveStakes>(LiveStakes{made.stakes});
    live.last_used = world_.now();
    if (made.listing) {
        live.multiplayer = std::make_unique<MultiplayerState>(MultiplayerState{*made.listing});
        live.multiplayer->rematch_keys.resize(live.seats.size());
        live.multiplayer->nonces.resize(live.seats.size());
    }
    return live;
}

void LiveGames::load(const GameId& id, Waiter waiter) {
    if (LiveGame* live = find(id)) return waiter.then ? waiter.then(live) : void();
    auto& waiters = loading_[id];
    waiters.push_back(std::move(waiter));
    if (waiters.size() > 1) return;
    const auto claim = [epoch = commits_.epoch(), id](Database& db) {
        Claimed claimed{games::claim(db, epoch, id)};
        if (claimed.stored && (spec_of(claimed.stored->mode).has_rivals() || claimed.stored->remote_owner)) {
            claimed.listing = listings::find(db, id);
        }
        return claimed;
    };
    const auto answer = [this, id](const Claimed& claimed) { answer_waiters(id, claimed); };
    commits_.add(about(id, CommitQueue::question(claim, answer)), Lane::claims);
}

void LiveGames::answer_waiters(const GameId& id, const Claimed& claimed) {
    const auto waiting = loading_.extract(id);
    if (claimed.stored && claimed.stored->remote_owner) {
        const RemoteOwner where{*claimed.stored->remote_owner, claimed.listing.value_or(GameListing{})};
        for (const Waiter& waiter : waiting.mapped()) {
            if (waiter.remote_owner) waiter.remote_owner(where);
        }
        return;
    }
    if (const JobNumber last = commits_.last_added(Lane::requests);
        claimed.stored && !commits_.is_durable(Lane::requests, last)) {
        just_loaded_[id] = last;
    }
    const Loaded loaded = take_in(id, claimed);
    for (const Waiter& waiter : waiting.mapped()) {
        // An earlier waiter may have discarded the game.
        if (waiter.then) waiter.then(loaded && !games_.contains(id) ? LoadFailure::is_void : loaded);
    }
}

LiveGames::Loaded LiveGames::take_in(const GameId& id, const Claimed& claimed) {
    const std::optional<games::StoredGame>& stored = claimed.stored;
    if (const auto found = games_.find(id); found != games_.end()) return &found->second;
    if (!stored) return LoadFailure::not_found;
    if (stored->is_void) return LoadFailure::is_void;
    if (!stored->fault.empty()) return LoadFailure::damaged;
    if (stored->too_new) return LoadFailure::too_new;
    const auto live = rebuild_stored(id, *stored, claimed.listing);
    if (live) return *live;
    const auto put_away = [number = stored->number, fault = live.error(), utc_ms = world_.utc_ms()](Database& db) {
        set_aside(db, number, fault, utc_ms);
    };
    commits_.add(about(id, {put_away}), Lane::games);
    return LoadFailure::damaged;
}

Result<LiveGame*, std::string> LiveGames::rebuild_stored(const GameId& id, const games::StoredGame& stored,
                                                         const std::optional<GameListing>& listing) {
    std::string_view bytes = stored.record;
    if (!stored.replay.empty()) {
        const auto opened = open_replay(stored.replay);
        if (!opened) return opened.error();
        bytes = opened->record;
    }
    const auto record = decode_record(bytes);
    if (!record) return record.error();
    const Opening& opening = record->opening;
    if (opening.game != id) return std::string("the record is another game's");
    if ((listing ? listing->seats.size() : 1) != opening.players.size()) {
        return std::string("its seats do not match its record");
    }

    const Catalog::Entry* offered = catalog_.find(opening.level_id);
    std::shared_ptr<const StoredLevel> level = offered != nullptr ? offered->stored : nullptr;
    if (!level || level->hash != opening.level_hash) {
        if (sha256({stored.level}) != opening.level_hash) return std::string("its level does not match its hash");
        const auto decoded = decode_level(stored.level);
        if (!decoded) return decoded.error();
        level = std::make_shared<StoredLevel>(StoredLevel{*decoded, stored.level, opening.level_hash});
    }
    std::vector<Diff> last_plays;
    auto game = rebuild(*record, level->level, &last_plays);
    if (!game) return game.error();

    LiveGame& live = add({stored.number, opening, std::move(level), listing, stored.stakes});
    live.checkpoint_size = static_cast<std::int64_t>(bytes.size());
    live.nonces = record->nonces;
    live.game = std::move(*game);
    live.stopped_at = stored.clock_stopped;
    const GameTime under_way(runtime_.clock.ms_at(world_.now()) - stored.passed_on_ms);
    if (stored.passed_on_ms != 0 && under_way < max_time_to_pass_on) {
        live.origin = world_.now() - stored.clock_stopped - std::max(under_way, GameTime{});
    }
    if (live.stakes && !live.ended() && stored.help_paid != std::ssize(help_received_by(live)))
        give_back_unused_help(commits_, live, world_.utc_ms());
    observer_->loaded(live, *record, last_plays);
    return &live;
}

void LiveGames::write(LiveGame& live, std::size_t logged) {
    live.last_used = world_.now();
    if (live.ended()) return finish(live, *live.game->ending());
    // The log could overtake a change of the game's rows, or an entry that went with one.
    if (!commits_.is_durable(Lane::games, live.written.job)) {
        live.written.job = checkpoint(live);
        return;
    }
    last_logged_ = live.written.log = commits_.open_number();
    if (logged == 0) {
        live.first_tail_commit = live.written.log;
        live.first_tail_at = live.last_used;
    }
    commits_.log({live.number, live.checkpoint_size + static_cast<std::int64_t>(logged),
                  std::string_view(live.tail).substr(logged)});
}

void LiveGames::finish(LiveGame& live, const Ending& ending) {
    append(live.tail, ending);
    const auto stakes = live.stakes ? std::make_shared<const EndingStakes>(ending_stakes_of(live)) : nullptr;
    live.written.job = store_tail(
        live,
        [opening = live.opening, ending, level = live.level, keys = keys_.replay, utc_ms = world_.utc_ms(), stakes](
            Database& db, const Addition& addition) {
            return finish_game(db, addition, opening, ending, level->bytes, *keys, stakes.get(), utc_ms);
        },
        [this, opening = live.opening, ending] {
            ++counters_.games_finished[opening.mode];
            log_ending(opening, ending);
        });
}

JobNumber LiveGames::checkpoint(LiveGame& live) {
    if (live.tail.empty()) return 0;
    return store_tail(live, [utc_ms = world_.utc_ms()](Database& db, const Addition& addition) {
        return server::checkpoint(db, addition.game, {addition}, utc_ms);
    });
}

JobNumber LiveGames::store_tail(LiveGame& live, std::function<bool(Database&, const Addition&)> store_it,
                                std::function<void()> stored) {
    const std::int64_t offset = live.checkpoint_size;
    live.checkpoint_size += static_cast<std::int64_t>(live.tail.size());
    const auto fitted = std::make_shared<bool>();
    Job job{[store_it = std::move(store_it), number = live.number, offset, fitted,
             bytes = std::exchange(live.tail, {})](Database& db) {
        *fitted = store_it(db, {number, offset, bytes});
    }};
    job.before_messages = [this, id = live.opening.game, fitted, stored = std::move(stored)] {
        if (!*fitted) return drop(id);
        if (stored) stored();
    };
    return commits_.add(about(live.opening.game, std::move(job)), Lane::games);
}

void LiveGames::discard(LiveGame& live, VoidReason reason) {
    change_rows(commits_, live, [number = live.number, reason, utc_ms = world_.utc_ms()](Database& db) {
        void_unfinished(db, number, reason, utc_ms);
    });
    if (!live.multiplayer || live.game) return drop(GameId{live.opening.game});
    live.multiplayer->is_void = true;
    live.tail.clear();
}

void LiveGames::hand_over(LiveGame& live, Handover how) {
    if (loading_.contains(live.opening.game) || (live.over() && !commits_.is_durable(live.written))) return;
    if (!live.over()) {
        checkpoint(live);
        const Time now = world_.now();
        const auto paused_at = live.has_deadline() ? std::optional(live.time_at(now)) : std::nullopt;
        const bool runs_on = paused_at && live.origin && how == Handover::clock_runs_on;
        const std::int64_t passed_on_ms = runs_on ? runtime_.clock.ms_at(now) : 0;
        change_rows(commits_, live, [number = live.number, paused_at, passed_on_ms](Database& db) {
            if (paused_at) games::pause_clock(db, number, *paused_at);
            games::release(db, number, passed_on_ms);
        });
    }
    drop(GameId{live.opening.game});
}

bool LiveGames::can_leave(const LiveGame& live) const {
    if (live.anyone_there() || live.alarm != never || !commits_.is_durable(live.written)) return false;
    // A claim under way has read, or will read, a row that is about to change.
    if (loading_.contains(live.opening.game)) return false;
    return live.over() || world_.now() - live.last_used >= max_idle_in_memory;
}

void LiveGames::sweep() {
    const Time now = world_.now();
    std::erase_if(just_loaded_, [this](const auto& game) { return commits_.is_durable(Lane::requests, game.second); });
    CommitNumber first_needed = commits_.last_durable() + 1;
    std::vector<GameId> over;
    for (auto& [id, live] : games_) {
        const bool has_tail = !live.tail.empty();
        if (has_tail) first_needed = std::min(first_needed, live.first_tail_commit);
        if (live.over()) {
            if (can_leave(live)) over.push_back(id);
        } else if (!live.awaits_chore && ((has_tail && now - live.first_tail_at >= max_tail_age) || can_leave(live))) {
            live.awaits_chore = true;
            chores_.push_back(id);
        }
    }
    for (const GameId& id : over) drop(id);

    if (first_logged_ <= last_logged_ && first_logged_ < first_needed) {
        first_logged_ = first_needed;
        // In this lane it comes after the checkpoints that let it go so far.
        commits_.add(
            {[epoch = commits_.epoch(), first_needed](Database& db) { epochs::trim_log(db, epoch, first_needed); }},
            Lane::games);
    }
}

void LiveGames::do_chores() {
    next_chores_ = world_.now() + between_chores;
    if (commits_.is_behind(Lane::games)) return;
    for (int i = 0; i < chores_per_slice && !chores_.empty(); ++i, chores_.pop_front()) {
        const auto found = games_.find(chores_.front());
        if (found == games_.end() || found->second.over()) continue;
        LiveGame& live = found->second;
        live.awaits_chore = false;
        checkpoint(live);
        if (!can_leave(live)) continue;
        change_rows(commits_, live, [number = live.number](Database& db) { games::release(db, number); });
        drop(chores_.front());
    }
}

void LiveGames::drop(const GameId& id) {
    const auto found = games_.find(id);
    if (found == games_.end()) return;
    observer_->dropping(found->second);
    games_.erase(found);
}

void LiveGames::clear() {
    while (!games_.empty()) drop(games_.begin()->first);
    for (const auto& [id, waiters] : std::exchange(loading_, {})) {
        for (const Waiter& waiter : waiters) {
            if (waiter.failed) waiter.failed();
        }
    }
    just_loaded_.clear();
    chores_.clear();
    first_logged_ = 0;
    last_logged_ = -1;
}

}  // namespace match3::server

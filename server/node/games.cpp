#include "server/node/games.hpp"

#include <algorithm>

#include "match3/replay/replay.hpp"
#include "server/log/log.hpp"
#include "server/node/modes.hpp"
#include "server/node/names.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// A fold rewrites a row, so it should be rare. But recovery reads all that is not folded, so that should be little.
constexpr Time max_unfolded_age = 30s;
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

LiveGame* Games::find(const GameId& id) {
    const auto found = games_.find(id);
    return found != games_.end() ? &found->second : nullptr;
}

std::size_t Games::count_unfinished() const {
    return std::count_if(games_.begin(), games_.end(), [](const auto& game) { return !game.second.over(); });
}

void Games::adopt(const MadeGame& made) {
    LiveGame& live = add(made);
    if (live.contest) hooks_.made(live);
}

LiveGame& Games::add(const MadeGame& made) {
    const auto [place, is_new] = games_.try_emplace(made.opening.game);
    MATCH3_CHECK(is_new);
    LiveGame& live = place->second;
    std::string record;
    append(record, made.opening);
    live.number = made.number;
    live.folded_size = static_cast<std::int64_t>(record.size());
    live.seats.resize(made.opening.players.size());
    live.opening = made.opening;
    live.level = made.level;
    live.last_used = world_.now();
    if (made.listing) {
        live.contest = std::make_unique<Contest>(Contest{*made.listing});
        live.contest->rematch_keys.resize(live.seats.size());
        live.contest->nonces.resize(live.seats.size());
    }
    return live;
}

void Games::load(const GameId& id, Waiter waiter) {
    if (LiveGame* live = find(id)) return waiter.then ? waiter.then(live) : void();
    auto& waiters = loading_[id];
    waiters.push_back(std::move(waiter));
    if (waiters.size() > 1) return;
    const auto claim = [epoch = journal_.epoch(), id](Store& store) {
        Claimed claimed{store.claim(epoch, id)};
        if (claimed.stored && (has_rivals(claimed.stored->mode) || claimed.stored->elsewhere)) {
            claimed.listing = store.find_game(id);
        }
        return claimed;
    };
    journal_.ask(
        claim, [this, id](const Claimed& claimed) { answer_waiters(id, claimed); }, {}, Journal::Urgency::can_wait);
}

void Games::answer_waiters(const GameId& id, const Claimed& claimed) {
    const auto waiting = loading_.extract(id);
    if (claimed.stored && claimed.stored->elsewhere) {
        const Elsewhere where{*claimed.stored->elsewhere, claimed.listing.value_or(GameListing{})};
        for (const Waiter& waiter : waiting.mapped()) {
            if (waiter.elsewhere) waiter.elsewhere(where);
        }
        return;
    }
    const Loaded loaded = take_in(id, claimed);
    for (const Waiter& waiter : waiting.mapped()) {
        // An earlier waiter may have discarded the game.
        if (waiter.then) waiter.then(loaded && !games_.contains(id) ? LoadFailure::is_void : loaded);
    }
}

Games::Loaded Games::take_in(const GameId& id, const Claimed& claimed) {
    const std::optional<StoredGame>& stored = claimed.stored;
    if (const auto found = games_.find(id); found != games_.end()) return &found->second;
    if (!stored) return LoadFailure::not_found;
    if (stored->is_void) return LoadFailure::is_void;
    if (!stored->fault.empty()) return LoadFailure::damaged;
    if (stored->too_new) return LoadFailure::too_new;
    const auto live = rebuild_stored(id, *stored, claimed.listing);
    if (live) return *live;
    journal_.add({[number = stored->number, fault = live.error(), utc_ms = world_.utc_ms()](Store& store) {
        store.set_aside(number, fault, utc_ms);
    }});
    return LoadFailure::damaged;
}

Result<LiveGame*, std::string> Games::rebuild_stored(const GameId& id, const StoredGame& stored,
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

    LiveGame& live = add({stored.number, opening, std::move(level), listing});
    live.folded_size = static_cast<std::int64_t>(bytes.size());
    live.nonces = record->nonces;
    live.game = std::move(*game);
    live.stopped_at = stored.clock_stopped;
    const GameTime under_way(clock_.ms_at(world_.now()) - stored.passed_on_ms);
    if (stored.passed_on_ms != 0 && under_way < max_time_to_pass_on) {
        live.origin = world_.now() - stored.clock_stopped - std::max(under_way, GameTime{});
    }
    hooks_.loaded(live, *record, last_plays);
    return &live;
}

void Games::write(LiveGame& live, std::size_t logged) {
    live.last_commit = journal_.open_number();
    live.last_used = world_.now();
    if (live.ended()) return finish(live, *live.game->ending());
    if (logged == 0) {
        live.first_unfolded_commit = live.last_commit;
        live.first_unfolded_at = live.last_used;
    }
    journal_.log({live.number, live.folded_size + static_cast<std::int64_t>(logged),
                  std::string_view(live.unfolded).substr(logged)});
    last_logged_ = live.last_commit;
}

void Games::finish(LiveGame& live, const Ending& ending) {
    append(live.unfolded, ending);
    store_unfolded(
        live,
        [opening = live.opening, ending, level = live.level, keys = keys_.replay, utc_ms = world_.utc_ms()](
            Store& store, const Addition& addition) {
            return store.finish(addition, opening, ending, level->bytes, keys->signer(store), utc_ms);
        },
        [this, opening = live.opening, ending] {
            ++counters_.games_finished[opening.mode];
            log_ending(opening, ending);
        });
}

void Games::fold(LiveGame& live) {
    if (live.unfolded.empty()) return;
    store_unfolded(live, [utc_ms = world_.utc_ms()](Store& store, const Addition& addition) {
        return store.fold(addition, utc_ms);
    });
}

void Games::store_unfolded(LiveGame& live, std::function<bool(Store&, const Addition&)> store_it,
                           std::function<void()> stored) {
    const std::int64_t offset = live.folded_size;
    live.folded_size += static_cast<std::int64_t>(live.unfolded.size());
    const auto fitted = std::make_shared<bool>();
    journal_.add({.work =
                      [store_it = std::move(store_it), number = live.number, offset, fitted,
                       bytes = std::exchange(live.unfolded, {})](Store& store) {
                          *fitted = store_it(store, {number, offset, bytes});
                      },
                  .before_messages =
                      [this, id = live.opening.game, fitted, stored = std::move(stored)] {
                          if (!*fitted) return drop(id);
                          if (stored) stored();
                      }});
}

void Games::discard(LiveGame& live, VoidReason reason) {
    journal_.add({[number = live.number, reason, utc_ms = world_.utc_ms()](Store& store) {
        store.make_void(number, reason, utc_ms);
    }});
    if (!live.contest || live.game) return drop(GameId{live.opening.game});
    live.contest->is_void = true;
    live.last_commit = journal_.open_number();
    live.unfolded.clear();
}

void Games::hand_over(LiveGame& live, Handover how) {
    if (loading_.contains(live.opening.game) || (live.over() && !journal_.is_durable(live.last_commit))) return;
    if (!live.over()) {
        fold(live);
        const Time now = world_.now();
        const auto held_at = live.has_deadline() ? std::optional(live.time_at(now)) : std::nullopt;
        const bool runs_on = held_at && live.origin && how == Handover::clock_runs_on;
        journal_.add({[number = live.number, held_at, passed_on_ms = runs_on ? clock_.ms_at(now) : 0](Store& store) {
            if (held_at) store.hold_clock(number, *held_at);
            store.release(number, passed_on_ms);
        }});
    }
    drop(GameId{live.opening.game});
}

bool Games::can_leave(const LiveGame& live) const {
    if (live.anyone_there() || live.alarm != never || !journal_.is_durable(live.last_commit)) return false;
    // A claim under way has read, or will read, a row that is about to change.
    if (loading_.contains(live.opening.game)) return false;
    return live.over() || world_.now() - live.last_used >= max_idle_in_memory;
}

void Games::sweep() {
    const Time now = world_.now();
    CommitNumber first_needed = journal_.open_number();
    std::vector<GameId> over;
    for (auto& [id, live] : games_) {
        const bool unfolded = !live.unfolded.empty();
        if (unfolded) first_needed = std::min(first_needed, live.first_unfolded_commit);
        if (live.over()) {
            if (can_leave(live)) over.push_back(id);
        } else if (!live.awaits_chore &&
                   ((unfolded && now - live.first_unfolded_at >= max_unfolded_age) || can_leave(live))) {
            live.awaits_chore = true;
            chores_.push_back(id);
        }
    }
    for (const GameId& id : over) drop(id);

    if (first_logged_ <= last_logged_ && first_logged_ < first_needed) {
        first_logged_ = first_needed;
        journal_.add({[epoch = journal_.epoch(), first_needed](Store& store) { store.trim_log(epoch, first_needed); }});
    }
}

void Games::do_chores() {
    if (deadline() > world_.now()) return;
    next_chores_ = world_.now() + between_chores;
    for (int i = 0; i < chores_per_slice && !chores_.empty(); ++i, chores_.pop_front()) {
        const auto found = games_.find(chores_.front());
        if (found == games_.end() || found->second.over()) continue;
        LiveGame& live = found->second;
        live.awaits_chore = false;
        fold(live);
        if (!can_leave(live)) continue;
        journal_.add({[number = live.number](Store& store) { store.release(number); }});
        drop(chores_.front());
    }
}

void Games::drop(const GameId& id) {
    const auto found = games_.find(id);
    if (found == games_.end()) return;
    hooks_.dropping(found->second);
    games_.erase(found);
}

void Games::clear() {
    while (!games_.empty()) drop(games_.begin()->first);
    for (const auto& [id, waiters] : std::exchange(loading_, {})) {
        for (const Waiter& waiter : waiters) {
            if (waiter.failed) waiter.failed();
        }
    }
    chores_.clear();
    first_logged_ = 0;
    last_logged_ = -1;
}

}  // namespace match3::server

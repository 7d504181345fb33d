#include "server/play/referee.hpp"

#include <algorithm>
#include "server/domain/bought_help.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/play/game_jobs.hpp"
#include "server/play/house_bot.hpp"
#include "server/play/updates.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"

namespace match3::server {
namespace {

// Keeps a record small however often a player reconnects.
constexpr int max_notes_per_game = 1'000;

void keep_update(LiveGame& live, Seat seat, const Input& input, const Diff& diff) {
    live.seats[seat].last_update = encode_update(live, seat, input, diff);
    live.seats[seat].last_input = seat == input.seat ? std::optional(input.what) : std::nullopt;
}

}  // namespace

void Referee::move(Session& session, std::uint32_t on_number, const Input::What& move) {
    LiveGame& live = *session.game;
    catch_up(live);
    if (session.role != Role::player) return refuse_watcher(session);
    const Game& game = *live.game;
    const LiveSeat& seat = live.seats[session.seat];
    const std::uint32_t number = game.number(session.seat);
    if (on_number + 1 == number && seat.last_input == move) {
        return sessions_.send(session, seat.last_update, live.written);
    }
    if (game.turn() && game.turn()->seat != session.seat && !game.ending()) {
        return refuse(live, session.seat, v1::REFUSAL_REASON_NOT_YOUR_TURN);
    }
    if (on_number != number) return refuse(live, session.seat, v1::REFUSAL_REASON_STALE);
    if (!seat.early_move) return play_move(live, clocks_.credited(live, session.seat, move));
    if (seat.early_move != move) refuse(live, session.seat, v1::REFUSAL_REASON_TOO_EARLY);
}

void Referee::play_move(LiveGame& live, const Input& move) {
    const Seat seat = move.seat;
    const auto refusal = play(live, move);
    if (!refusal) {
        commits_.time_move();
    } else if (*refusal == Refusal::too_early) {
        live.seats[seat].early_move = move.what;
        clocks_.set_alarm(live);
    } else {
        refuse(live, seat, reason_for(*refusal));
    }
}

std::optional<Refusal> Referee::play(LiveGame& live, const Input& input, Circumstances circumstances) {
    Game& game = *live.game;
    const bool had_deadline = live.has_deadline();
    std::array<std::uint32_t, max_seats> numbers{};
    for (Seat seat = 0; seat < game.seats(); ++seat) numbers[seat] = game.number(seat);
    const auto outcome = game.play(input, &diff_);
    if (!outcome) return outcome.error();
    if (live.has_deadline() != had_deadline && !live.ended()) clocks_.store_deadline(live);
    // The backend has no part in help that the wallet pays for.
    if (const auto offer = game.offer(); offer && input.is_play() && game.takes_continues() && !live.stakes) {
        const Event event{EventKind::continue_offered, world_.utc_ms(), live.number, *offer};
        change_rows(commits_, live, [event](Database& db) { feed::add(db, event); });
    }
    if (const auto* grant = std::get_if<Grant>(&input.what);
        grant != nullptr && !(live.stakes && is_from_stock(*grant))) {
        const Event event{EventKind::boosters_granted, world_.utc_ms(), live.number,
                          static_cast<int>(grant->booster) + boosters_granted_step * grant->count};
        change_rows(commits_, live, [event](Database& db) {
            feed::add(db, event);
            // If nobody moves, retention would otherwise delete the game and leave this event behind.
            games::note_last_event(db, event.game);
        });
    }
    games_.record(live, input, circumstances);
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        if (game.number(seat) != numbers[seat]) send_update(live, seat, input);
    }
    if (live.multiplayer) {
        for (Session* each : live.multiplayer->audience) {
            if (each->role != Role::watcher || game.number(each->seat) == numbers[each->seat]) continue;
            sessions_.send(*each, live.seats[each->seat].last_update, live.written);
        }
        standings_.changed(live);
        if (live.ended()) read_ratings(live);
    }
    clocks_.set_alarm(live);
    return std::nullopt;
}

void Referee::send_update(LiveGame& live, Seat seat, const Input& input) {
    static const Diff nothing;
    LiveSeat& at = live.seats[seat];
    keep_update(live, seat, input, seat == input.seat || live.game->turn() ? diff_ : nothing);
    if (at.session != nullptr) sessions_.send(*at.session, at.last_update, live.written);
    if (at.lag && !live.game->finished(seat)) clocks_.probe(at);
    if (std::exchange(at.early_move, std::nullopt)) {
        const auto otherwise = live.game->turn() ? v1::REFUSAL_REASON_NOT_YOUR_TURN : v1::REFUSAL_REASON_STALE;
        refuse(live, seat, live.game->finished(seat) ? v1::REFUSAL_REASON_GAME_OVER : otherwise);
    }
}

void Referee::resign(Session& session, std::uint32_t continue_number) {
    LiveGame& live = *session.game;
    catch_up(live);
    if (session.role != Role::player) return refuse_watcher(session);
    if (is_stale_decline(*live.game, continue_number)) return refuse(live, session.seat, v1::REFUSAL_REASON_STALE);
    if (const auto refusal = play(live, clocks_.dated(live, session.seat, Action::resign))) {
        refuse(live, session.seat, reason_for(*refusal));
    }
}

std::optional<v1::Error> Referee::draw(Session& session, bool wanted) {
    const auto not_allowed = [](std::string_view why) { return make_error(v1::ERROR_CODE_NOT_ALLOWED, why); };
    if (session.game == nullptr || session.role != Role::player || !session.game->multiplayer || !session.game->game) {
        return not_allowed("only a seat in a race or a duel in play has a say in a draw");
    }
    LiveGame& live = *session.game;
    for (Seat seat = 0; seat < live.game->seats(); ++seat) {
        if (live.is_bot(seat)) return not_allowed("a bot takes no draw");
    }
    catch_up(live);
    const auto refusal =
        play(live, clocks_.dated(live, session.seat, wanted ? Action::offer_draw : Action::decline_draw));
    if (!refusal) return std::nullopt;
    if (*refusal != Refusal::no_effect) return not_allowed("play is over on your board");
    if (!wanted) return not_allowed("no draw is on offer");
    return not_allowed(live.game->presence(session.seat).offers_draw
                           ? "your offer stands already"
                           : "a seat may offer a draw " + std::to_string(max_draw_offers) + " times");
}

void Referee::probe_answered(Session& session, std::uint32_t id) {
    if (session.game == nullptr || session.role != Role::player) return;
    LiveGame& live = *session.game;
    catch_up(live);
    if (Lag* lag = live.seats[session.seat].lag.get()) lag->answered(id, world_.now());
    clocks_.set_alarm(live);
}

void Referee::refuse(LiveGame& live, Seat seat, v1::RefusalReason reason) {
    if (Session* session = live.seats[seat].session) refuse(*session, reason, live.game->number(seat));
}

void Referee::refuse_watcher(Session& session) {
    const std::optional<Game>& game = session.game->game;
    refuse(session, v1::REFUSAL_REASON_WATCHING,
           game && session.role == Role::watcher ? game->number(session.seat) : 0);
}

void Referee::refuse(Session& session, v1::RefusalReason reason, std::uint32_t number) {
    ++counters_.refusals[reason];
    v1::ServerMessage message;
    message.mutable_refusal()->set_reason(reason);
    message.mutable_refusal()->set_number(number);
    sessions_.send(session, message, session.game->written);
}

void Referee::read_ratings(LiveGame& live) {
    live.multiplayer->awaits_ratings = true;
    const auto read = [number = live.number](Database& db) { return listings::find(db, number); };
    const auto tell = [this, id = live.opening.game](const std::optional<GameListing>& listing) {
        LiveGame* ended = games_.find(id);
        if (ended == nullptr) return;
        if (listing) ended->multiplayer->listing = *listing;
        ended->multiplayer->awaits_ratings = false;
        standings_.broadcast(*ended);
    };
    commits_.add(about(live.opening.game, CommitQueue::question(read, tell)), Lane::games);
}

void Referee::catch_up(LiveGame& live) {
    if (live.multiplayer && live.multiplayer->ready_by <= world_.now()) return ready_check_.time_out(live);
    if (!live.has_deadline()) return;
    if (live.resume_at <= world_.now()) clocks_.run(live, live.stopped_at);
    const GameTime now = clocks_.time_in(live);
    while (live.has_deadline()) {
        const auto [at, kind, seat] = next_due(live);
        if (at > now) break;
        if (kind == Due::Kind::early_move) {
            play_move(live, {seat, at, *std::exchange(live.seats[seat].early_move, {})});
        } else if (kind == Due::Kind::bot_move) {
            const Swap swap = bot_swap(live.game->sight(seat), world_.random_number<std::uint64_t>());
            MATCH3_CHECK(!play(live, {seat, at, swap}));
        } else {
            const GameTime deadline = live.game->deadline(seat).value();
            MATCH3_CHECK(!play(live, {seat, deadline, Action::time_passed, at - deadline}));
        }
    }
    clocks_.set_alarm(live);
}

void Referee::ring_alarms() {
    while (clocks_.next_alarm() <= world_.now()) catch_up(clocks_.next_game());
}

void Referee::note(LiveGame& live, Seat seat, Action action, Departure departure) {
    if (!live.has_deadline()) return;
    // Past the limit no grace period starts, but one that runs must still stop.
    const bool needed = live.multiplayer && (action == Action::outage || live.game->presence(seat).grace_ends);
    if (live.notes >= max_notes_per_game && !needed) return;
    if (!play(live, clocks_.dated(live, seat, action), {world_.utc_ms(), departure})) ++live.notes;
}

void Referee::note_outage(LiveGame& live) {
    clocks_.pause(live);
    catch_up(live);
    note(live, 0, Action::outage);
    for (Seat seat = 0; seat < live.game->seats(); ++seat) {
        if (live.is_present(seat)) note(live, seat, Action::returned);
    }
    clocks_.set_alarm(live);
}

void Referee::hand_over(const GameId& id, Handover how) {
    LiveGame* live = games_.find(id);
    if (live == nullptr) return;
    catch_up(*live);
    games_.hand_over(*live, how);
}

void Referee::loaded(LiveGame& live, const Record& record, const std::vector<Diff>& last_plays) {
    if (live.multiplayer && !live.game) ready_check_.begin(live);
    if (!live.game) return;
    // For each board, the input that made it.
    std::array<const Input*, max_seats> last{};
    for (const Input& input : record.inputs) {
        const auto* action = std::get_if<Action>(&input.what);
        if (action != nullptr && *action >= Action::left) {
            ++live.notes;
        } else {
            last[live.game->turn() ? 0 : input.seat] = &input;
        }
    }
    // So that a move whose answer was lost gets the same one from this run of the server.
    for (const Input* input : last) {
        if (input == nullptr || !input->is_play() || (live.ended() && input != &record.inputs.back())) continue;
        keep_update(live, input->seat, *input, last_plays[input->seat]);
    }
    restore_clock(live);
}

void Referee::restore_clock(LiveGame& live) {
    if (live.ended()) return;
    if (!live.has_deadline()) {
        // Nothing hangs on this time, so the calendar is good enough.
        const GameTime since_start(world_.utc_ms() - live.nonces.back().utc_ms);
        return clocks_.run(live, std::max(since_start, live.game->time()));
    }
    live.origin ? clocks_.run(live, clocks_.time_in(live)) : note_outage(live);
}

void Referee::dropping(LiveGame& live) {
    clocks_.clear_alarm(live);
    standings_.forget(live);
    live.for_each_session([this](Session& session) {
        session.game = nullptr;
        sessions_.close(session, v1::CLOSE_CODE_TRY_AGAIN);
    });
}

}  // namespace match3::server

#include "server/node/referee.hpp"

#include <algorithm>

#include "server/node/messages.hpp"
#include "server/node/updates.hpp"

namespace match3::server {

void Referee::move(Session& session, std::uint32_t on_number, const Input::What& move) {
    LiveGame& live = *session.game;
    catch_up(live);
    if (session.role != Role::player) return refuse_watcher(session);
    const Game& game = *live.game;
    const LiveSeat& seat = live.seats[session.seat];
    const std::uint32_t number = game.number(session.seat);
    if (on_number + 1 == number && seat.last_input == move) {
        return sessions_.send(session, seat.last_update, live.last_commit);
    }
    if (game.turn() && game.turn()->seat != session.seat && !game.ending()) {
        return refuse(live, session.seat, v1::REFUSAL_REASON_NOT_YOUR_TURN);
    }
    if (on_number != number) return refuse(live, session.seat, v1::REFUSAL_REASON_STALE);
    if (!seat.held) return play_move(live, credited(live, session.seat, move));
    if (seat.held != move) refuse(live, session.seat, v1::REFUSAL_REASON_TOO_EARLY);
}

void Referee::resign(Session& session, std::uint32_t continue_number) {
    LiveGame& live = *session.game;
    catch_up(live);
    if (session.role != Role::player) return refuse_watcher(session);
    if (is_stale_decline(*live.game, continue_number)) return refuse(live, session.seat, v1::REFUSAL_REASON_STALE);
    if (const auto refusal = play(live, dated(live, session.seat, Action::resign))) {
        refuse(live, session.seat, reason_for(*refusal));
    }
}

std::optional<v1::Error> Referee::draw(Session& session, bool wanted) {
    const auto not_allowed = [](std::string_view why) { return make_error(v1::ERROR_CODE_NOT_ALLOWED, why); };
    if (session.game == nullptr || session.role != Role::player || !session.game->contest || !session.game->game) {
        return not_allowed("only a seat in a race or a duel in play has a say in a draw");
    }
    LiveGame& live = *session.game;
    for (Seat seat = 0; seat < live.game->seats(); ++seat) {
        if (live.is_bot(seat)) return not_allowed("a bot takes no draw");
    }
    catch_up(live);
    const auto refusal = play(live, dated(live, session.seat, wanted ? Action::offer_draw : Action::decline_draw));
    if (!refusal) return std::nullopt;
    if (*refusal != Refusal::no_effect) return not_allowed("play is over on your board");
    if (!wanted) return not_allowed("no draw is on offer");
    return not_allowed(live.game->presence(session.seat).offers_draw
                           ? "your offer stands already"
                           : "a seat may offer a draw " + std::to_string(max_draw_offers) + " times");
}

void Referee::play_move(LiveGame& live, const Input& move) {
    const Seat seat = move.seat;
    const auto refusal = play(live, move);
    if (!refusal) {
        journal_.time_move();
    } else if (*refusal == Refusal::too_early) {
        live.seats[seat].held = move.what;
        set_alarm(live);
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
    games_.record(live, input, circumstances);
    if (live.has_deadline() != had_deadline && !live.ended()) store_deadline(live);
    if (const auto offer = game.offer(); offer && input.is_play()) {
        journal_.add({[event = Event{EventKind::continue_offered, world_.utc_ms(), live.number, *offer}](Store& store) {
            store.add_event(event);
        }});
    }
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        if (game.number(seat) != numbers[seat]) send_update(live, seat, input);
    }
    if (live.contest) {
        for (Session* each : live.contest->audience) {
            if (each->role != Role::watcher || game.number(each->seat) == numbers[each->seat]) continue;
            sessions_.send(*each, live.seats[each->seat].last_update, live.last_commit);
        }
        announcer_.changed(live);
        if (live.ended()) read_ratings(live);
    }
    set_alarm(live);
    return std::nullopt;
}

void Referee::send_update(LiveGame& live, Seat seat, const Input& input) {
    static const Diff nothing;
    LiveSeat& at = live.seats[seat];
    keep_update(live, seat, input, seat == input.seat || live.game->turn() ? diff_ : nothing);
    if (at.session != nullptr) sessions_.send(*at.session, at.last_update, live.last_commit);
    if (at.lag && !live.game->finished(seat)) probe(at);
    if (std::exchange(at.held, std::nullopt)) {
        refuse(live, seat, live.game->finished(seat) ? v1::REFUSAL_REASON_GAME_OVER : v1::REFUSAL_REASON_NOT_YOUR_TURN);
    }
}

void Referee::keep_update(LiveGame& live, Seat seat, const Input& input, const Diff& diff) {
    live.seats[seat].last_update = encode_update(live, seat, input, diff);
    live.seats[seat].last_input = seat == input.seat ? std::optional(input.what) : std::nullopt;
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
    sessions_.send(session, message, session.game->last_commit);
}

void Referee::read_ratings(LiveGame& live) {
    watchable_.erase(live.number);
    live.contest->awaits_ratings = true;
    journal_.ask([number = live.number](Store& store) { return store.find_game(number); },
                 [this, id = live.opening.game](const std::optional<GameListing>& listing) {
                     LiveGame* ended = games_.find(id);
                     if (ended == nullptr) return;
                     if (listing) ended->contest->listing = *listing;
                     ended->contest->awaits_ratings = false;
                     announcer_.announce(*ended);
                 });
}

void Referee::made(LiveGame& live) {
    if (live.contest->listing.watchable && !live.ended()) watchable_.emplace(live.number, &live);
    if (!live.game) await_seats(live);
}

void Referee::loaded(LiveGame& live, const Record& record, const std::vector<Diff>& last_plays) {
    if (live.contest) made(live);
    if (!live.game) return;
    // For each board, the input that made it.
    std::array<const Input*, max_seats> last{};
    for (const Input& input : record.inputs) {
        if (const auto* granted = std::get_if<Continue>(&input.what)) live.continues.push_back(granted->moves);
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

}  // namespace match3::server

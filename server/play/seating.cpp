#include "server/play/seating.hpp"
#include "server/messages/capabilities.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/play/views.hpp"

namespace match3::server {

void Seating::join(Session& session, const JoinRequest& request) {
    const auto id = from_hex<GameId>(request.game_id);
    if (session.game != nullptr && session.game->opening.game == id && session.role == Role::player &&
        request.role == Role::player) {
        referee_.catch_up(*session.game);
        if (!session.game->is_void()) return show(session);
    }
    leave(session);
    session.joining = id;
    if (!id) return admit(session, request, LoadFailure::not_found);
    ++session.waiting;
    const auto answer_with = [&](auto answer) {
        return [this, connection = session.connection, id, request, answer](const auto& outcome) {
            Session* asker = sessions_.find(connection);
            if (asker == nullptr) return;
            --asker->waiting;
            if (asker->joining == id) (this->*answer)(*asker, request, outcome);
        };
    };
    games_.load(*id, {answer_with(&Seating::admit), answer_with(&Seating::refer)});
}

void Seating::refer(Session& session, const JoinRequest& request, const RemoteOwner& where) {
    // Or anybody could draw another's game from node to node.
    const bool allowed = request.role == Role::player ? where.listing.seat_of(session.player) != nullptr
                                                      : spec_of(where.listing.mode).has_rivals();
    allowed ? on_remote_game(session, request, where) : admit(session, request, LoadFailure::not_found);
}

Result<Seat, v1::Error> Seating::find_place(const Session& session, const JoinRequest& request, const LiveGame& live) {
    const std::optional<Seat> own = live.seat_of(session.player);
    if (request.role == Role::player ? !own : !live.multiplayer) {
        return error_for(LoadFailure::not_found, request.not_found());
    }
    if (live.is_void()) return error_for(LoadFailure::is_void, {});
    if (request.role != Role::follower) {
        if (auto error = check_capabilities(*live.level->level, session.capabilities, live.opening)) return *error;
    }
    if (request.role == Role::player) return own.value();

    if (request.seat >= live.seats.size()) return make_error(v1::ERROR_CODE_MALFORMED, "the game has no such seat");
    if (request.role == Role::watcher && spec_of(live.opening.mode).hides_boards && !live.ended()) {
        return make_error(v1::ERROR_CODE_BOARD_HIDDEN, "a race's boards are hidden until it ends; Follow its scores");
    }
    if (!own && std::ssize(live.multiplayer->audience) >= limits_.watchers) {
        ++counters_.limits_hit.watchers;
        return make_error(v1::ERROR_CODE_FULL, "a game may have " + std::to_string(limits_.watchers) + " watchers");
    }
    return static_cast<Seat>(request.seat);
}

void Seating::admit(Session& session, const JoinRequest& request, const LiveGames::Loaded& loaded) {
    session.joining.reset();
    if (!loaded) {
        return refuse_join(sessions_, session, request.role, request.game_id,
                           error_for(loaded.error(), request.not_found()), {});
    }
    LiveGame& live = **loaded;
    referee_.catch_up(live);
    const auto seat = find_place(session, request, live);
    if (!seat) return refuse_join(sessions_, session, request.role, request.game_id, seat.error(), live.written);
    if (request.role == Role::player) {
        take_seat(session, live, *seat);
    } else {
        live.multiplayer->audience.push_back(&session);
    }
    session.game = &live;
    session.seat = *seat;
    session.role = request.role;
    if (!ready_check_.start_if_ready(live)) show(session);
}

void Seating::take_seat(Session& session, LiveGame& live, Seat seat) {
    referee_.note(live, seat, Action::returned);
    MATCH3_CHECK(live.seats[seat].session == nullptr);  // a player has one session
    live.seats[seat].session = &session;
    if (live.opening.terms.lag_credit != GameTime{} && session.has(v1::CAPABILITY_PROBE) && !live.ended()) {
        live.seats[seat].lag = std::make_unique<Lag>();
        clocks_.probe(live.seats[seat]);
    }
    if (live.resume_at == never) return;
    for (Seat each = 0; each < live.game->seats(); ++each) {
        if (!live.is_present(each) && !live.game->finished(each)) return;
    }
    clocks_.run(live, live.stopped_at);
}

void Seating::leave(Session& session) {
    session.joining.reset();
    LiveGame* live = std::exchange(session.game, nullptr);
    if (live == nullptr) return;
    standings_.changed(*live);
    if (session.role != Role::player) {
        std::erase(live->multiplayer->audience, &session);
        return;
    }
    LiveSeat& seat = live->seats[session.seat];
    seat.session = nullptr;
    seat.lag.reset();
    live->last_used = world_.now();
    referee_.catch_up(*live);
    if (live->multiplayer) {
        live->multiplayer->rematch_keys[session.seat].clear();
        live->multiplayer->nonces[session.seat].reset();
        if (live->ended() && session.departure != Departure::none) on_left_ended_game(*live);
    }
    // The client sends it again if it comes back.
    seat.early_move.reset();
    if (session.departure != Departure::none) {
        referee_.note(*live, session.seat, Action::left, session.departure);
    } else if (live->has_deadline() && !live->game->finished(session.seat)) {
        referee_.note_outage(*live);
    }
    clocks_.set_alarm(*live);
}

void Seating::ready(Session& session, const Bytes<16>& nonce) {
    LiveGame& live = *session.game;
    referee_.catch_up(live);
    if (live.is_void()) return;
    if (live.is_ready(session.seat)) return show(session);
    ready_check_.take_nonce(live, session.seat, nonce);
}

void Seating::show(Session& session) {
    standings_.changed(*session.game);
    show_game(runtime_, session);
}

}  // namespace match3::server

// Who is at a game: its players, who get ready and may leave, and its audience.

#include <algorithm>

#include "server/node/messages.hpp"
#include "server/node/referee.hpp"
#include "server/storage/no_shows.hpp"

namespace match3::server {
namespace {

void send_refusal(Sessions& sessions, Session& session, Role role, const std::string& game_id, const v1::Error& error,
                  CommitNumber commit) {
    v1::ServerMessage message;
    if (role == Role::follower) {
        *message.mutable_lobby()->mutable_refused() = error;
    } else {
        message.mutable_join_refused()->set_game_id(game_id);
        *message.mutable_join_refused()->mutable_error() = error;
    }
    sessions.send(session, message, commit);
}

}  // namespace

void Referee::join(Session& session, const Wish& wish) {
    const auto id = from_hex<GameId>(wish.game_id);
    if (session.game != nullptr && session.game->opening.game == id && session.role == Role::player &&
        wish.role == Role::player) {
        catch_up(*session.game);
        if (!session.game->is_void()) return show(session);
    }
    leave(session);
    session.joining = id;
    if (!id) return admit(session, wish, LoadFailure::not_found);
    ++session.waiting;
    const auto answer_with = [&](auto answer) {
        return [this, connection = session.connection, id, wish, answer](const auto& outcome) {
            Session* asker = sessions_.find(connection);
            if (asker == nullptr) return;
            --asker->waiting;
            if (asker->joining == id) (this->*answer)(*asker, wish, outcome);
        };
    };
    games_.load(*id, {answer_with(&Referee::admit), answer_with(&Referee::refer)});
}

void Referee::refer(Session& session, const Wish& wish, const Elsewhere& where) {
    // Or anybody could draw another's game from node to node.
    const bool allowed =
        wish.role == Role::player ? where.listing.seat_of(session.player) != nullptr : has_rivals(where.listing.mode);
    allowed ? seek_(session, wish, where) : admit(session, wish, LoadFailure::not_found);
}

Result<Seat, v1::Error> Referee::find_place(const Session& session, const Wish& wish, const LiveGame& live) {
    const std::optional<Seat> own = live.seat_of(session.player);
    if (wish.role == Role::player ? !own : !live.contest) {
        return error_for(LoadFailure::not_found, wish.not_found());
    }
    if (live.is_void()) return error_for(LoadFailure::is_void, {});
    if (wish.role != Role::follower) {
        if (auto error = check_capabilities(*live.level->level, session.capabilities, live.opening)) return *error;
    }
    if (wish.role == Role::player) return own.value();

    if (wish.seat >= live.seats.size()) return make_error(v1::ERROR_CODE_MALFORMED, "the game has no such seat");
    if (wish.role == Role::watcher && live.opening.mode == Mode::race && !live.ended()) {
        return make_error(v1::ERROR_CODE_BOARD_HIDDEN, "a race's boards are hidden until it ends; Follow its scores");
    }
    if (!own && std::ssize(live.contest->audience) >= limits_.watchers) {
        ++counters_.limits_hit.watchers;
        return make_error(v1::ERROR_CODE_FULL, "a game may have " + std::to_string(limits_.watchers) + " watchers");
    }
    return static_cast<Seat>(wish.seat);
}

void Referee::admit(Session& session, const Wish& wish, const Games::Loaded& loaded) {
    session.joining.reset();
    if (!loaded) {
        return send_refusal(sessions_, session, wish.role, wish.game_id, error_for(loaded.error(), wish.not_found()),
                            0);
    }
    LiveGame& live = **loaded;
    catch_up(live);
    const auto seat = find_place(session, wish, live);
    if (!seat) return send_refusal(sessions_, session, wish.role, wish.game_id, seat.error(), live.last_commit);
    if (wish.role == Role::player) {
        take_seat(session, live, *seat);
    } else {
        live.contest->audience.push_back(&session);
    }
    session.game = &live;
    session.seat = *seat;
    session.role = wish.role;
    if (!start_if_ready(live)) show(session);
}

void Referee::take_seat(Session& session, LiveGame& live, Seat seat) {
    note(live, seat, Action::returned);
    MATCH3_CHECK(live.seats[seat].session == nullptr);  // a player has one session
    live.seats[seat].session = &session;
    if (live.opening.terms.lag_credit != GameTime{} && session.has(v1::CAPABILITY_PROBE) && !live.ended()) {
        live.seats[seat].lag = std::make_unique<Lag>();
        probe(live.seats[seat]);
    }
    if (live.resume_at == never) return;
    for (Seat each = 0; each < live.game->seats(); ++each) {
        if (!live.is_present(each) && !live.game->finished(each)) return;
    }
    run_clock(live, live.stopped_at);
}

void Referee::leave(Session& session) {
    session.joining.reset();
    LiveGame* live = std::exchange(session.game, nullptr);
    if (live == nullptr) return;
    announcer_.changed(*live);
    if (session.role != Role::player) {
        std::erase(live->contest->audience, &session);
        return;
    }
    LiveSeat& seat = live->seats[session.seat];
    seat.session = nullptr;
    seat.lag.reset();
    live->last_used = world_.now();
    catch_up(*live);
    if (live->contest) {
        live->contest->rematch_keys[session.seat].clear();
        live->contest->nonces[session.seat].reset();
        if (live->ended() && session.departure != Departure::none) left_ended_(*live);
    }
    // The client sends it again if it comes back.
    seat.held.reset();
    if (session.departure != Departure::none) {
        note(*live, session.seat, Action::left, session.departure);
    } else if (live->has_deadline() && !live->game->finished(session.seat)) {
        note_outage(*live);
    }
    set_alarm(*live);
}

void Referee::show(Session& session) {
    LiveGame& live = *session.game;
    announcer_.changed(live);
    v1::ServerMessage message;
    if (live.game && session.role != Role::follower) {
        const Catalog::Entry* entry = catalog_.find(live.opening.level_id);
        const Look look = entry != nullptr ? entry->look : Look{.title = live.opening.level_id};
        write_snapshot(live, session.seat, look, time_in(live), *message.mutable_snapshot());
        message.mutable_snapshot()->set_watching(session.role == Role::watcher);
    } else if (session.role == Role::player && !live.is_ready(session.seat)) {
        message.mutable_offer()->set_game_id(to_hex(live.opening.game));
        message.mutable_offer()->set_commitment(std::string(view(live.opening.commitment)));
    } else {
        return;
    }
    sessions_.send(session, message, live.last_commit);
}

void Referee::ready(Session& session, const Bytes<16>& nonce) {
    LiveGame& live = *session.game;
    catch_up(live);
    if (live.is_void()) return;
    if (live.is_ready(session.seat)) return show(session);
    if (live.contest) {
        live.contest->nonces[session.seat] = nonce;
    } else {
        games_.record(live, live.nonces.emplace_back(Nonce{session.seat, nonce, world_.utc_ms()}));
    }
    announcer_.changed(live);
    start_if_ready(live);
}

bool Referee::start_if_ready(LiveGame& live) {
    if (live.game) return false;
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        if (!live.is_ready(seat) || !live.is_present(seat)) return false;
    }
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        if (live.has_nonce(seat)) continue;
        const Nonce nonce{seat, live.contest->nonces[seat].value(), world_.utc_ms()};
        games_.record(live, live.nonces.emplace_back(nonce));
    }
    live.game = start_game(live.opening, live.nonces, live.level->level);
    if (live.contest) live.contest->ready_by = never;
    run_clock(live, GameTime{});
    live.for_each_session([this](Session& each) { show(each); });
    return true;
}

void Referee::await_seats(LiveGame& live) {
    const ModeSettings& modes = limits_.modes;
    const int seconds = live.contest->listing.ordered ? modes.backend_ready_seconds : modes.ready_seconds;
    live.contest->ready_by = world_.now() + std::chrono::seconds(seconds);
    set_alarm(live);
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        if (!live.is_bot(seat) || live.has_nonce(seat)) continue;
        games_.record(live, live.nonces.emplace_back(Nonce{seat, world_.random<16>(), world_.utc_ms()}));
    }
}

void Referee::fail_ready_check(LiveGame& live) {
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        if (!live.is_ready(seat)) count_no_show(live, seat);
    }
    call_off(live, VoidReason::never_started);
}

void Referee::withdraw(LiveGame& live, Seat seat) {
    if (live.contest) {
        live.contest->withdrew = seat;
        count_no_show(live, seat);
    }
    call_off(live, VoidReason::never_started);
}

void Referee::count_no_show(const LiveGame& live, Seat seat) {
    if (!live.contest->listing.from_queue()) return;
    journal_.add({[player = live.opening.players[seat], utc_ms = world_.utc_ms()](Store& store) {
        add_no_show(store, player, utc_ms);
    }});
}

void Referee::call_off(LiveGame& live, VoidReason reason) {
    if (!live.contest || live.game) return games_.discard(live, reason);
    live.contest->ready_by = never;
    games_.discard(live, reason);
    set_alarm(live);
    announcer_.announce(live);
    // They stay at the game, so that a Ready that is on its way is no breach of the protocol.
    live.for_each_session([&](Session& session) {
        if (session.role == Role::follower) return;
        send_refusal(sessions_, session, session.role, to_hex(live.opening.game), error_for(LoadFailure::is_void, {}),
                     live.last_commit);
    });
}

void Referee::dropping(LiveGame& live) {
    move_alarm(live, never);
    announcer_.forget(live);
    watchable_.erase(live.number);
    live.for_each_session([this](Session& session) {
        session.game = nullptr;
        sessions_.close(session, v1::CLOSE_CODE_TRY_AGAIN);
    });
}

}  // namespace match3::server

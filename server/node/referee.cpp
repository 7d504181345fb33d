#include "server/node/referee.hpp"

#include <algorithm>

#include "server/node/messages.hpp"

namespace match3::server {
namespace {

Result<Seat, v1::Error> find_seat(const Session& session, const Games::Loaded& loaded) {
    constexpr std::string_view not_yours = "you have no such game";
    if (!loaded) return error_for(loaded.error(), not_yours);
    const LiveGame& live = **loaded;
    const std::vector<PlayerId>& players = live.opening.players;
    const auto place = std::find(players.begin(), players.end(), session.player);
    if (place == players.end()) return error_for(LoadFailure::not_found, not_yours);
    if (auto error = check_capabilities(*live.level->level, session.capabilities, live.opening.terms)) return *error;
    return static_cast<Seat>(place - players.begin());
}

bool has_nonce(const LiveGame& live, Seat seat) {
    return std::any_of(live.nonces.begin(), live.nonces.end(), [&](const Nonce& nonce) { return nonce.seat == seat; });
}

}  // namespace

void Referee::join(Session& session, const std::string& game_id) {
    const auto id = from_hex<GameId>(game_id);
    if (session.game != nullptr && session.game->opening.game == id) {
        catch_up(*session.game);
        return show(session);
    }
    leave(session);
    session.joining = id;
    if (!id) return seat(session, game_id, LoadFailure::not_found);
    ++session.waiting;
    games_.load(*id, [this, connection = session.connection, id, game_id](const Games::Loaded& loaded) {
        Session* asker = sessions_.find(connection);
        if (asker == nullptr) return;
        --asker->waiting;
        if (asker->joining == id) seat(*asker, game_id, loaded);
    });
}

void Referee::seat(Session& session, const std::string& game_id, const Games::Loaded& loaded) {
    session.joining.reset();
    const auto seat = find_seat(session, loaded);
    if (!seat) {
        v1::ServerMessage message;
        message.mutable_join_refused()->set_game_id(game_id);
        *message.mutable_join_refused()->mutable_error() = seat.error();
        return sessions_.send(session, message);
    }
    LiveGame& live = **loaded;
    catch_up(live);
    note(live, *seat, Action::returned);
    MATCH3_CHECK(live.seats[*seat].session == nullptr);  // a player has one session
    live.seats[*seat].session = &session;
    session.game = &live;
    session.seat = *seat;
    const bool all_back = std::all_of(live.seats.begin(), live.seats.end(), [](auto& each) { return each.session; });
    if (live.resume_at != never && all_back) run_clock(live, live.stopped_at);
    show(session);
}

void Referee::leave(Session& session) {
    LiveGame* live = std::exchange(session.game, nullptr);
    if (live == nullptr) return;
    live->seats[session.seat].session = nullptr;
    live->last_used = world_.now();
    catch_up(*live);
    // The client sends it again if it comes back.
    live->seats[session.seat].held.reset();
    note(*live, session.seat, Action::left);
    set_alarm(*live);
}

void Referee::show(Session& session) {
    const LiveGame& live = *session.game;
    v1::ServerMessage message;
    if (live.game) {
        const Catalog::Entry* entry = catalog_.find(live.opening.level_id);
        const Look look = entry != nullptr ? entry->look : Look{.title = live.opening.level_id};
        write_snapshot(live, session.seat, look, time_in(live), *message.mutable_snapshot());
    } else if (!has_nonce(live, session.seat)) {
        message.mutable_offer()->set_game_id(to_hex(live.opening.game));
        message.mutable_offer()->set_commitment(std::string(view(live.opening.commitment)));
    } else {
        return;  // until the other seats are ready
    }
    sessions_.send(session, message, live.last_commit);
}

void Referee::ready(Session& session, const Bytes<16>& nonce) {
    LiveGame& live = *session.game;
    if (has_nonce(live, session.seat)) {
        catch_up(live);
        return show(session);
    }
    games_.record(live, live.nonces.emplace_back(Nonce{session.seat, nonce, world_.utc_ms()}));
    if (live.nonces.size() < live.seats.size()) return;
    live.game = start_game(live.opening, live.nonces, live.level->level);
    run_clock(live, GameTime{});
    for (const LiveSeat& seat : live.seats) {
        if (seat.session != nullptr) show(*seat.session);
    }
}

void Referee::move(Session& session, std::uint32_t on_number, const Input::What& move) {
    LiveGame& live = *session.game;
    const LiveSeat& seat = live.seats[session.seat];
    catch_up(live);
    const std::uint32_t number = live.game->number(session.seat);
    if (on_number + 1 == number && seat.last_input == move) {
        return sessions_.send(session, seat.last_update, live.last_commit);
    }
    if (on_number != number) return refuse(live, session.seat, v1::REFUSAL_REASON_STALE);
    if (!seat.held) return play_move(live, {session.seat, time_in(live), move});
    if (seat.held != move) refuse(live, session.seat, v1::REFUSAL_REASON_TOO_EARLY);
}

void Referee::resign(Session& session) {
    LiveGame& live = *session.game;
    catch_up(live);
    if (const auto refusal = play(live, {session.seat, time_in(live), Action::resign})) {
        refuse(live, session.seat, reason_for(*refusal));
    }
}

std::optional<v1::Error> Referee::grant_continue(LiveGame& live, std::uint32_t number, std::uint32_t moves) {
    if (number <= live.continues.size()) {
        const std::uint32_t granted = live.continues[number - 1];
        if (granted == moves) return std::nullopt;
        return make_error(v1::ERROR_CODE_CONFLICT,
                          "this continue was granted with " + std::to_string(granted) + " moves");
    }
    catch_up(live);
    if (!live.game || live.game->offer() != number || play(live, {0, time_in(live), Continue{moves}})) {
        return make_error(v1::ERROR_CODE_NO_CONTINUE_OFFER,
                          live.ended() ? "the game has ended" : "the game is not waiting for this continue");
    }
    live.continues.push_back(moves);
    return std::nullopt;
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

std::optional<Refusal> Referee::play(LiveGame& live, const Input& input) {
    const bool had_deadline = live.has_deadline();
    const auto outcome = live.game->play(input, &diff_);
    if (!outcome) return outcome.error();
    games_.record(live, input);
    if (live.has_deadline() != had_deadline && !live.ended()) store_deadline(live);
    if (const auto offer = live.game->offer(); offer && input.is_play()) {
        journal_.add({[event = Event{EventKind::continue_offered, world_.utc_ms(), live.number, *offer}](Store& store) {
            store.add_event(event);
        }});
    }
    const Diff nothing;  // named, since a temporary would make the conditional below copy diff_
    for (Seat seat = 0; seat < live.game->seats(); ++seat) {
        if (!live.ended() && (seat != input.seat || std::holds_alternative<Action>(input.what))) continue;
        encode_update(live, seat, input, seat == input.seat ? diff_ : nothing);
        if (Session* session = live.seats[seat].session) {
            sessions_.send(*session, live.seats[seat].last_update, live.last_commit);
        }
        if (std::exchange(live.seats[seat].held, std::nullopt)) refuse(live, seat, v1::REFUSAL_REASON_GAME_OVER);
    }
    set_alarm(live);
    return std::nullopt;
}

void Referee::encode_update(LiveGame& live, Seat seat, const Input& input, const Diff& diff) {
    google::protobuf::Arena arena(arena_block_.data(), arena_block_.size());
    auto* message = google::protobuf::Arena::CreateMessage<v1::ServerMessage>(&arena);
    write_update(live, seat, input, diff, *message->mutable_update());
    message->SerializeToString(&live.seats[seat].last_update);
    live.seats[seat].last_input = input.what;
}

void Referee::refuse(LiveGame& live, Seat seat, v1::RefusalReason reason) {
    ++counters_.refusals[reason];
    Session* session = live.seats[seat].session;
    if (session == nullptr) return;
    v1::ServerMessage message;
    message.mutable_refusal()->set_reason(reason);
    message.mutable_refusal()->set_number(live.game->number(seat));
    sessions_.send(*session, message, live.last_commit);
}

void Referee::loaded(LiveGame& live, const Record& record, const std::vector<Diff>& last_plays) {
    if (!live.game) return;
    const Input* last = nullptr;
    for (const Input& input : record.inputs) {
        if (const auto* granted = std::get_if<Continue>(&input.what)) live.continues.push_back(granted->moves);
        const auto* action = std::get_if<Action>(&input.what);
        if (action != nullptr && *action >= Action::left) {
            ++live.notes;
        } else {
            last = &input;
        }
    }
    // So that a move whose answer was lost gets the same one from this run of the server.
    if (last != nullptr && last->is_play()) encode_update(live, last->seat, *last, last_plays[last->seat]);
    restore_clock(live);
}

void Referee::dropping(LiveGame& live) {
    move_alarm(live, never);
    for (LiveSeat& seat : live.seats) {
        if (Session* session = std::exchange(seat.session, nullptr)) {
            session->game = nullptr;
            sessions_.close(*session, v1::CLOSE_CODE_TRY_AGAIN);
        }
    }
}

}  // namespace match3::server

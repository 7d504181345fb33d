#include "server/play/ready_check.hpp"
#include "server/play/game_jobs.hpp"
#include "server/play/views.hpp"
#include "server/store/no_shows.hpp"

namespace match3::server {

void ReadyCheck::begin(LiveGame& live) {
    const ModeSettings& modes = limits_.modes;
    const int seconds = live.multiplayer->listing.ordered ? modes.backend_ready_seconds : modes.ready_seconds;
    live.multiplayer->ready_by = world_.now() + std::chrono::seconds(seconds);
    clocks_.set_alarm(live);
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        if (!live.is_bot(seat) || live.has_nonce(seat)) continue;
        games_.record(live, live.nonces.emplace_back(Nonce{seat, world_.random<16>(), world_.utc_ms()}));
    }
}

void ReadyCheck::take_nonce(LiveGame& live, Seat seat, const Bytes<16>& nonce) {
    if (!live.multiplayer) return start(live, {{seat, nonce, world_.utc_ms()}});
    live.multiplayer->nonces[seat] = nonce;
    standings_.changed(live);
    start_if_ready(live);
}

bool ReadyCheck::start_if_ready(LiveGame& live) {
    if (live.game) return false;
    std::vector<Nonce> last_nonces;
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        if (!live.is_ready(seat) || !live.is_present(seat)) return false;
        if (!live.has_nonce(seat))
            last_nonces.push_back({seat, live.multiplayer->nonces[seat].value(), world_.utc_ms()});
    }
    start(live, last_nonces);
    return true;
}

void ReadyCheck::start(LiveGame& live, const std::vector<Nonce>& last_nonces) {
    live.nonces.insert(live.nonces.end(), last_nonces.begin(), last_nonces.end());
    live.game = start_game(live.opening, live.nonces, live.level->level);
    if (live.multiplayer) live.multiplayer->ready_by = never;
    clocks_.run(live, GameTime{});
    for (const Nonce& nonce : last_nonces) games_.record(live, nonce);
    live.for_each_session([this](Session& each) { show_game(runtime_, each); });
}

void ReadyCheck::time_out(LiveGame& live) {
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        if (!live.is_ready(seat)) count_no_show(live, seat);
    }
    call_off(live, VoidReason::never_started);
}

void ReadyCheck::withdraw(LiveGame& live, Seat seat) {
    if (live.multiplayer) {
        live.multiplayer->withdrew = seat;
        count_no_show(live, seat);
    }
    call_off(live, VoidReason::never_started);
}

void ReadyCheck::call_off(LiveGame& live, VoidReason reason) {
    if (!live.multiplayer || live.game) return games_.discard(live, reason);
    live.multiplayer->ready_by = never;
    games_.discard(live, reason);
    clocks_.set_alarm(live);
    standings_.broadcast(live);
    // They stay at the game, so that a Ready that is on its way is no breach of the protocol.
    live.for_each_session([&](Session& session) {
        if (session.role == Role::follower) return;
        refuse_join(sessions_, session, session.role, to_hex(live.opening.game), error_for(LoadFailure::is_void, {}),
                    live.written);
    });
}

void ReadyCheck::count_no_show(LiveGame& live, Seat seat) {
    if (!live.multiplayer->listing.from_queue()) return;
    change_rows(commits_, live, [player = live.opening.players[seat], utc_ms = world_.utc_ms()](Database& db) {
        no_shows::add(db, player, utc_ms);
    });
}

}  // namespace match3::server

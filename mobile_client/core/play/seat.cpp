#include "play/seat.hpp"

#include "wire/encode.hpp"

namespace match3::client {
namespace {

bool answers(const Update& update, const Move& move) {
    return (update.boost ? update.boost->booster : no_booster) == move.booster && update.diff.swap == move.swap();
}

}  // namespace

std::optional<Swap> Seat::unanswered_swap() const {
    return move_ ? move_->move.swap() : std::nullopt;
}

bool Seat::can_move(std::uint32_t booster) const {
    if (!has_a_say() || !owed_nothing() || !mirror_->in_turn()) return false;
    const match3_game& game = mirror_->game();
    return game.continue_number == 0 || (booster == MATCH3_BOOSTER_EXTRA_MOVES && game.rules_version > 1);
}

bool Seat::may_have(std::uint32_t booster) const {
    return mirror_->boosters(booster) > 0 ||
           (allows_stock_ && booster != no_booster && mirror_->game().rules_version > 1);
}

void Seat::join(match3_time now, std::string game_id, const Nonce& nonce) {
    enter(now, std::move(game_id), nonce, std::nullopt);
}

void Seat::look_on(match3_time now, std::string game_id, std::uint32_t seat) {
    enter(now, std::move(game_id), {}, seat);
}

void Seat::enter(match3_time now, std::string game_id, const Nonce& nonce, std::optional<std::uint32_t> watched_seat) {
    if (phase_ == Phase::empty || game_id != game_id_ || watched_seat != watched_seat_) {
        forget();
        game_id_ = std::move(game_id);
        nonce_ = nonce;
        watched_seat_ = watched_seat;
    }
    if (phase_ != Phase::joining) ask_for_snapshot(now);
}

void Seat::leave() {
    forget();
    // Also from an empty seat: the host may be following a game, which only it and the server know.
    link_.send(encode_leave());
}

void Seat::forget() {
    phase_ = Phase::empty;
    commitment_.reset();
    mirror_.reset();
    move_.reset();
    resigning_.reset();
    if (watcher_) watcher_->left();
}

bool Seat::play(match3_time now, const Move& move) {
    if (!can_move(move.booster)) return false;
    move_ = {mirror_->game().number, move};
    if (phase_ == Phase::seated) link_.send(now, encode_move(move_->on_number, move));
    if (watcher_) watcher_->moved(now, move);
    return true;
}

bool Seat::resign(match3_time now) {
    if (!has_a_say()) return false;
    const std::uint32_t offer = mirror_->game().continue_number;
    if (resigning_ != offer && phase_ == Phase::seated) link_.send(now, encode_resign(offer));
    resigning_ = offer;
    return true;
}

void Seat::refresh(match3_time now) {
    if (phase_ == Phase::seated && owed_nothing()) ask_for_snapshot(now);
}

void Seat::connected(match3_time now) {
    // After a race or a duel there is still news: the ratings, and who wants a rematch.
    if (phase_ == Phase::joining || playing() || (mirror_ && mirror_->has_rivals())) ask_for_snapshot(now);
}

void Seat::receive(match3_time now, const JoinRefused& refused) {
    if (phase_ != Phase::joining || refused.game_id != game_id_) return;
    if (refused.error.code == error_code::unavailable || refused.error.code == error_code::rate_limited) {
        // The link's back-off paces the next try, which may also reach a healthier node.
        link_.drop(now, close_code::try_again);
        return;
    }
    forget();
    tell(MATCH3_EVENT_JOIN_REFUSED, refused.error.code, refused.error.body);
}

void Seat::receive(match3_time now, const Offer& offer) {
    if (phase_ != Phase::joining || offer.game_id != game_id_ || watched_seat_) return;
    if (!commitment_) commitment_ = offer.commitment;
    link_.send(now, encode_ready(nonce_));
}

void Seat::receive(match3_time now, Snapshot& snapshot) {
    if (phase_ == Phase::empty || snapshot.game_id != game_id_) return;
    const bool asked_for = phase_ == Phase::joining;
    const bool was_over = mirror_ && mirror_->over();
    const std::string_view body = snapshot.body;
    // It answers a Join from before the host changed between playing and watching, or between seats.
    if (snapshot.watching ? snapshot.seat != watched_seat_ : watched_seat_.has_value()) return;

    // Only a commitment made before the nonce was known proves anything, so a later one never replaces it.
    if (!commitment_) commitment_ = snapshot.commitment;
    snapshot.commitment = *commitment_;
    mirror_.emplace(std::move(snapshot), now);
    phase_ = Phase::seated;
    if (move_ && move_->on_number != mirror_->game().number) move_.reset();
    if (declines_past_offer()) resigning_.reset();
    tell(MATCH3_EVENT_SNAPSHOT, 0, body);
    if (watcher_) watcher_->replaced(now);

    if (mirror_->over()) {
        if (!was_over) end(now);
    } else if (mirror_->game().finished) {
        finish(now);
    } else if (asked_for) {
        if (move_) link_.send(now, encode_move(move_->on_number, move_->move));
        if (resigning_) link_.send(now, encode_resign(*resigning_));
    }
}

void Seat::receive(match3_time now, const Update& update) {
    if (phase_ != Phase::seated || mirror_->over()) return;
    const std::uint32_t number = mirror_->game().number;
    if (update.state.number <= number) return;
    const bool awaits_stock = allows_stock_ && move_ && move_->on_number == number &&
                              move_->move.booster != no_booster && mirror_->boosters(move_->move.booster) == 0;
    if (update.state.number != number + 1 || !mirror_->apply(update, now)) return resync(now);
    if (awaits_stock && mirror_->boosters(move_->move.booster) > 0) {
        // The booster has come from stock. That changes no cell, and the move's own update follows.
        ++move_->on_number;
        return tell(MATCH3_EVENT_UPDATED);
    }

    const bool answers_move = move_ && move_->on_number == number && answers(update, move_->move);
    if (answers_move) move_.reset();
    tell(answers_move ? MATCH3_EVENT_ACCEPTED : MATCH3_EVENT_UPDATED);
    if (watcher_) watcher_->updated(now, update);
    if (mirror_->over()) return end(now);
    if (mirror_->game().finished) finish(now);
}

void Seat::receive(match3_time now, const Refusal& refusal) {
    if (phase_ != Phase::seated || !playing()) return;
    // No move can be made while a decline is unanswered, so the refusal is its own.
    if (declines_past_offer()) resigning_.reset();
    if (move_) refuse_move(now, refusal.reason);
    // A stale move is no sign of drift if the update that overtook it has arrived too.
    if (refusal.number != mirror_->game().number) resync(now);
}

void Seat::ask_for_snapshot(match3_time now) {
    phase_ = Phase::joining;
    link_.send(now, encode_join(game_id_, watched_seat_));
}

void Seat::resync(match3_time now) {
    tell(MATCH3_EVENT_DESYNC);
    ask_for_snapshot(now);
}

void Seat::refuse_move(match3_time now, std::uint32_t reason) {
    move_.reset();
    tell(MATCH3_EVENT_REFUSED, reason);
    if (watcher_) watcher_->refused(now);
}

void Seat::finish(match3_time now) {
    // The server's refusal could say nothing else, and the host may be in another game by the time it comes.
    if (move_) refuse_move(now, refusal_reason::game_over);
    resigning_.reset();
}

void Seat::end(match3_time now) {
    finish(now);
    tell(MATCH3_EVENT_GAME_OVER, mirror_->game().verdict);
}

void Seat::tell(std::uint32_t kind, std::uint32_t code, std::string_view data) {
    events_.push({kind, code, mirror_ ? mirror_->game().number : 0, std::string(data)});
}

}  // namespace match3::client

#include "match3/replay/deadline.hpp"

namespace match3 {

Deadline next_deadline(const Game& game, Seat seat) {
    using enum Deadline::Kind;
    const auto due = game.deadline(seat);
    MATCH3_CHECK(due);
    const auto& turn_in_play = game.turn();
    if (game.offer()) return {continue_offer, {seat}};
    // A grace period that ends together with the clock is not the cause.
    if (game.time_left(*due, seat) == GameTime{}) {
        return turn_in_play ? Deadline{turn, {turn_in_play->seat}} : Deadline{time_limit, {seat}};
    }
    Deadline deadline{grace, {}};
    for (Seat each = 0; each < game.seats(); ++each) {
        if ((turn_in_play || each == seat) && game.presence(each).grace_ends == due) deadline.seats.push_back(each);
    }
    return deadline;
}

}  // namespace match3

// Guests are free, so a new one is on trial, and off the leaderboards, until it has some real play behind it.

#include "server/services/accounts.hpp"
#include "server/services/handlers/handler.hpp"

namespace match3::server {
namespace {

constexpr std::uint32_t min_moves_of_real_game = 5;

bool is_played_out(EndReason reason) {
    using enum EndReason;
    return reason != resigned && reason != abandoned && reason != missed_turns && reason != draw_agreed;
}

void count_toward_trial(Database& db, EndedGame& game) {
    if (!is_played_out(game.listing.end_reason.value())) return;
    for (std::size_t seat = 0; seat < game.accounts.size(); ++seat) {
        if (game.listing.seats[seat].result.moves >= min_moves_of_real_game) shorten_trial(db, game.accounts[seat], 1);
    }
}

}  // namespace

constexpr Handler trial_handler{.apply = count_toward_trial};

}  // namespace match3::server

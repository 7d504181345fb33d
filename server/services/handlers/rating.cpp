// A rated game changes both players' ratings.

#include "server/db/together.hpp"
#include "server/domain/results.hpp"
#include "server/services/accounts.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/store/ratings.hpp"
#include "server/store/seats.hpp"

namespace match3::server {
namespace {

Rating rate_seat(Database& db, const EndedGame& game, Seat seat, const PlayerSkill& own, const Skill& opponent) {
    const GameListing& listing = game.listing;
    const SeatListing& player = listing.seats[seat];
    const Skill undamped = after_game(own.skill, {opponent, outcome_of(player.result.verdict)});
    const bool easy = listing.seats[1 - seat].on_trial;
    const bool gains = undamped.rating > own.skill.rating;
    const int halvings = easy && gains ? halvings_after(own.easy_wins) : 0;
    Skill after = damped(own.skill, undamped, halvings);
    // As it will be stored, so that a player's changes add up to their rating exactly.
    after.rating = from_millionths(millionths(after.rating));
    const Rating rating = rating_of(after);
    seats::set_rating(db, listing.number, seat, own.skill, rating.points - rating_of(own.skill).points, halvings);
    if (player.deleted) return rating;
    ratings::put(db, player.player, listing.mode, after, game.utc_ms);
    if (easy) ratings::set_easy_wins(db, player.player, listing.mode, own.easy_wins + (gains ? 1 : -1), game.utc_ms);
    return rating;
}

void rate_players(Database& db, EndedGame& game) {
    if (!game.listing.rated) return;
    const auto before = together_for(db, game.listing.seats, [&](const SeatListing& player) {
        // Whoever deletes the account to dodge a loss is still the opponent that they were.
        return player.deleted ? PlayerSkill{player.skill}
                              : ratings::of(db, player.player, game.listing.mode, game.utc_ms);
    });
    for (Seat seat = 0; seat < 2; ++seat)
        game.new_ratings[seat] = rate_seat(db, game, seat, before[seat], before[1 - seat].skill);
}

void revert_ratings(Database& db, const GameListing& game, bool voided) {
    if (!game.rated) return;
    const int sign = voided ? -1 : 1;
    for (const SeatListing& seat : game.seats)
        ratings::adjust(db, seat.player, game.mode, sign * seat.rating_change, sign);
}

}  // namespace

constexpr Handler rating_handler{
    .tables = "ratings",
    .apply = rate_players,
    .revert = revert_ratings,
    .erase_player = [](Database& db, const Account& account) { ratings::erase(db, account.id); },
    .export_player = [](Database& db,
                        PlayerData& data) { data.ratings = all_ratings(db, data.account.id, data.utc_ms); },
};

}  // namespace match3::server

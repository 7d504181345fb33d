#include "server/services/competitions/seasons.hpp"

#include "server/db/together.hpp"
#include "server/services/competitions/payout.hpp"
#include "server/store/competition_entries.hpp"
#include "server/store/competitions.hpp"
#include "server/store/players.hpp"
#include "server/store/rating_resets.hpp"
#include "server/store/ratings.hpp"

namespace match3::server {
namespace {

// A rating finds its level again in a few games, and yet is not shown as provisional.
constexpr double deviation_after_reset = 100;

std::int64_t change_at_reset(const Competition& season, std::int64_t rating) {
    return reset_change(rating, rating_of(Skill{}).points, season.terms.keep_percent);
}

void reset_rating(Database& db, const Competition& season, const PlayerId& player) {
    const Mode mode = season.terms.mode;
    const auto now = rating_resets::current(db, player, mode);
    if (!now) return;
    RatingReset reset{.number = now->resets, .competition = season.number, .rating = now->points, .games = now->games};
    // The slices take a while, and nobody is to gain by playing on until theirs comes.
    if (now->played_ms >= season.times.ends_ms) {
        for (const auto late : rating_resets::carry_late_games(db, player, mode, now->resets, season.times.ends_ms)) {
            reset.rating -= late;
            --reset.games;
        }
    }
    reset.change = change_at_reset(season, reset.rating);
    rating_resets::put(db, player, mode, reset);
    const Rating shown = rating_of(after_rest({static_cast<double>(now->points + reset.change)}, {}));
    rating_resets::apply(db, player, mode, reset.change, deviation_after_reset, shown.points);
    // With no games it has no place, until their void is undone.
    const bool all_void =
        reset.games == 0 && now->played_ms >= season.times.starts_ms && now->played_ms < season.times.ends_ms;
    if (reset.games > 0 || all_void)
        competition_entries::add_to_season(db, season.number, player, {reset.rating, 0, reset.games});
}

}  // namespace

bool reset_some_ratings(Database& db, Competition& season) {
    std::vector<PlayerId> slice =
        rating_resets::rated_after(db, season.terms.mode, season.reset_after, players_per_payout_slice(db));
    if (slice.empty()) return false;
    slice.resize(players::lock_while_free(db, slice));
    if (slice.empty()) return true;
    together_for(db, slice, [&](const PlayerId& player) { reset_rating(db, season, player); });
    season.reset_after = slice.back();
    return true;
}

std::vector<EnteredCompetition> carry_through_resets(Database& db, const GameListing& game, const SeatListing& seat,
                                                     bool voided) {
    std::int64_t games = voided ? -1 : 1;
    const std::int64_t whole = games * seat.rating_change;
    // What is left of the difference that the game makes.
    std::int64_t left = whole;
    std::vector<EnteredCompetition> changed;
    for (RatingReset reset : rating_resets::since_game(db, seat.player, game.mode, game.number)) {
        const auto season = competitions::find(db, reset.competition);
        if (!season) continue;
        reset.rating += left;
        reset.games += std::exchange(games, 0);
        const std::int64_t change = change_at_reset(*season, reset.rating);
        left += change - std::exchange(reset.change, change);
        rating_resets::put(db, seat.player, game.mode, reset);
        auto entry = competition_entries::of(db, seat.player, season->number);
        if (!entry) continue;
        entry->current = {reset.rating, 0, reset.games};
        competition_entries::set_score(db, entry->number, entry->current);
        changed.push_back({*season, std::move(*entry)});
    }
    if (left != whole) ratings::adjust(db, seat.player, game.mode, static_cast<std::int32_t>(left - whole), 0);
    return changed;
}

}  // namespace match3::server

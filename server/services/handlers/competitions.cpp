// A result counts for the tournaments and leagues that the game was begun for, and a void reaches into past seasons.

#include "server/store/competitions.hpp"

#include "server/db/together.hpp"
#include "server/domain/results.hpp"
#include "server/services/competitions/prizes.hpp"
#include "server/services/competitions/seasons.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/store/actions.hpp"
#include "server/store/competition_entries.hpp"
#include "server/store/rating_resets.hpp"
#include "server/store/tries.hpp"

namespace match3::server {
namespace {

// Years of a daily tournament. Each is one more query.
constexpr int competitions_per_export = 10'000;

// A score is added up afresh, so the order of voids, undoings and later games makes no difference.
EntryScore add_up_entry(Database& db, const Competition& competition, std::int64_t entry) {
    const EntryScore score = add_up(competition.terms.tally, tries::counted(db, entry));
    competition_entries::set_score(db, entry, score);
    return score;
}

void finish_try(Database& db, const EndedGame& game, const tries::OfGame& begun) {
    const SeatListing* seat = begun.player ? game.listing.seat_of(*begun.player) : nullptr;
    if (seat == nullptr) return;
    std::optional<Competition> competition;
    bool in_time = false;
    together(db, {[&] { competition = competitions::find(db, begun.competition); },
                  [&] { in_time = competitions::hold_stage(db, begun.competition, CompetitionStage::closing); }});
    if (!competition) return;
    const CompetitionTerms& terms = competition->terms;
    const bool counts = in_time && game.utc_ms < competition->times.ends_ms + terms.grace_seconds * 1'000 &&
                        (terms.bought_help || !had_help(game.opening, game.record, game.level_bytes));
    const SeatResult& result = seat->result;
    tries::finish(db, begun.entry, game.listing.number, counts ? tries::State::counts : tries::State::does_not_count,
                  game_value(terms.tally, result.verdict == Verdict::won, result.score, result.stars), game.utc_ms);
    if (counts) add_up_entry(db, *competition, begun.entry);
}

void finish_tries(Database& db, EndedGame& game) {
    if (!game.listing.competes) return;
    together_for(db, tries::of_game(db, game.listing.number),
                 [&](const tries::OfGame& begun) { finish_try(db, game, begun); });
}

std::vector<EnteredCompetition> void_tries(Database& db, const GameListing& game, bool voided) {
    std::vector<EnteredCompetition> changed;
    tries::set_voided(db, game.number, voided);
    for (const tries::OfGame& begun : tries::of_game(db, game.number)) {
        const auto competition = competitions::find(db, begun.competition);
        auto entry = competition_entries::find(db, begun.entry);
        if (!competition || !entry || !entry->player || competition->pruned) continue;
        entry->current = add_up_entry(db, *competition, entry->number);
        changed.push_back({*competition, std::move(*entry)});
    }
    return changed;
}

void revert_competitions(Database& db, const GameListing& game, bool voided) {
    std::vector<EnteredCompetition> changed;
    if (game.competes) changed = void_tries(db, game, voided);
    for (const SeatListing& seat : game.seats) {
        if (game.rated) std::ranges::move(carry_through_resets(db, game, seat, voided), std::back_inserter(changed));
    }
    if (changed.empty()) return;
    const auto decisions = actions::list(db, {.subject = game.id}, 1);
    const std::int64_t utc_ms = decisions.empty() ? game.ended_ms : decisions[0].note.utc_ms;
    for (const auto& [competition, entry] : changed) correct_prize(db, competition, entry, utc_ms);
}

void export_competitions(Database& db, PlayerData& data) {
    data.competitions = std::make_shared<std::vector<EnteredCompetition>>(
        with_competitions(db, competition_entries::before(db, data.account.id, INT64_MAX, competitions_per_export)));
}

}  // namespace

constexpr Handler competition_handler{
    .tables = "competition_entries rating_resets",
    .apply = finish_tries,
    .revert = revert_competitions,
    .erase_player = [](Database& db, const Account& account) { rating_resets::erase(db, account.id); },
    .erase_some =
        [](Database& db, const PlayerId& player) {
            return competition_entries::forget_some(db, player, rows_erased_per_slice);
        },
    .export_player = export_competitions,
};

}  // namespace match3::server

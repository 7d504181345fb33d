#include "server/services/competitions/payout.hpp"

#include "server/db/together.hpp"
#include "server/services/competitions/prizes.hpp"
#include "server/store/competition_entries.hpp"
#include "server/store/players.hpp"

namespace match3::server {
namespace {

using competition_entries::Entries;

// Moves wait for a slice where they share its writer. Elsewhere round trips count, and only a commit that needs one of
// the slice's players waits.
constexpr int payout_slice_beside_moves = 50;
constexpr int payout_slice_apart_from_moves = 200;

/// A void or a ban either is in what is read after this, or waits until the slice has been paid. Returns how many of
/// the entries, from the first on, it has locked. To wait for the next could deadlock with the games that are ending.
std::size_t lock_players_of(Database& db, const Entries& entries) {
    std::vector<PlayerId> ids;
    for (const CompetitionEntry& entry : entries) {
        if (entry.player) ids.push_back(*entry.player);
    }
    const std::size_t locked = players::lock_while_free(db, ids);
    if (locked == ids.size()) return entries.size();
    const auto is_busy = [&](const CompetitionEntry& each) { return each.player == ids[locked]; };
    return static_cast<std::size_t>(std::ranges::find_if(entries, is_busy) - entries.begin());
}

/// Whole groups, of one band.
Entries next_groups(Database& db, const Competition& competition) {
    const auto first = competition_entries::first_unsettled(db, competition.number);
    if (!first) return {};
    const int size = competition.terms.group_size;
    const int count = std::max(players_per_payout_slice(db) / size, 1) * size;
    const Entries seen = competition_entries::arrived(db, competition.number, *first, count);
    const std::size_t locked = lock_players_of(db, seen);
    const int whole =
        locked == seen.size() ? count : static_cast<int>(seen[locked].arrival / size * size - first->number);
    return whole > 0 ? competition_entries::arrived(db, competition.number, *first, whole) : Entries();
}

void place_groups(const CompetitionTerms& terms, Entries& entries) {
    for (auto first = entries.begin(); first != entries.end();) {
        const auto last = std::find_if(first, entries.end(), [&](const CompetitionEntry& each) {
            return each.arrival / terms.group_size != first->arrival / terms.group_size;
        });
        std::vector<GroupLine> lines;
        for (auto each = first; each != last; ++each) lines.push_back(each->at_payout = each->line(terms));
        for (Placing& placing : place_group(terms, first->band, lines)) (first++)->placing = std::move(placing);
    }
}

/// The best that are left, with their places. Equal ratings share one.
Entries place_next_of_season(Database& db, Competition& season) {
    const int count = players_per_payout_slice(db);
    Entries seen = competition_entries::best_unsettled(db, season.number, count);
    seen.resize(lock_players_of(db, seen));
    Entries entries;
    std::optional<CompetitionEntry> last;
    together(db, {[&] { entries = competition_entries::best_unsettled(db, season.number, count); },
                  [&] { last = competition_entries::last_placed(db, season.number); }});
    // One that is not locked, as a void may have brought in, is left to the next slice with those behind it.
    const auto is_new = [&](const CompetitionEntry& each) {
        return std::ranges::find(seen, each.number, &CompetitionEntry::number) == seen.end();
    };
    entries.erase(std::ranges::find_if(entries, is_new), entries.end());
    for (CompetitionEntry& entry : entries) {
        GroupLine& line = entry.at_payout = entry.line(season.terms);
        if (!line.listed || line.score <= 0) continue;
        // The undoing of a void may have lifted it above those who have been paid.
        if (last) line.score = std::min(line.score, last->at_payout.score);
        ++season.placed;
        entry.place_at_payout = last && last->at_payout.score == line.score ? last->place_at_payout : season.placed;
        entry.placing = {entry.place_at_payout, prize_for(season.terms.prizes, entry.place_at_payout, line.score)};
        last = entry;
    }
    return entries;
}

}  // namespace

int players_per_payout_slice(const Database& db) {
    return db.has_other_writers() ? payout_slice_apart_from_moves : payout_slice_beside_moves;
}

bool settle_some_entries(Database& db, const Catalog& catalog, Competition& competition, std::int64_t utc_ms) {
    const CompetitionTerms& terms = competition.terms;
    Entries entries = terms.is_season() ? place_next_of_season(db, competition) : next_groups(db, competition);
    if (entries.empty()) return competition_entries::first_unsettled(db, competition.number).has_value();
    if (competition.is_cancelled()) {
        together_for(db, entries, [&](const CompetitionEntry& each) { refund_entry(db, competition, each, utc_ms); });
        return true;
    }
    if (!terms.is_season()) place_groups(terms, entries);
    together_for(db, entries,
                 [&](const CompetitionEntry& each) { award_prize(db, catalog, competition, each, utc_ms); });
    for (const CompetitionEntry& each : entries) {
        if (each.at_payout.score == each.line(terms).score) continue;
        if (const auto paid = competition_entries::find(db, each.number)) correct_prize(db, competition, *paid, utc_ms);
    }
    return true;
}

}  // namespace match3::server

#include "server/services/competitions/prizes.hpp"

#include "server/db/together.hpp"
#include "server/messages/competition_results.hpp"
#include "server/messages/errors.hpp"
#include "server/services/inbox.hpp"
#include "server/services/payments.hpp"
#include "server/store/competition_entries.hpp"
#include "server/store/competitions.hpp"
#include "server/store/feed.hpp"
#include "server/store/players.hpp"

namespace match3::server {
namespace {

LedgerCause cause_of_prize(const CompetitionTerms& terms) {
    return terms.is_season()   ? LedgerCause::season_prize
           : terms.is_league() ? LedgerCause::league_prize
                               : LedgerCause::tournament_prize;
}

void tell_of_result(Database& db, const Competition& competition, const CompetitionEntry& entry, std::int64_t utc_ms) {
    v1::InboxMessage message;
    write_competition_result(competition, entry, *message.mutable_competition_result());
    post_message(db, entry.player.value(), message, utc_ms);
}

void tell_feed_of_prize(Database& db, const CompetitionEntry& entry, std::int64_t utc_ms) {
    feed::add(db,
              {.kind = EventKind::prize_changed, .utc_ms = utc_ms, .value = entry.competition, .player = entry.player});
}

/// Stores the change, and moves the difference into the wallet or out of it. A void comes with no catalog.
void change_prize(Database& db, const Catalog* catalog, const Competition& competition, const CompetitionEntry& before,
                  CompetitionEntry& after, std::int64_t utc_ms) {
    after.changes = before.changes + 1;
    competition_entries::settle(db, after);
    Items difference = after.paid();
    add_items(difference, scaled(before.paid(), -1));
    std::erase_if(difference, [](const auto& each) { return each.second == 0; });
    const bool is_release = before.prize_state == PrizeState::held && after.prize_state == PrizeState::paid;
    const Posting posting{is_release ? cause_of_prize(competition.terms) : LedgerCause::prize_corrected,
                          competition.id.text() + "/" + std::to_string(after.changes), competition.id.series,
                          after.placing.place};
    if (catalog != nullptr) {
        pay(db, *catalog, after.player.value(), posting, difference, utc_ms);
    } else if (OpenWallet open = open_wallet(db, after.player.value(), posting.key, utc_ms); open.wallet) {
        open.wallet->post(posting, difference);
        save_wallet(db, *open.wallet);
    }
    tell_feed_of_prize(db, after, utc_ms);
    tell_of_result(db, competition, after, utc_ms);
}

Placing placing_now(Database& db, const Competition& competition, const CompetitionEntry& entry) {
    const CompetitionTerms& terms = competition.terms;
    GroupLine own = entry.line(terms);
    own.listed = entry.at_payout.listed;
    if (terms.is_season()) {
        if (!own.listed || own.score <= 0) return {};
        const std::int64_t place = competition_entries::placed_above(db, entry, own.score) + 1;
        return {place, prize_for(terms.prizes, place, own.score)};
    }
    std::vector<GroupLine> lines;
    std::size_t index = 0;
    for (const CompetitionEntry& member : group_of(db, competition, entry)) {
        if (member.number == entry.number) index = lines.size();
        lines.push_back(member.number == entry.number ? own : member.at_payout);
    }
    return place_group(terms, entry.band, lines).at(index);
}

}  // namespace

std::vector<CompetitionEntry> group_of(Database& db, const Competition& competition, const CompetitionEntry& entry) {
    const int size = competition.terms.group_size;
    return competition_entries::arrived(db, competition.number, {entry.band, entry.arrival / size * size}, size);
}

std::vector<EnteredCompetition> with_competitions(Database& db, const std::vector<CompetitionEntry>& entries) {
    auto found = together_for(db, entries,
                              [&](const CompetitionEntry& each) { return competitions::find(db, each.competition); });
    std::vector<EnteredCompetition> entered;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (auto& competition = found[i]) entered.push_back({std::move(*competition), entries[i]});
    }
    return entered;
}

void award_prize(Database& db, const Catalog& catalog, const Competition& competition, CompetitionEntry entry,
                 std::int64_t utc_ms) {
    entry.settled = true;
    entry.place_at_payout = entry.placing.place;
    if (!entry.placing.prize.empty()) entry.prize_state = entry.flagged ? PrizeState::held : PrizeState::paid;
    competition_entries::settle(db, entry);
    // Others have joined, which began their wallets.
    if (entry.player && competition.terms.is_season()) begin_wallet(db, catalog, *entry.player, utc_ms);
    if (!entry.player || (entry.placing.place == 0 && entry.placing.move == 0)) return;
    const Posting posting{cause_of_prize(competition.terms), competition.id.text(), competition.id.series,
                          entry.placing.place};
    pay(db, catalog, *entry.player, posting, entry.paid(), utc_ms);
    if (entry.prize_state == PrizeState::held) tell_feed_of_prize(db, entry, utc_ms);
    tell_of_result(db, competition, entry, utc_ms);
}

void refund_entry(Database& db, const Competition& competition, CompetitionEntry entry, std::int64_t utc_ms) {
    entry.settled = true;
    if (entry.player && !competition.terms.cost.empty()) {
        OpenWallet open = open_wallet(db, *entry.player, competition.id.text(), utc_ms);
        if (const LedgerEntry* charged = open.find(LedgerCause::entry); charged != nullptr && open.wallet) {
            // What a spell made free is not given back.
            entry.placing.prize = scaled(charged->amounts, -1);
            std::erase_if(entry.placing.prize, [](const auto& each) { return each.second == 0; });
            open.wallet->post({LedgerCause::entry_returned, charged->key, charged->subject}, entry.placing.prize);
            save_wallet(db, *open.wallet);
        }
    }
    competition_entries::settle(db, entry);
    if (entry.player) tell_of_result(db, competition, entry, utc_ms);
}

void correct_prize(Database& db, const Competition& competition, const CompetitionEntry& entry, std::int64_t utc_ms) {
    if (!entry.settled || !entry.player || competition.is_cancelled()) return;
    CompetitionEntry after = entry;
    after.placing = placing_now(db, competition, entry);
    if (after.placing == entry.placing) return;
    // Staff's decision against a prize stands, whatever the prize becomes.
    if (entry.prize_state != PrizeState::withheld) {
        const bool waits = entry.prize_state == PrizeState::held || (entry.flagged && entry.paid().empty());
        after.prize_state = after.placing.prize.empty() ? PrizeState::none
                            : waits                     ? PrizeState::held
                                                        : PrizeState::paid;
    }
    change_prize(db, nullptr, competition, entry, after, utc_ms);
}

Result<EnteredCompetition, v1::Error> decide_prize(Database& db, const Catalog& catalog, const PlayerId& player,
                                                   const CompetitionId& id, PrizeState state, std::int64_t utc_ms) {
    players::lock(db, {player});
    const auto competition = competitions::find(db, id);
    if (!competition) return no_such("competition");
    auto entry = competition_entries::of(db, player, competition->number);
    if (!entry || !entry->player) return no_such("entry of that player's");
    if (entry->prize_state == PrizeState::none) {
        return make_error(v1::ERROR_CODE_CONFLICT, entry->settled ? "the player has won no prize in it"
                                                                  : "the payout has not reached the player");
    }
    CompetitionEntry after = *entry;
    after.prize_state = state;
    if (state != entry->prize_state) change_prize(db, &catalog, *competition, *entry, after, utc_ms);
    return EnteredCompetition{*competition, after};
}

bool release_cleared_prize(Database& db, const Catalog& catalog, std::int64_t utc_ms) {
    const auto seen = competition_entries::held_for_no_cause(db);
    if (!seen || !seen->player) return false;
    players::lock(db, {*seen->player});
    const auto entry = competition_entries::find(db, seen->number);
    const auto competition = competitions::find(db, seen->competition);
    if (!competition || !entry || entry->prize_state != PrizeState::held || entry->flagged || !entry->in_good_standing)
        return false;
    CompetitionEntry after = *entry;
    after.prize_state = PrizeState::paid;
    change_prize(db, &catalog, *competition, *entry, after, utc_ms);
    return true;
}

}  // namespace match3::server

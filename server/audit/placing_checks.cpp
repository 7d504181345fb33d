// Each competition's places and prizes against the scores that its payout found.

#include "server/audit/competition_checks.hpp"
#include "server/store/competition_entries.hpp"
#include "server/store/competitions.hpp"

namespace match3::server {
namespace {

constexpr int season_entries_per_audit_slice = 1'000;

std::string describe_placing(const Placing& placing) {
    std::string text = placing.place != 0 ? "place " + std::to_string(placing.place) : "no place";
    for (const auto& [item, amount] : placing.prize) text += ", " + std::to_string(amount) + " " + item;
    return text + (placing.move > 0 ? ", a promotion" : placing.move < 0 ? ", a relegation" : "");
}

class PlacingCheck {
public:
    PlacingCheck(Auditor& auditor, const Competition& competition) : auditor_(auditor), competition_(competition) {}

    void check_group(const std::vector<CompetitionEntry>& group) {
        const CompetitionTerms& terms = competition_.terms;
        std::vector<GroupLine> lines;
        lines.reserve(group.size());
        for (const CompetitionEntry& member : group) lines.push_back(member.at_payout);
        const std::vector<Placing> at_payout = place_group(terms, group[0].band, lines);
        for (std::size_t i = 0; i < group.size(); ++i) {
            const CompetitionEntry& entry = group[i];
            if (!entry.settled || competition_.is_cancelled()) continue;
            lines[i] = entry.line(terms);
            lines[i].listed = entry.at_payout.listed;
            const bool is_same =
                lines[i].score == entry.at_payout.score && lines[i].achieved_ms == entry.at_payout.achieved_ms;
            compare(entry, at_payout[i].place, is_same ? at_payout[i] : place_group(terms, entry.band, lines)[i]);
            lines[i] = entry.at_payout;
        }
    }

    void check_season_entry(const CompetitionEntry& entry, std::int64_t place_at_payout) {
        const std::int64_t score = entry.line(competition_.terms).score;
        std::int64_t place = place_at_payout;
        if (score != entry.at_payout.score) {
            // A correction during the payout could not yet count those who came later, so it may be too high.
            const std::int64_t above = competition_entries::placed_above(auditor_.database, entry, score);
            place = score <= 0                               ? 0
                    : entry.placing.place >= place_at_payout ? std::min(entry.placing.place, above + 1)
                                                             : above + 1;
        }
        compare(entry, place_at_payout, {place, prize_for(competition_.terms.prizes, place, score)});
    }

    void report(const std::string& reason) {
        auditor_.problems.push_back({"competition", competition_.id.text(), reason});
    }

private:
    void compare(const CompetitionEntry& entry, std::int64_t place_at_payout, const Placing& due) {
        const std::string whose = "the entry of " + (entry.player ? to_hex(*entry.player) : "a deleted player");
        if (entry.place_at_payout != place_at_payout) {
            report(whose + " was paid for place " + std::to_string(entry.place_at_payout) + ", but the scores give " +
                   std::to_string(place_at_payout));
        } else if (entry.placing != due) {
            report(whose + " has " + describe_placing(entry.placing) + ", but the scores give " +
                   describe_placing(due));
        } else if (entry.prize_state == PrizeState::none && !due.prize.empty()) {
            report(whose + " has a prize that is neither paid, held nor withheld");
        }
    }

    Auditor& auditor_;
    const Competition& competition_;
};

}  // namespace

struct PlacingAudit::Progress {
    competition_entries::Arrival next_group;
    /// Of a season: the last that was checked, with its right place, and how many have been.
    std::optional<CompetitionEntry> last;
    std::int64_t place = 0;
    std::int64_t count = 0;

    bool check_next_group(Database& database, const Competition& competition, PlacingCheck& check) {
        const auto first = competition_entries::next_arrival(database, competition.number, next_group);
        if (!first) return false;
        const int size = competition.terms.group_size;
        next_group = {first->band, first->number / size * size};
        check.check_group(competition_entries::arrived(database, competition.number, next_group, size));
        next_group.number += size;
        return true;
    }

    bool check_season_slice(Database& database, const Competition& season, PlacingCheck& check) {
        // Until then, more may join those of equal rating behind the cursor.
        if (!season.is_over()) return false;
        const auto slice = competition_entries::standings_after(database, season.number, last ? &*last : nullptr,
                                                                season_entries_per_audit_slice);
        for (const CompetitionEntry& entry : slice) {
            ++count;
            if (!last || last->at_payout.score != entry.at_payout.score) place = count;
            check.check_season_entry(entry, place);
            last = entry;
        }
        return !slice.empty();
    }
};

bool PlacingAudit::check_some() {
    Database& database = auditor_.database;
    if (!progress_) {
        competition_ = database.number("SELECT min(number) FROM competitions WHERE number > $1", {competition_});
        if (competition_ == 0) return false;
        progress_ = std::make_shared<Progress>();
    }
    const auto competition = competitions::find(database, competition_);
    if (!competition) {
        auditor_.problems.push_back({"competition", "number " + std::to_string(competition_), "its terms are damaged"});
        progress_.reset();
        return true;
    }
    PlacingCheck check(auditor_, *competition);
    if (competition->terms.is_season() ? progress_->check_season_slice(database, *competition, check)
                                       : progress_->check_next_group(database, *competition, check))
        return true;
    if (competition->is_over() && competition_entries::first_unsettled(database, competition_))
        check.report("it is over, but its payout has left an entry out");
    progress_.reset();
    return true;
}

}  // namespace match3::server

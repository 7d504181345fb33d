#include "server/messages/competition_results.hpp"

#include <google/protobuf/util/time_util.h>

#include "server/messages/items.hpp"

namespace match3::server {

void write_competition_result(const Competition& competition, const CompetitionEntry& entry,
                              v1::CompetitionResult& out) {
    const auto whole = [](std::int64_t number) {
        return static_cast<std::uint32_t>(std::max<std::int64_t>(number, 0));
    };
    const CompetitionTerms& terms = competition.terms;
    out.set_competition(competition.id.text());
    out.set_kind(static_cast<v1::CompetitionKind>(terms.kind));
    out.set_name(terms.name);
    out.set_number(whole(competition.id.run));
    *out.mutable_ends() = google::protobuf::util::TimeUtil::MillisecondsToTimestamp(competition.times.ends_ms);
    out.set_score(whole(entry.current.score));
    out.set_games(whole(entry.current.games));
    out.set_place(whole(entry.placing.place));
    write_items(entry.placing.prize, *out.mutable_prize());
    out.set_prize_state(static_cast<v1::PrizeState>(entry.prize_state));
    out.set_cancelled(competition.is_cancelled());
    out.set_corrected(entry.changes != 0);
    if (!terms.is_league()) return;
    out.set_tier(whole(entry.band));
    if (!entry.settled) return;
    const std::int64_t next = std::clamp<std::int64_t>(entry.band + entry.placing.move, 1, std::ssize(terms.tiers));
    out.set_next_tier(whole(next));
    out.set_next_tier_name(terms.tiers[next - 1].name);
}

}  // namespace match3::server

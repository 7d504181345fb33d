#include "shared_core/competitions/placing.hpp"

#include <algorithm>

#include "match3/rules/level.hpp"

namespace match3 {
namespace {

/// Each gets an equal part of the prizes for the places that they take up, rounded down.
Items split_prize(std::span<const PrizeBracket> prizes, std::int64_t first, std::int64_t count) {
    Items sum;
    for (std::int64_t place = first; place < first + count; ++place) {
        for (const auto& [item, amount] : prize_for(prizes, place)) sum[item] += amount;
    }
    for (auto& [item, amount] : sum) amount /= count;
    std::erase_if(sum, [](const auto& each) { return each.second == 0; });
    return sum;
}

}  // namespace

std::int64_t game_value(CompetitionTally tally, bool won, std::int64_t score, std::int64_t stars) {
    if (tally == CompetitionTally::wins) return won ? 1 : 0;
    return tally == CompetitionTally::stars ? stars : score;
}

EntryScore add_up(CompetitionTally tally, std::vector<TalliedGame> games) {
    std::ranges::stable_sort(games, {}, &TalliedGame::ended_ms);
    EntryScore sum{.games = std::ssize(games)};
    std::map<std::string_view, std::int64_t> best;
    for (const TalliedGame& game : games) {
        std::int64_t gain = game.value;
        if (tally == CompetitionTally::best_score) {
            gain -= sum.score;
        } else if (!game.once_for.empty()) {
            std::int64_t& so_far = best[game.once_for];
            gain -= so_far;
            so_far = std::max(so_far, game.value);
        }
        gain = std::min<std::int64_t>(gain, max_score - sum.score);
        if (gain <= 0) continue;
        sum.score += gain;
        sum.achieved_ms = game.ended_ms;
    }
    return sum;
}

LeagueZones zones_of(const CompetitionTerms& terms, std::int64_t tier, std::int64_t members) {
    if (!terms.is_league()) return {};
    return {tier < std::ssize(terms.tiers) ? (terms.promote * members + terms.group_size - 1) / terms.group_size : 0,
            tier > 1 ? terms.relegate * members / terms.group_size : 0};
}

std::vector<Placing> place_group(const CompetitionTerms& terms, std::int64_t band, std::span<const GroupLine> lines) {
    const std::span<const PrizeBracket> prizes =
        terms.is_league() ? terms.tiers[std::clamp<std::int64_t>(band, 1, std::ssize(terms.tiers)) - 1].prizes
                          : terms.prizes;
    const std::int64_t members = std::ranges::count(lines, true, &GroupLine::listed);
    const LeagueZones zones = zones_of(terms, band, members);
    const bool can_go_down = terms.is_league() && band > 1 && terms.relegate > 0;

    std::vector<Placing> placings(lines.size());
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (!lines[i].listed) continue;
        if (lines[i].score > 0) order.push_back(i);
        if (lines[i].score <= 0 && can_go_down) placings[i].move = -1;
    }
    std::ranges::stable_sort(order, {},
                             [&](std::size_t i) { return std::pair(-lines[i].score, lines[i].achieved_ms); });
    for (auto first = order.begin(); first != order.end();) {
        const auto is_behind = [&](std::size_t i) { return lines[i].score < lines[*first].score; };
        const auto last = terms.ties == TieRule::earlier ? first + 1 : std::find_if(first, order.end(), is_behind);
        const std::int64_t place = first - order.begin() + 1;
        const Placing shared{
            place, terms.ties == TieRule::split ? split_prize(prizes, place, last - first) : prize_for(prizes, place),
            place <= zones.up              ? 1
            : place > members - zones.down ? -1
                                           : 0};
        for (; first != last; ++first) placings[*first] = shared;
    }
    return placings;
}

Items prize_for(std::span<const PrizeBracket> prizes, std::int64_t place, std::int64_t rating) {
    if (place == 0) return {};
    const auto won = std::ranges::find_if(
        prizes, [&](const PrizeBracket& each) { return each.top != 0 ? place <= each.top : rating >= each.rating; });
    return won != prizes.end() ? won->gives : Items();
}

std::int64_t band_for(const CompetitionTerms& terms, std::int64_t skill) {
    return std::ranges::upper_bound(terms.skill_bands, skill) - terms.skill_bands.begin() + 1;
}

std::int64_t reset_change(std::int64_t rating, std::int64_t newcomers_rating, std::int64_t keep_percent) {
    return (newcomers_rating - rating) * (100 - keep_percent) / 100;
}

}  // namespace match3

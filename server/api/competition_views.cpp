#include "server/api/competition_views.hpp"

#include "server/db/together.hpp"
#include "server/messages/competition_results.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/items.hpp"
#include "server/services/competitions/entering.hpp"
#include "server/services/competitions/prizes.hpp"
#include "server/store/competition_entries.hpp"
#include "server/store/competitions.hpp"
#include "server/store/rating_resets.hpp"
#include "server/store/tries.hpp"

namespace match3::server {
namespace {

using Members = std::vector<CompetitionEntry>;

constexpr int season_standings_per_page = 50;
// A cursor of groups is the band times this, plus the first arrival.
constexpr std::int64_t arrivals_per_band = std::int64_t{1} << 32;

std::uint32_t shown_count(std::int64_t number) {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(number, 0, UINT32_MAX));
}

/// Until the payout, each gets the placing that the standings would give now.
Members placed_as_now(const Competition& competition, Members members) {
    if (members.empty() || members[0].settled || competition.is_cancelled()) return members;
    std::vector<GroupLine> lines;
    for (const CompetitionEntry& member : members) lines.push_back(member.line(competition.terms));
    std::vector<Placing> placings = place_group(competition.terms, members[0].band, lines);
    for (std::size_t i = 0; i < members.size(); ++i) members[i].placing = std::move(placings[i]);
    return members;
}

void write_season_so_far(Database& db, const Competition& season, const CompetitionReader& reader,
                         v1::Competition& out) {
    const auto now = rating_resets::current(db, reader.player.value(), season.terms.mode);
    if (!now) return;
    const Rating rating = rating_of(after_rest({static_cast<double>(now->points)}, {}));
    write_entered({season, {.current = {rating.points, 0, now->games}}}, reader.translator, *out.mutable_mine());
}

/// Gives their group.
Members write_own_part(Database& db, const Competition& competition, const CompetitionReader& reader,
                       v1::Competition& out) {
    const CompetitionTerms& terms = competition.terms;
    const PlayerId& player = reader.player.value();
    auto entry = competition_entries::of(db, player, competition.number);
    if (!entry) {
        if (terms.is_league()) out.set_tier(shown_count(tier_to_join(db, player, competition).value_or(0)));
        if (terms.is_season() && competition.stage == CompetitionStage::open)
            write_season_so_far(db, competition, reader, out);
        return {};
    }
    Members group;
    if (!terms.is_season()) {
        tries::Usage usage;
        together(db, {[&] { group = placed_as_now(competition, group_of(db, competition, *entry)); },
                      [&] { usage = tries::usage(db, entry->number); }});
        const auto own = std::ranges::find(group, entry->number, &CompetitionEntry::number);
        if (own != group.end()) entry = *own;
        if (competition.is_open_at(reader.utc_ms)) out.set_tries_left(shown_count(terms.most_games() - usage.used));
        const bool can_count = competition.stage <= CompetitionStage::closing && !terms.levels.empty();
        if (usage.unfinished && can_count) out.set_unfinished_game_id(to_hex(*usage.unfinished));
    }
    if (terms.is_league()) out.set_tier(shown_count(entry->band));
    write_entered({competition, *entry}, reader.translator, *out.mutable_mine());
    return group;
}

/// Gives the asker's group.
Members write_with_group(Database& db, const Competition& competition, const CompetitionReader& reader,
                         v1::Competition& out) {
    const std::string& series = competition.id.series;
    const Translator& translator = reader.translator;
    out.set_id(competition.id.text());
    out.set_number(shown_count(competition.id.run));
    // The job that moves it on may be a moment behind.
    const bool has_just_ended = competition.stage == CompetitionStage::open && !competition.is_open_at(reader.utc_ms);
    out.set_stage(has_just_ended ? v1::COMPETITION_STAGE_CLOSING
                                 : static_cast<v1::CompetitionStage>(competition.stage));
    write_time(competition.times.starts_ms, *out.mutable_starts());
    write_time(competition.times.ends_ms, *out.mutable_ends());
    const bool is_upcoming = competition.stage == CompetitionStage::upcoming;
    const std::int64_t left_ms =
        (is_upcoming ? competition.times.starts_ms : competition.times.ends_ms) - reader.utc_ms;
    if (is_upcoming || competition.stage == CompetitionStage::open)
        out.set_seconds_left(shown_count((left_ms + 999) / 1'000));

    v1::CompetitionTerms& terms = *out.mutable_terms();
    write_competition_terms(competition.terms, terms);
    terms.set_name(translator.text(series_name_key(series), terms.name()));
    terms.set_description(translator.text(series_description_key(series), terms.description()));
    for (int i = 0; i < terms.tiers_size(); ++i)
        terms.mutable_tiers(i)->set_name(translator.text(tier_name_key(series, i + 1), terms.tiers(i).name()));

    if (reader.audience == Audience::player) return write_own_part(db, competition, reader, out);
    const std::int64_t number = competition.number;
    out.set_entries(
        shown_count(competition.is_over() ? competition.entries : competition_entries::count_in(db, number)));
    out.set_held_prizes(shown_count(competition_entries::count_held(db, number)));
    return {};
}

void write_standings(const Competition& competition, const Members& members, const CompetitionReader& reader,
                     v1::GetCompetitionResponse& out) {
    const bool for_staff = reader.audience == Audience::staff;
    for (const CompetitionEntry& member : members) {
        const bool listed = member.line(competition.terms).listed &&
                            (!member.settled || competition.is_cancelled() || member.at_payout.listed);
        if (!listed && !for_staff && member.player != reader.player) continue;
        v1::CompetitionStanding& shown = *out.add_standings();
        if (member.player) shown.mutable_person()->set_player_id(to_hex(*member.player));
        if (member.player) shown.mutable_person()->set_name(member.name);
        shown.set_place(shown_count(member.placing.place));
        shown.set_score(shown_count(member.current.score));
        shown.set_games(shown_count(member.current.games));
        if (!competition.is_cancelled()) write_items(member.placing.prize, *shown.mutable_prize());
        shown.set_move(member.placing.move);
        if (!for_staff) continue;
        shown.set_studio_id(member.studio_id);
        shown.set_flagged(member.flagged);
        shown.set_unlisted(!listed);
        shown.set_prize_state(static_cast<v1::PrizeState>(member.prize_state));
    }
}

void write_group(const Competition& competition, Members group, const CompetitionReader& reader,
                 v1::GetCompetitionResponse& out) {
    if (group.empty()) return;
    out.set_band(shown_count(group[0].band));
    out.set_group(shown_count(group[0].arrival / competition.terms.group_size + 1));
    std::ranges::stable_sort(group, {}, [](const CompetitionEntry& each) {
        return std::tuple(each.placing.place == 0, each.placing.place, -each.current.score, each.current.achieved_ms);
    });
    write_standings(competition, group, reader, out);
}

void write_group_for_staff(Database& db, const Competition& competition, const CompetitionReader& reader,
                           std::int64_t after, v1::GetCompetitionResponse& out) {
    using competition_entries::Arrival;
    std::optional<Arrival> member;
    if (!reader.player) {
        member = competition_entries::next_arrival(db, competition.number,
                                                   {after / arrivals_per_band, after % arrivals_per_band});
    } else if (const auto entry = competition_entries::of(db, *reader.player, competition.number)) {
        member = Arrival{entry->band, entry->arrival};
    }
    if (!member) return;
    const Members group = group_of(db, competition, {.band = member->band, .arrival = member->number});
    write_group(competition, placed_as_now(competition, group), reader, out);
    const int size = competition.terms.group_size;
    const Arrival behind{member->band, (member->number / size + 1) * size};
    if (const auto next = competition_entries::next_arrival(db, competition.number, behind))
        out.set_next(std::to_string(next->band * arrivals_per_band + next->number));
}

void write_season_standings(Database& db, const Competition& season, const CompetitionReader& reader,
                            std::int64_t after, v1::GetCompetitionResponse& out) {
    auto last = after != 0 ? competition_entries::find(db, after) : std::nullopt;
    if (reader.audience == Audience::staff && reader.player) {
        last = competition_entries::of(db, *reader.player, season.number);
        if (!last) return;
        // So that the page begins with them.
        ++last->number;
    }
    Members page =
        competition_entries::standings_after(db, season.number, last ? &*last : nullptr, season_standings_per_page + 1);
    if (std::ssize(page) > season_standings_per_page) {
        page.pop_back();
        out.set_next(std::to_string(page.back().number));
    }
    write_standings(season, page, reader, out);
}

}  // namespace

void write_competition(Database& db, const Competition& competition, const CompetitionReader& reader,
                       v1::Competition& out) {
    write_with_group(db, competition, reader, out);
}

void write_entered(const EnteredCompetition& entered, const Translator& translator, v1::CompetitionResult& out) {
    const std::string& series = entered.competition.id.series;
    write_competition_result(entered.competition, entered.entry, out);
    out.set_name(translator.text(series_name_key(series), out.name()));
    out.set_next_tier_name(translator.text(tier_name_key(series, out.next_tier()), out.next_tier_name()));
}

Result<std::int64_t, v1::Error> read_standings_cursor(const Parameters& parameters) {
    const std::string text = parameter(parameters, "after");
    const auto after = text.empty() ? 0 : natural_number(text);
    if (!after) return malformed("after must be the next that a page gave");
    return *after;
}

Response show_competition(Database& db, const CompetitionId& id, const CompetitionReader& reader, std::int64_t after) {
    const auto competition = competitions::find(db, id);
    if (!competition) return failure(no_such("competition"));
    v1::GetCompetitionResponse shown;
    Members group = write_with_group(db, *competition, reader, *shown.mutable_competition());
    if (competition->terms.is_season()) {
        write_season_standings(db, *competition, reader, after, shown);
    } else if (reader.audience == Audience::staff) {
        write_group_for_staff(db, *competition, reader, after, shown);
    } else {
        write_group(*competition, std::move(group), reader, shown);
    }
    return json(shown);
}

}  // namespace match3::server

#include "server/store/competitions.hpp"

#include "match3/v1/admin.pb.h"
#include "server/api/competition_routes.hpp"
#include "server/api/competition_views.hpp"
#include "server/db/together.hpp"
#include "server/messages/competition_results.hpp"
#include "server/messages/errors.hpp"
#include "server/services/competitions/prizes.hpp"
#include "server/services/competitions/stages.hpp"
#include "server/store/competition_entries.hpp"
#include "server/store/players.hpp"

namespace match3::server::admin_api {
namespace {

constexpr int competitions_per_page = 50;
constexpr int results_per_page = 100;
constexpr std::size_t max_competition_reason_bytes = 1'000;

CompetitionReader staff_reader(const Catalog& catalog, const Caller& caller, std::optional<PlayerId> player = {}) {
    return {Audience::staff, player, Translator(catalog.game(), ""), caller.utc_ms};
}

std::optional<v1::Error> check_competition_reason(const std::string& reason) {
    if (reason.size() <= max_competition_reason_bytes) return std::nullopt;
    return malformed("reason must be at most " + std::to_string(max_competition_reason_bytes) + " bytes");
}

void write_player_result(const EnteredCompetition& entered, v1::PlayerResult& out) {
    const CompetitionEntry& entry = entered.entry;
    if (entry.player) out.mutable_person()->set_player_id(to_hex(*entry.player));
    out.mutable_person()->set_name(entry.name);
    out.set_studio_id(entry.studio_id);
    write_competition_result(entered.competition, entry, *out.mutable_result());
}

/// `page` has one more than is shown, if there is a next.
Response show_player_results(Database& db, std::vector<CompetitionEntry> page, std::int64_t CompetitionEntry::*cursor) {
    v1::ListPlayerResultsResponse list;
    if (std::ssize(page) > results_per_page) {
        page.pop_back();
        list.set_next(std::to_string(page.back().*cursor));
    }
    for (const EnteredCompetition& each : with_competitions(db, page)) write_player_result(each, *list.add_results());
    return json(list);
}

Answer stop_as_asked(const Call& call, const v1::StopCompetitionRequest& asked, Stop how) {
    const auto id = parse_competition_id(call.name);
    if (!id) return no_such("competition");
    if (auto error = check_competition_reason(asked.reason())) return *error;
    return Answer::commit([id = *id, how, catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        const auto stopped = stop_competition(db, id, how, caller.utc_ms);
        if (!stopped) return failure(stopped.error());
        v1::Competition shown;
        write_competition(db, *stopped, staff_reader(catalog, caller), shown);
        return json(shown);
    });
}

}  // namespace

Answer list_competitions(const Call& call) {
    const std::string cursor = parameter(call.parameters, "before");
    return Answer::query([cursor, catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        const auto id = parse_competition_id(cursor);
        const auto last = id ? competitions::find(db, *id) : std::nullopt;
        if (!cursor.empty() && !last) return failure(malformed("before must be the next that a page gave"));
        v1::ListStoredCompetitionsResponse list;
        auto page = competitions::before(db, last ? last->number : INT64_MAX, competitions_per_page + 1);
        if (std::ssize(page) > competitions_per_page) {
            page.pop_back();
            list.set_next(page.back().id.text());
        }
        if (!last) {
            const auto upcoming = upcoming_competitions(db, catalog, caller.utc_ms);
            page.insert(page.begin(), upcoming.begin(), upcoming.end());
        }
        const CompetitionReader reader = staff_reader(catalog, caller);
        together_for(db, page,
                     [&](const Competition& each) { write_competition(db, each, reader, *list.add_competitions()); });
        return json(list);
    });
}

Answer get_competition(const Call& call) {
    const auto id = parse_competition_id(call.name);
    if (!id) return no_such("competition");
    const auto after = read_standings_cursor(call.parameters);
    if (!after) return after.error();
    const std::string around = parameter(call.parameters, "around");
    const auto player = from_hex<PlayerId>(around);
    if (!around.empty() && !player) return malformed("around must be a player's id");
    if (player && *after != 0) return malformed("give only one of after and around");
    return Answer::query(
        [id = *id, after = *after, player, catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
            return show_competition(db, id, staff_reader(catalog, caller, player), after);
        });
}

Answer end_competition(const Call& call, const v1::StopCompetitionRequest& asked) {
    return stop_as_asked(call, asked, Stop::end);
}

Answer cancel_competition(const Call& call, const v1::StopCompetitionRequest& asked) {
    return stop_as_asked(call, asked, Stop::cancel);
}

Answer list_held_prizes(const Call& call) {
    const auto after = read_standings_cursor(call.parameters);
    if (!after) return after.error();
    return Answer::query([after = *after](Database& db, const Caller&) {
        return show_player_results(db, competition_entries::held_after(db, after, results_per_page + 1),
                                   &CompetitionEntry::number);
    });
}

Answer list_player_results(const Call& call) {
    const auto after = read_standings_cursor(call.parameters);
    if (!after) return after.error();
    return Answer::query([player = call.id, before = *after != 0 ? *after : INT64_MAX](Database& db, const Caller&) {
        if (!players::find(db, player)) return failure(no_such("player"));
        return show_player_results(db, competition_entries::before(db, player, before, results_per_page + 1),
                                   &CompetitionEntry::competition);
    });
}

Answer put_prize(const Call& call, const v1::DecidePrizeRequest& asked) {
    const auto id = parse_competition_id(asked.competition());
    if (!id) return malformed("competition must be an id such as tournament.weekend-cup.3");
    if (asked.prize_state() != v1::PRIZE_STATE_PAID && asked.prize_state() != v1::PRIZE_STATE_WITHHELD)
        return malformed("prizeState must be PRIZE_STATE_PAID or PRIZE_STATE_WITHHELD");
    if (auto error = check_competition_reason(asked.reason())) return *error;
    return Answer::commit([player = call.id, id = *id, state = static_cast<PrizeState>(asked.prize_state()),
                           catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        const auto decided = decide_prize(db, catalog, player, id, state, caller.utc_ms);
        if (!decided) return failure(decided.error());
        v1::PlayerResult shown;
        write_player_result(*decided, shown);
        return json(shown);
    });
}

void write_competition_event(Database& db, const Event& event, v1::Event& out) {
    const auto competition = competitions::find(db, event.value);
    if (!competition) return;
    if (event.player) {
        v1::PrizeChanged& changed = *out.mutable_prize_changed();
        changed.set_player_id(to_hex(*event.player));
        const auto entry = competition_entries::of(db, *event.player, competition->number);
        if (!entry || !entry->player) return;
        changed.set_studio_id(entry->studio_id);
        return write_competition_result(*competition, *entry, *changed.mutable_result());
    }
    v1::CompetitionEnded& ended = *out.mutable_competition_ended();
    ended.set_competition(competition->id.text());
    ended.set_kind(static_cast<v1::CompetitionKind>(competition->terms.kind));
    ended.set_name(competition->terms.name);
    ended.set_number(static_cast<std::uint32_t>(competition->id.run));
    write_time(competition->times.ends_ms, *ended.mutable_ends());
    ended.set_entries(static_cast<std::uint32_t>(competition->entries));
    ended.set_cancelled(competition->is_cancelled());
}

}  // namespace match3::server::admin_api

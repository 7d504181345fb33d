#include "server/store/competitions.hpp"
#include "server/services/game_factory.hpp"

#include "match3/v1/api.pb.h"
#include "server/api/competition_routes.hpp"
#include "server/api/competition_views.hpp"
#include "server/db/together.hpp"
#include "server/messages/competition_results.hpp"
#include "server/messages/errors.hpp"
#include "server/services/competitions/entering.hpp"
#include "server/services/competitions/prizes.hpp"
#include "server/services/competitions/stages.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/store/competition_entries.hpp"

namespace match3::server::player_api {
namespace {

constexpr int latest_results_listed = 20;

/// It holds the catalog that a reader's translator points into.
struct CompetitionWording {
    explicit CompetitionWording(const Call& call)
        : catalog(call.services.node.catalog()), language(parameter(call.parameters, "language")) {}

    [[nodiscard]] CompetitionReader reader(const Caller& caller) const {
        return {Audience::player, caller.account.id, Translator(catalog.game(), language), caller.utc_ms};
    }

    Catalog catalog;
    std::string language;
};

/// Open ones first, in the order of game.toml, and then those that have ended, and those to come.
void sort_for_players(std::vector<Competition>& listed, const Catalog& catalog, std::int64_t utc_ms) {
    const auto& all_series = catalog.game().competitions;
    std::ranges::stable_sort(listed, {}, [&](const Competition& each) {
        const auto series = std::ranges::find(all_series, each.id.series, &CompetitionSeries::id);
        const bool is_upcoming = each.stage == CompetitionStage::upcoming;
        return std::tuple(!each.is_open_at(utc_ms), is_upcoming ? each.times.starts_ms : 0,
                          series - all_series.begin());
    });
}

Response show_competitions(Database& db, const Caller& caller, const CompetitionWording& wording) {
    const CompetitionReader reader = wording.reader(caller);
    std::vector<Competition> listed;
    std::vector<Competition> upcoming;
    std::vector<EnteredCompetition> entered;
    const auto read_entered = [&] {
        const int count = latest_results_listed + static_cast<int>(wording.catalog.game().competitions.size());
        entered = with_competitions(db, competition_entries::before(db, caller.account.id, INT64_MAX, count));
    };
    together(db, {[&] { listed = competitions::under_way(db); },
                  [&] { upcoming = upcoming_competitions(db, wording.catalog, caller.utc_ms); }, read_entered});
    std::ranges::move(upcoming, std::back_inserter(listed));
    sort_for_players(listed, wording.catalog, caller.utc_ms);
    auto shown = together_for(db, listed, [&](const Competition& competition) {
        v1::Competition out;
        write_competition(db, competition, reader, out);
        return out;
    });

    v1::ListCompetitionsResponse list;
    for (const EnteredCompetition& each : entered) {
        if (each.entry.settled && list.results_size() < latest_results_listed)
            write_entered(each, reader.translator, *list.add_results());
    }
    for (v1::Competition& each : shown) {
        const auto is_its = [&](const v1::CompetitionResult& result) { return result.competition() == each.id(); };
        const bool is_awaited = each.has_mine() && std::ranges::none_of(list.results(), is_its);
        if (is_awaited || each.stage() == v1::COMPETITION_STAGE_OPEN || each.stage() == v1::COMPETITION_STAGE_UPCOMING)
            *list.add_competitions() = std::move(each);
    }
    return json(list);
}

}  // namespace

Answer list_competitions(const Call& call) {
    return Answer::query([wording = CompetitionWording(call)](Database& db, const Caller& caller) {
        return show_competitions(db, caller, wording);
    });
}

Answer get_competition(const Call& call) {
    const auto id = parse_competition_id(call.name);
    if (!id) return no_such("competition");
    const auto after = read_standings_cursor(call.parameters);
    if (!after) return after.error();
    return Answer::query(
        [id = *id, after = *after, wording = CompetitionWording(call)](Database& db, const Caller& caller) {
            return show_competition(db, id, wording.reader(caller), after);
        });
}

Answer enter_competition(const Call& call) {
    const auto id = parse_competition_id(call.name);
    if (!id) return no_such("competition");
    const CompetitionWording wording(call);
    const auto join = [id = *id, wording, &limits = call.services.limits](Database& db, const Caller& caller) {
        // Nobody is to pay for tries that they could not start.
        if (const auto run = competitions::find(db, id);
            run && !run->terms.levels.empty() && !limits.client_modes.contains(run->terms.mode))
            return failure(starts_switched_off());
        const auto error = join_competition(db, wording.catalog, caller.account, id, caller.utc_ms);
        return error ? failure(*error) : nothing();
    };
    // The group is known only once the join has been committed.
    const auto show = [&services = call.services, id = *id, wording](const Caller& caller, const Reply& reply) {
        reply_from_query(services, reply, [id, wording, caller](Database& db) {
            return show_competition(db, id, wording.reader(caller), 0);
        });
    };
    return Answer::commit(join).then_defer(show);
}

void write_exported_competitions(const PlayerData& data, v1::ExportResponse& out) {
    for (const auto& [competition, entry] : *data.competitions)
        write_competition_result(competition, entry, *out.add_competitions());
}

}  // namespace match3::server::player_api

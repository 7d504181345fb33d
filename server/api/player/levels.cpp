#include <boost/algorithm/string.hpp>
#include <boost/json/serialize.hpp>

#include "server/api/gzip.hpp"
#include "server/api/player/handlers.hpp"
#include "server/api/player/level_pages.hpp"
#include "server/api/player_arms.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/game_description.hpp"
#include "server/messages/values.hpp"
#include "server/services/accounts.hpp"
#include "server/services/daily_level.hpp"
#include "server/store/daily.hpp"

namespace match3::server::player_api {
namespace {

// A phone's screen shows about ten.
constexpr int default_levels_per_page = 40;
constexpr int max_levels_per_page = 200;

/// A ListLevelsResponse, put together from what the catalog has encoded.
Response show_levels(const Catalog& catalog, const std::string& problem) {
    Response response = nothing();
    response.body = R"({"levels":[)";
    for (const auto& [id, entry] : catalog.all()) {
        if (!entry.listed) continue;
        const Catalog::Entry& seen = catalog.varies_levels() ? *catalog.find(id) : entry;
        response.body.append(response.body.ends_with('[') ? "" : ",").append(seen.json);
    }
    response.body += R"(],"problem":)" + boost::json::serialize(boost::json::string_view(problem)) + "}\n";
    return response;
}

/// Those that the game lacks are left out.
Answer list_chosen_levels(const Call& call, const std::string& problem) {
    std::vector<std::string> ids;
    boost::split(ids, call.parameters.at("ids"), boost::is_any_of(","));
    if (ids.size() > max_levels_per_page)
        return malformed("ids may name at most " + std::to_string(max_levels_per_page) + " levels");
    const auto show = [ids, problem, catalog = call.services.node.catalog(),
                       language = parameter(call.parameters, "language")](Database& db, const Caller& caller) {
        const Catalog seen = levels_seen_by(db, catalog, caller);
        const Translator translator(catalog.game(), language);
        v1::ListLevelsResponse list;
        list.set_problem(problem);
        for (const std::string& id : ids) {
            if (const Catalog::Entry* level = seen.find(id)) *list.add_levels() = summary_of(*level, translator);
        }
        return json(list);
    };
    return Answer::query(show).gzipped();
}

bool may_see_own_levels(const Call& call) {
    return call.services.node.catalog().varies_levels() && !call.request.authorization.empty();
}

/// The whole list, with the versions of the caller's arms.
Answer list_own_levels(const Call& call, const std::string& problem) {
    const auto seen = std::make_shared<Catalog>(call.services.node.catalog());
    const auto read = [seen](Database& db, const Caller& caller) {
        *seen = levels_seen_by(db, *seen, caller);
        return nothing();
    };
    return Answer::query(read).then_defer([&services = call.services, seen, problem,
                                           packs = accepts_gzip(call.request)](const Caller&, const Reply& reply) {
        const auto response = std::make_shared<Response>();
        services.aside([=] { *response = compressed(show_levels(*seen, problem), packs); },
                       [response, reply] { reply(std::move(*response)); });
    });
}

void write_mode(const ModeSpec& spec, const ModeSettings& settings, const Catalog& catalog, std::int64_t utc_ms,
                v1::ModeSummary& out) {
    const Terms terms = spec.terms(settings);
    out.set_mode(static_cast<v1::Mode>(spec.mode));
    out.set_seconds(terms.seconds);
    out.set_grace_seconds(terms.grace_seconds);
    out.set_most_seats(spec.most_seats);
    if (terms.turns != Turns{}) write_turns(terms.turns, *out.mutable_turns());
    if (spec.levels == LevelSource::daily) return out.set_moves(daily_shape(catalog, utc_ms)->spec().moves);
    if (const Catalog::Entry* level = catalog.find(catalog.mode_level(spec.mode, settings)))
        out.set_moves(level->stored->level->spec().moves);
}

void write_daily(Database& db, const PlayerId& player, std::int64_t utc_ms, v1::Daily& out) {
    const Leaderboard board = daily_leaderboard(utc_ms);
    out.set_day(day_name(utc_ms));
    out.set_seconds_left(static_cast<std::uint32_t>((board.ends_ms - utc_ms + 999) / 1000));
    out.set_leaderboard(board.id);
    if (const auto game = daily::ranked_try(db, player, utc_ms))
        write_summary(*game, player, *out.mutable_ranked_try());
}

}  // namespace

Result<LevelPage, v1::Error> read_level_page(const Parameters& parameters) {
    const auto count = read_limit(parameters, default_levels_per_page, max_levels_per_page);
    if (!count) return count.error();
    LevelPage page{.count = static_cast<std::size_t>(*count), .language = parameter(parameters, "language")};
    if (!parameters.contains("first")) return page;
    const std::int64_t first = natural_number(parameters.at("first")).value_or(0);
    if (first < 1) return malformed("first must be a level's number, from 1");
    page.start = first - 1;
    return page;
}

v1::LevelSummary summary_of(const Catalog::Entry& level, const Translator& translator) {
    v1::LevelSummary summary = summarize_level(level.id, level.look, level.stored->level->spec(), level.revision);
    summary.set_title(translator.title(level.id, level.look));
    summary.set_tip(translator.tip(level.id, level.look));
    return summary;
}

Answer describe_game(const Call& call) {
    return json(describe(call.services.node.catalog().game()));
}

Answer get_level(const Call& call) {
    const Catalog& catalog = call.services.node.catalog();
    const Catalog::Entry* level = catalog.find(call.name);
    if (level == nullptr) return no_such("level");
    const std::string language = parameter(call.parameters, "language");
    if (!may_see_own_levels(call)) return json(summary_of(*level, Translator(catalog.game(), language)));
    return Answer::query([catalog, id = level->id, language](Database& db, const Caller& caller) {
        return json(summary_of(*levels_seen_by(db, catalog, caller).find(id), Translator(catalog.game(), language)));
    });
}

Answer list_practice(const Call& call) {
    const auto page = read_level_page(call.parameters);
    if (!page) return page.error();
    // A full page takes too long to encode for the thread that plays.
    const auto show = [catalog = call.services.node.catalog(), page = *page](Database& db, const Caller& caller) {
        const Catalog seen = levels_seen_by(db, catalog, caller);
        const Translator translator(catalog.game(), page.language);
        const Catalog::List& levels = seen.practice();
        const std::size_t start = page.start.value_or(0);
        v1::ListPracticeResponse list;
        list.set_total(static_cast<std::uint32_t>(levels.size()));
        for (std::size_t place = start; place < std::min(levels.size(), start + page.count); ++place)
            *list.add_levels() = summary_of(*levels[place], translator);
        return json(list);
    };
    return Answer::query(show).gzipped();
}

// Anybody may ask for it, and it can have megabytes. So it is made once for each reload, and away from play.
Answer list_levels(const Call& call) {
    const std::string problem = call.services.levels.problem_is_public ? call.services.levels.problem() : "";
    if (call.parameters.contains("ids")) return list_chosen_levels(call, problem);
    if (call.parameters.contains("language"))
        return malformed("language needs ids, since the whole list is not translated");
    if (may_see_own_levels(call)) return list_own_levels(call, problem);
    const Catalog& catalog = call.services.node.catalog();
    std::shared_ptr<SharedAnswers::Levels>& kept = call.shared.levels;
    if (!kept || &kept->catalog.all() != &catalog.all() || problem != kept->problem)
        kept = std::make_shared<SharedAnswers::Levels>(SharedAnswers::Levels{catalog, problem});
    const auto later = [&services = call.services, kept, packs = accepts_gzip(call.request)](const Caller&,
                                                                                             const Reply& reply) {
        const auto response = std::make_shared<Response>();
        const auto copy = [=] {
            std::optional<Response>& made = packs ? kept->packed : kept->plain;
            if (!made) made = compressed(show_levels(kept->catalog, kept->problem), packs);
            *response = *made;
        };
        services.aside(copy, [response, reply] { reply(std::move(*response)); });
    };
    return Answer::deferred(later);
}

Answer get_modes(const Call& call) {
    v1::GetModesResponse numbers;
    for (const ModeSpec& spec : mode_specs()) {
        if (!spec.player_names_level())
            write_mode(spec, call.services.limits.modes, call.services.node.catalog(), call.services.world.utc_ms(),
                       *numbers.add_modes());
    }
    return Answer::query([numbers](Database& db, const Caller& caller) {
        v1::GetModesResponse modes = numbers;
        write_daily(db, caller.account.id, caller.utc_ms, *modes.mutable_daily());
        modes.set_ranked(ranks(db, caller.account));
        modes.set_games_until_listed(static_cast<std::uint32_t>(caller.account.trial_games));
        return json(modes);
    });
}

}  // namespace match3::server::player_api

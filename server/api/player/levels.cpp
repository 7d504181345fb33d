#include "server/api/gzip.hpp"
#include "server/api/player/handlers.hpp"
#include "server/messages/values.hpp"
#include "server/services/accounts.hpp"
#include "server/services/daily_level.hpp"
#include "server/store/daily.hpp"
#include "server/store/progress.hpp"

namespace match3::server::player_api {
namespace {

void write_level(const Catalog::Entry& entry, v1::LevelSummary& out) {
    out.set_id(entry.id);
    out.set_title(entry.look.title);
    out.set_tip(entry.look.tip);
    out.set_theme(entry.look.theme);
    out.set_revision(entry.revision);
    const LevelSpec& spec = entry.stored->level->spec();
    write_terms(spec, *out.mutable_goal(), *out.mutable_allowance());
    for (v1::Target& target : *out.mutable_goal()->mutable_targets()) {
        if (!target.has_block()) continue;
        write_profile(spec.profiles[target.block() - 1], *out.add_profiles());
        target.set_block(out.profiles_size());
    }
}

Response show_campaign(const Catalog& catalog, const Progress& progress) {
    v1::GetCampaignResponse campaign;
    for (std::size_t place = 0; place < catalog.campaign().size(); ++place) {
        const Catalog::Entry& entry = *catalog.campaign()[place];
        v1::CampaignLevel& level = *campaign.add_levels();
        write_level(entry, *level.mutable_level());
        level.set_unlocked(catalog.is_unlocked(place, progress));
        if (const auto best = progress.find(entry.id); best != progress.end()) {
            level.set_won(true);
            level.set_best_score(best->second.score);
            level.set_stars(best->second.stars);
        }
    }
    return json(campaign);
}

void write_mode(const ModeSpec& spec, const ModeSettings& settings, const Catalog& catalog, v1::ModeSummary& out) {
    const Terms terms = spec.terms(settings);
    out.set_mode(static_cast<v1::Mode>(spec.mode));
    out.set_seconds(terms.seconds);
    out.set_grace_seconds(terms.grace_seconds);
    out.set_most_seats(spec.most_seats);
    if (terms.turns != Turns{}) write_turns(terms.turns, *out.mutable_turns());
    if (spec.levels == LevelSource::daily) return out.set_moves(daily_moves);
    if (const Catalog::Entry* level = catalog.find(settings.*spec.level_setting))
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

// Anybody may ask for it, so it is encoded once for each reload.
Answer list_levels(const Call& call) {
    const Catalog& catalog = call.services.node.catalog();
    const std::string problem = call.services.levels.problem_is_public ? call.services.levels.problem() : "";
    SharedAnswers::Levels& kept = call.shared.levels;
    if (!kept.catalog || &kept.catalog->all() != &catalog.all() || problem != kept.problem) {
        v1::ListLevelsResponse list;
        for (const auto& [id, entry] : catalog.all()) write_level(entry, *list.add_levels());
        list.set_problem(problem);
        kept = {catalog, problem, compressed(json(list), false), compressed(json(list), true)};
    }
    return accepts_gzip(call.request) ? kept.packed : kept.plain;
}

Answer get_campaign(const Call& call) {
    const auto show = [catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        return show_campaign(catalog, progress::of(db, caller.account.id));
    };
    return Answer::query(show).gzipped();
}

Answer get_modes(const Call& call) {
    v1::GetModesResponse numbers;
    for (const ModeSpec& spec : mode_specs()) {
        if (!spec.player_names_level())
            write_mode(spec, call.services.limits.modes, call.services.node.catalog(), *numbers.add_modes());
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

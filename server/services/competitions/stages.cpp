#include "server/services/competitions/stages.hpp"

#include "match3/game_folder/game_folder.hpp"
#include "server/db/together.hpp"
#include "server/log/log.hpp"
#include "server/messages/errors.hpp"
#include "server/services/competitions/payout.hpp"
#include "server/services/competitions/prizes.hpp"
#include "server/services/competitions/seasons.hpp"
#include "server/store/competition_entries.hpp"
#include "server/store/competitions.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/tries.hpp"

namespace match3::server {
namespace {

// Staff may have ended one through another node, or the calendar may have jumped.
constexpr std::int64_t longest_competition_rest_ms = 5'000;
constexpr std::int64_t between_looks_at_games_ms = 1'000;
constexpr int tries_pruned_per_slice = 200;

bool open_competition(Database& db, const Catalog& catalog, Competition competition) {
    for (TryLevel& level : competition.terms.levels) {
        const Catalog::Entry* found = catalog.find(level.id);
        if (found == nullptr) return false;
        level.hash = view(found->stored->hash);
        games::add_level(db, found->stored->hash, found->stored->bytes);
    }
    if (competitions::add(db, competition)) log::info("competition opened", {{"competition", competition.id.text()}});
    return true;
}

/// The stage that it can go on to, if it is waiting for something that has happened.
std::optional<CompetitionStage> stage_due(Database& db, const Competition& competition, const Limits& limits,
                                          std::int64_t utc_ms) {
    using enum CompetitionStage;
    const std::int64_t ends_ms = competition.times.ends_ms;
    if (competition.stage == open && utc_ms >= ends_ms) return competition.terms.is_season() ? resetting : closing;
    if (competition.stage == closing) {
        const bool grace_is_over = utc_ms >= ends_ms + competition.terms.grace_seconds * 1'000;
        if (grace_is_over || !tries::any_in_play(db, competition.number)) return examining;
    }
    if (competition.stage == examining) {
        if (!limits.detection || competitions::examined_position(db) >= competition.feed_mark) return paying;
    }
    return std::nullopt;
}

/// It is locked, so every game that counts for it has been committed.
void enter_stage(Database& db, Competition& competition, CompetitionStage stage) {
    competition.stage = stage;
    competitions::update(db, competition);
    if (stage == CompetitionStage::examining) competitions::mark_feed(db, competition.number);
}

void work_on_slice(Database& db, const Catalog& catalog, Competition& competition, std::int64_t utc_ms) {
    using enum CompetitionStage;
    if (competition.stage == resetting)
        return enter_stage(db, competition, reset_some_ratings(db, competition) ? resetting : examining);
    if (settle_some_entries(db, catalog, competition, utc_ms)) return competitions::update(db, competition);
    competition.entries = competition_entries::count_in(db, competition.number);
    enter_stage(db, competition, competition.stage == paying ? paid : cancelled);
    feed::add(db, {.kind = EventKind::competition_ended, .utc_ms = utc_ms, .value = competition.number});
    log::info("competition ended", {{"competition", competition.id.text()}});
}

bool has_slices_to_do(const Competition& competition) {
    using enum CompetitionStage;
    return competition.stage == resetting || competition.stage == paying || competition.stage == refunding;
}

/// Nothing if another node has taken it further.
std::optional<Competition> lock_as_seen(Database& db, const Competition& seen) {
    auto competition = competitions::lock(db, seen.number);
    return competition && competition->stage == seen.stage ? competition : std::nullopt;
}

}  // namespace

std::vector<Competition> upcoming_competitions(Database& db, const Catalog& catalog, std::int64_t utc_ms) {
    const auto& all_series = catalog.game().competitions;
    const auto last_runs =
        together_for(db, all_series, [&](const auto& series) { return competitions::last_run(db, series->id); });
    std::vector<Competition> upcoming;
    for (std::size_t i = 0; i < all_series.size(); ++i) {
        const CompetitionSeries& series = *all_series[i];
        const std::optional<LastRun>& last = last_runs[i];
        if (last && last->stage == CompetitionStage::open && utc_ms < last->times.ends_ms) continue;
        if (const auto times = run_after(series.schedule, last ? std::optional(last->times) : std::nullopt, utc_ms))
            upcoming.push_back({.id = {series.id, last ? last->run + 1 : 1}, .terms = series.terms, .times = *times});
    }
    return upcoming;
}

std::chrono::milliseconds advance_competitions(Database& db, const Catalog& catalog, const Limits& limits,
                                               std::int64_t utc_ms) {
    std::vector<Competition> under_way;
    std::vector<Competition> upcoming;
    together(db, {[&] { under_way = competitions::under_way(db); },
                  [&] { upcoming = upcoming_competitions(db, catalog, utc_ms); }});
    std::int64_t rest_ms = longest_competition_rest_ms;

    // These come first, so that a long payout holds up no other's start or end.
    for (const Competition& next : upcoming) {
        if (next.times.starts_ms > utc_ms) {
            rest_ms = std::min(rest_ms, next.times.starts_ms - utc_ms);
        } else if (open_competition(db, catalog, next)) {
            return {};
        }
    }
    const auto stages =
        together_for(db, under_way, [&](const Competition& each) { return stage_due(db, each, limits, utc_ms); });
    for (std::size_t i = 0; i < under_way.size(); ++i) {
        const Competition& seen = under_way[i];
        if (const auto stage = stages[i]) {
            if (auto competition = lock_as_seen(db, seen)) enter_stage(db, *competition, *stage);
            return {};
        }
        const bool is_open = seen.stage == CompetitionStage::open;
        rest_ms = std::min(rest_ms, is_open ? seen.times.ends_ms - utc_ms : between_looks_at_games_ms);
    }

    if (const auto seen = std::ranges::find_if(under_way, has_slices_to_do); seen != under_way.end()) {
        if (auto competition = lock_as_seen(db, *seen)) work_on_slice(db, catalog, *competition, utc_ms);
        return {};
    }
    if (release_cleared_prize(db, catalog, utc_ms)) return {};
    const std::int64_t keep_ms = limits.keep_games_days * day_ms;
    if (keep_ms != 0 && competitions::prune_some(db, utc_ms - keep_ms, tries_pruned_per_slice)) return {};
    return std::chrono::milliseconds(rest_ms);
}

Result<Competition, v1::Error> stop_competition(Database& db, const CompetitionId& id, Stop how, std::int64_t utc_ms) {
    using enum CompetitionStage;
    const auto seen = competitions::find(db, id);
    auto competition = seen ? competitions::lock(db, seen->number) : std::nullopt;
    if (!competition) return no_such("competition");
    const CompetitionStage stage = competition->stage;
    if (how == Stop::end && competition->is_cancelled())
        return make_error(v1::ERROR_CODE_CONFLICT, "the competition has been cancelled");
    if (how == Stop::end ? stage != open : competition->is_cancelled()) return *competition;
    const bool is_season = competition->terms.is_season();
    if (how == Stop::cancel && stage > (is_season ? open : examining)) {
        return make_error(v1::ERROR_CODE_CONFLICT,
                          is_season ? "the season's ratings have been reset" : "the payout has begun");
    }
    competition->times.ends_ms = std::min(competition->times.ends_ms, utc_ms);
    enter_stage(db, *competition, how == Stop::cancel ? refunding : is_season ? resetting : closing);
    return *competition;
}

}  // namespace match3::server

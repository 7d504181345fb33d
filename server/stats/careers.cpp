#include "server/stats/careers.hpp"

#include <set>

#include "server/db/together.hpp"
#include "server/store/counted.hpp"

namespace match3::server::stats {
namespace {

/// The stored games as they will be after the changes. Of the changed ones, only those that count and fit are added.
template <class Fits>
std::map<GameNumber, CountedGame> with_changes(std::vector<CountedGame> stored, const SeatChanges& changes, Fits fits) {
    std::map<GameNumber, CountedGame> games;
    for (CountedGame& game : stored) {
        if (!changes.contains(game.game)) games.emplace(game.game, std::move(game));
    }
    for (const auto& [number, change] : changes) {
        if (change.after && change.after->counts && fits(*change.after)) games.emplace(number, *change.after);
    }
    return games;
}

Tries changed_tries(Database& db, const PlayerId& player, const LevelVersion& on, const Tries& before,
                    const SeatChanges& changes) {
    const auto fits = [&](const CountedGame& game) {
        return game.on.level == on.level && (on.version.empty() || game.on.version == on.version);
    };
    Tries after = before;
    bool first_win_in_doubt = false;
    const auto add = [&](const std::optional<CountedGame>& game, int sign) {
        if (!game || !game->counts || !fits(*game)) return;
        const bool won = game->outcome == GameOutcome::won;
        after.games += sign;
        after.wins += won ? sign : 0;
        if (after.first_game == 0 || game->game < after.first_game) after.first_game = game->game;
        first_win_in_doubt = first_win_in_doubt || (before.first_win == 0 ? won : game->game <= before.first_win);
    };
    for (const auto& [number, change] : changes) {
        add(change.before, -1);
        add(change.after, 1);
    }
    // So a player with a great many games on one level costs no more than any other.
    if (!first_win_in_doubt) return after;
    after.first_win = after.to_first_win = 0;
    if (after.wins == 0) return after;
    auto stored = before.games != 0 ? counted::games_on(db, player, on, before.first_game) : std::vector<CountedGame>{};
    for (const auto& [number, game] : with_changes(std::move(stored), changes, fits)) {
        ++after.to_first_win;
        after.first_win = number;
        if (game.outcome == GameOutcome::won) break;
    }
    return after;
}

LatestGame changed_latest(Database& db, const PlayerId& player, const LatestGame& before, const SeatChanges& changes) {
    const auto own = changes.find(before.game);
    const bool is_gone = own != changes.end() && !(own->second.after && own->second.after->counts);
    auto stored =
        is_gone ? counted::latest_games(db, player, static_cast<int>(changes.size()) + 1) : std::vector<CountedGame>{};
    const auto games =
        with_changes(std::move(stored), changes, [](const CountedGame& game) { return !game.on.level.empty(); });
    const LatestGame found =
        games.empty() ? LatestGame{} : LatestGame{games.rbegin()->first, games.rbegin()->second.on};
    return is_gone || found.game > before.game ? found : before;
}

}  // namespace

std::vector<LevelVersion> levels_for(const LevelVersion& on) {
    if (on.level.empty()) return {};
    return {on, {on.level, ""}};
}

CareerChange change_career(Database& db, const PlayerId& player, const SeatChanges& changes) {
    std::set<LevelVersion> touched;
    for (const auto& [number, change] : changes) {
        for (LevelVersion& on : levels_for((change.after ? change.after : change.before).value().on))
            touched.insert(std::move(on));
    }
    CareerChange career{player};
    Career& before = career.before;
    Career& after = career.after;
    const auto change_tries = [&](const LevelVersion& on) {
        const Tries stored = counted::tries(db, player, on);
        const Tries changed = changed_tries(db, player, on, stored, changes);
        before.tries[on] = stored;
        after.tries[on] = changed;
    };
    const auto change_latest = [&] {
        before.latest = counted::latest(db, player);
        after.latest = changed_latest(db, player, before.latest.value_or(LatestGame{}), changes);
    };
    together(db, {[&] { together_for(db, std::vector(touched.begin(), touched.end()), change_tries); }, change_latest,
                  [&] { before.days = counted::days(db, player); }});
    after.days = before.days;
    for (const auto& [number, change] : changes) {
        if (change.before && change.before->counts) --after.days[change.before->day];
        if (change.after && change.after->counts) ++after.days[change.after->day];
    }
    return career;
}

void store_career(Database& db, const CareerChange& change) {
    const auto& [player, before, after] = change;
    for (const auto& [on, tries] : after.tries) {
        if (tries != before.tries.at(on)) counted::put_tries(db, player, on, tries);
    }
    for (const auto& [day, games] : after.days) {
        const auto stored = before.days.find(day);
        if (stored == before.days.end() || stored->second != games) counted::put_day(db, player, day, games);
    }
    if (after.latest && after.latest != before.latest) counted::put_latest(db, player, *after.latest);
}

}  // namespace match3::server::stats

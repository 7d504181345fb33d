#include "server/play/unattended_games.hpp"
#include "server/services/retention.hpp"

namespace match3::server {
namespace {

// Players' last moves are in the same lane as these endings.
constexpr int max_abandoned_at_once = 8;

}  // namespace

void claim_games_with_deadlines(Runtime& runtime, LiveGames& live_games) {
    runtime.commits.ask(games::released_with_deadlines, [&live_games](const std::vector<GameId>& ids) {
        for (const GameId& id : ids) live_games.load(id);
    });
}

void end_abandoned_games(Runtime& runtime, LiveGames& live_games, Referee& referee) {
    const auto end = [&](const LiveGames::Loaded& loaded) {
        if (!loaded) return;
        LiveGame& live = **loaded;
        if (live.anyone_there()) return;
        if (!live.game) return live_games.discard(live, VoidReason::never_started);
        referee.play(live, {0, live.time_at(runtime.world.now()), Action::abandon});
    };
    const auto find = [before_ms = runtime.world.utc_ms() - max_untouched.count()](Database& db) {
        return games::released_before(db, before_ms, max_abandoned_at_once);
    };
    const auto end_all = [&, end](const std::vector<GameId>& ids) {
        for (const GameId& id : ids) live_games.load(id, {end});
        if (ids.size() < max_abandoned_at_once) return;
        // The next are looked for once these have been claimed.
        runtime.commits.add({.done = [&] { end_abandoned_games(runtime, live_games, referee); }}, Lane::claims);
    };
    runtime.commits.ask(find, end_all, {}, Lane::chores);
}

}  // namespace match3::server

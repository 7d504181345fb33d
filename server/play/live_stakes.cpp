#include "server/play/live_stakes.hpp"

#include "server/play/game_jobs.hpp"

namespace match3::server {

StakedGame staked_game_of(const LiveGame& live) {
    return {live.number, live.opening.game, live.opening.level_id, live.opening.players[0], live.stakes->bytes};
}

std::set<BoughtHelp> help_received_by(const LiveGame& live) {
    return live.game ? help_received(*live.game) : std::set<BoughtHelp>();
}

void give_back_unused_help(CommitQueue& commits, LiveGame& live, std::int64_t utc_ms) {
    change_rows(commits, live, [game = staked_game_of(live), received = help_received_by(live), utc_ms](Database& db) {
        return_unused_help(db, game, received, utc_ms);
    });
}

EndingStakes ending_stakes_of(const LiveGame& live) {
    const Game& game = live.game.value();
    const auto is_left_over = [&](const Grant& grant) {
        return is_from_stock(grant) && game.standing(0).boosters[grant.booster] != 0;
    };
    EndingStakes ending{staked_game_of(live)};
    if (live.stakes->awaited || std::ranges::any_of(game.grants(), is_left_over)) ending.received = help_received(game);
    return ending;
}

}  // namespace match3::server

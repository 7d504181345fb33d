#include "server/api/player_arms.hpp"

#include "server/store/players.hpp"

namespace match3::server {

Catalog levels_seen_by(Database& db, const Catalog& catalog, const Caller& caller) {
    const auto account =
        catalog.varies_levels() ? players::find_by_token(db, caller.token, caller.utc_ms) : std::nullopt;
    return account ? catalog.for_player(account->id) : catalog;
}

void write_participant(const Participant& joined, v1::PlayerArm& out) {
    out.set_experiment(joined.experiment);
    out.set_arm(joined.arm);
    out.set_running(joined.running);
    write_time(joined.joined_ms, *out.mutable_joined());
    out.set_games(joined.games);
    out.set_tries(joined.tries);
    out.set_wins(joined.wins);
    out.set_came_back(joined.came_back);
    out.mutable_spent()->insert(joined.spent.begin(), joined.spent.end());
}

}  // namespace match3::server

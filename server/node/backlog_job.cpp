#include "server/node/backlog_job.hpp"

#include "server/services/backlog.hpp"
#include "server/store/backlogs.hpp"
#include "server/store/score_counts.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;
using score_counts::Folded;

constexpr Time while_idle = 5s;
// Each rank reads the changes that have gathered on its leaderboard in this time.
constexpr Time while_games_end = 500ms;
constexpr Time between_backlog_slices = 10ms;

}  // namespace

void BacklogJob::run(bool leads) {
    if (!leads) return rest(while_games_end);
    next_slice_ = never;
    const auto failed = [this] { rest(while_games_end); };
    commits_.ask(
        [](Database& db) {
            const auto player = backlogs::first(db);
            return std::pair(score_counts::fold(db), player);
        },
        [this, failed](const std::pair<Folded, std::optional<PlayerId>>& found) {
            const auto& [folded, player] = found;
            if (!player)
                return rest(folded == Folded::some  ? between_backlog_slices
                            : folded == Folded::all ? while_games_end
                                                    : while_idle);
            // In a transaction of its own, so that the player's lock is not held during a fold.
            commits_.ask([id = *player](Database& db) { return work_off(db, {id}); },
                         [this](bool) { rest(between_backlog_slices); }, failed, Lane::chores);
        },
        failed, Lane::chores);
}

}  // namespace match3::server

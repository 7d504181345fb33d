#include "server/api/admin/stats/goals_left.hpp"

#include "server/stats/details.hpp"

namespace match3::server::admin_api {

void write_goals_left(std::string_view replay, v1::Game& game) {
    const auto has_won = [](const v1::GameSeat& seat) { return seat.result().verdict() == v1::VERDICT_WON; };
    if (std::all_of(game.seats().begin(), game.seats().end(), has_won)) return;
    const auto record = stats::record_of_replay(replay);
    if (!record) return;
    // A page of the feed has up to 1,000 games, on far fewer levels.
    thread_local stats::LevelCache levels;
    const auto level = levels.get(sha256({record->level}), [&] { return std::string(record->level); }).level;
    const auto seats = stats::details_of(*record, level);
    if (!seats || std::ssize(*seats) != game.seats_size()) return;
    for (int seat = 0; seat < game.seats_size(); ++seat) {
        if (has_won(game.seats(seat))) continue;
        for (const stats::GoalPart& part : (*seats)[seat].parts) {
            if (part.left == 0) continue;
            v1::GoalLeft& shown = *game.mutable_seats(seat)->add_goals_left();
            shown.set_what(part.what);
            shown.set_asked(part.asked);
            shown.set_left(part.left);
        }
    }
}

}  // namespace match3::server::admin_api

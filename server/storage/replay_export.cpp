#include "server/storage/replay_export.hpp"

namespace match3::server {
namespace {

struct Candidate {
    ExportPlace place;
    GameId id{};
    Mode mode{};
    bool finished = false;
};

/// The next games in the order of an index. Filtering them in SQL would leave the work of one query without a bound.
std::vector<Candidate> scan(Database& database, const ReplayFilter& filter, ExportPlace after) {
    std::vector<Candidate> games;
    const auto take = [&](const Row& row) {
        games.push_back({{row.integer(0), row.integer(1)},
                         column_as<GameId>(row, 2),
                         static_cast<Mode>(row.integer(3)),
                         !row.is_null(4)});
    };
    if (filter.player) {
        database.run(
            "SELECT g.ended_ms, g.number, g.id, g.mode, g.end_reason FROM seats s JOIN games g ON g.number = s.game "
            "WHERE s.player = $1 AND s.game > $2 ORDER BY s.game LIMIT $3",
            {blob(*filter.player), after.game, max_games_scanned_per_page}, take);
        return games;
    }
    if (after.ended_ms < filter.from_ms) after = {filter.from_ms, 0};
    database.run(
        "SELECT ended_ms, number, id, mode, end_reason FROM games WHERE end_reason IS NOT NULL "
        "AND (ended_ms, number) > ($1, $2) AND ended_ms < $3 ORDER BY ended_ms, number LIMIT $4",
        {after.ended_ms, after.game, filter.until_ms, max_games_scanned_per_page}, take);
    return games;
}

bool fits(const Candidate& game, const ReplayFilter& filter) {
    return game.finished && game.mode == filter.mode.value_or(game.mode) && game.place.ended_ms >= filter.from_ms &&
           game.place.ended_ms < filter.until_ms;
}

}  // namespace

ReplayPage export_replays(Store& store, const ReplayFilter& filter, ExportPlace after, int count) {
    const std::vector<Candidate> games = scan(store.database(), filter, after);
    ReplayPage page;
    std::size_t bytes = 0;
    for (const Candidate& game : games) {
        if (fits(game, filter)) {
            if (std::ssize(page.replays) == count || bytes >= max_page_bytes) return page;
            page.replays.push_back({game.id, game.mode, game.place.ended_ms, store.replay(game.place.game)});
            bytes += page.replays.back().file.size();
        }
        page.next = game.place;
    }
    if (games.size() < max_games_scanned_per_page) page.next.reset();
    return page;
}

}  // namespace match3::server

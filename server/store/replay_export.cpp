#include "server/store/replay_export.hpp"

#include <deque>

#include "server/db/together.hpp"
#include "server/store/games.hpp"

namespace match3::server {
namespace {

// They share a round trip, and a page that is full wastes fewer than this.
constexpr std::size_t replays_read_at_once = 32;

struct Candidate {
    ExportPlace place;
    GameId id{};
    Mode mode{};
    bool finished = false;
    std::int64_t created_ms = 0;
    bool voided = false;
};

/// The next games in the order of an index. Filtering them in SQL would leave the work of one query without a bound.
std::vector<Candidate> scan(Database& db, const ReplayFilter& filter, ExportPlace after) {
    const auto read = [](const Row& row) {
        return Candidate{{row.integer("ended_ms"), row.integer("number")},
                         row.as<GameId>("id"),
                         row.as<Mode>("mode"),
                         !row.is_null("end_reason"),
                         row.integer("created_ms"),
                         row.flag("voided")};
    };
    if (filter.player) {
        return db.all(
            "SELECT g.ended_ms, g.number, g.id, g.mode, g.end_reason, g.created_ms, g.voided FROM seats s JOIN games g "
            "ON g.number = s.game "
            "WHERE s.player = $1 AND s.game > $2 ORDER BY s.game LIMIT $3",
            {filter.player, after.game, max_games_scanned_per_page}, read);
    }
    if (after.ended_ms < filter.from_ms) after = {filter.from_ms, 0};
    return db.all(
        "SELECT ended_ms, number, id, mode, end_reason, created_ms, voided FROM games WHERE end_reason IS NOT NULL "
        "AND (ended_ms, number) > ($1, $2) AND ended_ms < $3 ORDER BY ended_ms, number LIMIT $4",
        {after.ended_ms, after.game, filter.until_ms, max_games_scanned_per_page}, read);
}

bool fits(const Candidate& game, const ReplayFilter& filter) {
    return game.finished && game.mode == filter.mode.value_or(game.mode) && game.place.ended_ms >= filter.from_ms &&
           game.place.ended_ms < filter.until_ms;
}

/// The first few of those that fit.
std::deque<std::string> read_ahead(Database& db, std::span<const Candidate> games, const ReplayFilter& filter) {
    std::vector<GameNumber> next;
    for (const Candidate& game : games) {
        if (next.size() < replays_read_at_once && fits(game, filter)) next.push_back(game.place.game);
    }
    auto files = together_for(db, next, [&](GameNumber game) { return games::replay(db, game); });
    return {std::move_iterator(files.begin()), std::move_iterator(files.end())};
}

}  // namespace

ReplayPage export_replays(Database& db, const ReplayFilter& filter, ExportPlace after, int count) {
    const std::vector<Candidate> games = scan(db, filter, after);
    ReplayPage page;
    std::size_t bytes = 0;
    std::deque<std::string> files;
    for (const Candidate& game : games) {
        if (fits(game, filter)) {
            if (std::ssize(page.replays) == count || bytes >= max_page_bytes) return page;
            if (files.empty()) files = read_ahead(db, {&game, games.data() + games.size()}, filter);
            page.replays.push_back({game.id, game.mode, game.place.ended_ms, std::move(files.front()), game.created_ms,
                                    game.voided, game.place.game});
            files.pop_front();
            bytes += page.replays.back().file.size();
        }
        page.next = game.place;
    }
    if (games.size() < max_games_scanned_per_page) page.next.reset();
    return page;
}

}  // namespace match3::server

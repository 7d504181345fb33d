#include "server/store/headings.hpp"

#include <algorithm>
#include <tuple>

#include "server/store/leaderboards.hpp"
#include "server/store/score_counts.hpp"

namespace match3::server::headings {
namespace {

// $1 is the player.
#define SELECT_HEADINGS \
    "SELECT " BOARD_COLUMNS ", e.score, e.earliness, e.game, e.listed, " ENTRIES_ON("b.number") " AS players, " \
    "CASE WHEN e.score IS NOT NULL THEN " ENTRIES_ABOVE("b.number", "e.score") " END AS above FROM "
// A planner takes a player to have few entries, and without the CASE would go through all of them for each leaderboard.
#define WITH_ENTRY " b LEFT JOIN entries e ON e.player = CASE WHEN b.number > 0 THEN $1 END AND e.board = b.number "

// Keeps each statement far within its deadline, however many levels there are.
constexpr int boards_per_query = 1'000;
constexpr PlayerId nobody{};

/// Reads headings, and notes where their query stopped.
struct Reader {
    Database& db;
    PlayerId player;
    std::vector<Heading> headings;
    std::string last_id;
    std::int64_t last_number = 0;

    /// Returns how many rows there were.
    int select(const char* sql, Database::Arguments arguments) {
        int rows = 0;
        db.run(sql, arguments, [&](const Row& row) {
            ++rows;
            last_id = row.bytes("id");
            last_number = row.integer("number");
            auto board = leaderboards::read(row);
            if (!board) return;
            Heading& heading = headings.emplace_back(Heading{std::move(*board), row.integer("players")});
            if (row.is_null("score")) return;
            heading.mine = {.place = {row.integer("score"), -row.integer("earliness"), player},
                            .game = row.as<GameId>("game"),
                            .rank = row.integer("above") + 1,
                            .listed = row.flag("listed")};
        });
        return rows;
    }
};

std::vector<Heading> latest_first(std::vector<Heading> headings) {
    std::sort(headings.begin(), headings.end(), [](const Heading& a, const Heading& b) {
        return std::tie(b.mine.value().place.achieved_ms, a.board.id) <
               std::tie(a.mine.value().place.achieved_ms, b.board.id);
    });
    return headings;
}

}  // namespace

std::optional<Heading> find(Database& db, std::string_view id, const std::optional<PlayerId>& player) {
    Reader reader{db, player.value_or(nobody)};
    reader.select(SELECT_HEADINGS "leaderboards" WITH_ENTRY "WHERE b.id = $2", {reader.player, id});
    return reader.headings.empty() ? std::nullopt : std::optional(std::move(reader.headings[0]));
}

std::vector<Heading> of_levels(Database& db, const PlayerId& player) {
    Reader reader{.db = db, .player = player, .last_id = "level."};
    for (int rows = boards_per_query; rows == boards_per_query;) {
        const std::string after = reader.last_id;
        rows = reader.select(SELECT_HEADINGS "leaderboards" WITH_ENTRY
                                             "WHERE b.id > $2 AND b.id < 'level/' ORDER BY b.id LIMIT $3",
                             {player, after, boards_per_query});
    }
    return std::move(reader.headings);
}

std::vector<Heading> of(Database& db, const PlayerId& player) {
    Reader reader{db, player};
    for (int rows = boards_per_query; rows == boards_per_query;) {
        rows = reader.select(SELECT_HEADINGS
                             "entries e JOIN leaderboards b ON b.number = e.board "
                             "WHERE e.player = $1 AND e.board > $2 ORDER BY e.board LIMIT $3",
                             {player, reader.last_number, boards_per_query});
    }
    return latest_first(std::move(reader.headings));
}

std::vector<Heading> latest_named(Database& db, const PlayerId& player, int count) {
    Reader reader{db, player};
    reader.select(SELECT_HEADINGS
                  "(SELECT n.* FROM entries mine JOIN leaderboards n ON n.number = mine.board "
                  "WHERE mine.player = $1 AND substr(n.id, 1, 6) = 'named.' "
                  "ORDER BY mine.earliness, n.id LIMIT $2)" WITH_ENTRY,
                  {player, count});
    return latest_first(std::move(reader.headings));
}

std::vector<Heading> list(Database& db, std::string_view prefix, std::int64_t before, int count) {
    Reader reader{db, nobody};
    reader.select(SELECT_HEADINGS "leaderboards" WITH_ENTRY
                                  "WHERE substr(b.id, 1, length($2)) = $2 AND b.number < $3 "
                                  "ORDER BY b.number DESC LIMIT $4",
                  {nobody, prefix, before, count});
    return std::move(reader.headings);
}

}  // namespace match3::server::headings

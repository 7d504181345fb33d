#include "server/store/entries.hpp"

#include <algorithm>

#include "server/db/together.hpp"
#include "server/store/daily.hpp"
#include "server/store/score_counts.hpp"

namespace match3::server::entries {
namespace {

#define SELECT_ENTRIES                                                              \
    "SELECT e.score, e.earliness, e.player, e.game, p.name, p.studio_id, e.listed " \
    "FROM entries e JOIN players p ON p.id = e.player WHERE e.board = $1 AND "

constexpr Place above_all{std::int64_t{max_score} + 1};

LeaderboardEntry read_entry(const Row& row) {
    return {.place = {row.integer("score"), -row.integer("earliness"), row.as<PlayerId>("player")},
            .game = row.as<GameId>("game"),
            .name = row.text("name"),
            .studio_id = row.text("studio_id"),
            .listed = row.flag("listed")};
}

struct StoredScore {
    std::int64_t score = 0;
    bool listed = false;
};

/// With whether a new entry would be listed.
std::pair<std::optional<StoredScore>, bool> stored_score(Database& db, const Leaderboard& board,
                                                         const Account& player) {
    const auto read = [](const Row& row) { return StoredScore{row.integer("score"), row.flag("listed")}; };
    std::optional<StoredScore> stored;
    bool listed = false;
    together(db, {[&] {
                      stored = db.one("SELECT score, listed FROM entries WHERE player = $1 AND board = $2",
                                      {player.id, board.number}, read);
                  },
                  [&] { listed = is_listed(db, board, player); }});
    return {stored, listed};
}

void put(Database& db, const Leaderboard& board, const PlayerId& player, const Share& entry, bool listed) {
    db.run(
        "INSERT INTO entries (player, board, score, earliness, game, listed) VALUES ($1, $2, $3, $4, $5, $6) "
        "ON CONFLICT (player, board) DO UPDATE SET score = $3, earliness = $4, game = $5",
        {player, board.number, entry.value, -entry.utc_ms, entry.game, listed});
}

enum class Side : std::uint8_t { before, after };

/// The nearest first, and without their ranks.
std::vector<LeaderboardEntry> beside(Database& db, const Leaderboard& board, const Place& place, Side side, int count) {
    const char* const below = SELECT_ENTRIES
        "e.listed = 1 AND (e.score, e.earliness, e.player) < ($2, $3, $4) "
        "ORDER BY e.score DESC, e.earliness DESC, e.player DESC LIMIT $5";
    const char* const above = SELECT_ENTRIES
        "e.listed = 1 AND (e.score, e.earliness, e.player) > ($2, $3, $4) "
        "ORDER BY e.score, e.earliness, e.player LIMIT $5";
    return db.all(side == Side::after ? below : above,
                  {board.number, place.score, -place.achieved_ms, place.player, count}, read_entry);
}

/// The entries are neighbors, best first.
LeaderboardPage page_of(Database& db, const Leaderboard& board, std::vector<LeaderboardEntry> entries) {
    if (entries.empty()) return {};
    // Only the first score's equals can reach back beyond the page, so two sums rank all of it.
    const auto rest = std::find_if(entries.begin(), entries.end(), [&](const LeaderboardEntry& entry) {
        return entry.place.score != entries.front().place.score;
    });
    const auto rank = [&](auto entry) {
        if (entry != entries.end()) entry->rank = score_counts::above(db, board.number, entry->place.score) + 1;
    };
    LeaderboardPage page;
    together(db, {[&] { rank(entries.begin()); }, [&] { rank(rest); },
                  [&] { page.more_before = !beside(db, board, entries.front().place, Side::before, 1).empty(); },
                  [&] { page.more_after = !beside(db, board, entries.back().place, Side::after, 1).empty(); }});
    for (auto entry = entries.begin() + 1; entry != entries.end(); ++entry) {
        entry->rank = entry->place.score == entry[-1].place.score ? entry[-1].rank : rest->rank + (entry - rest);
    }
    page.entries = std::move(entries);
    return page;
}

/// The leaderboard of the last entry in a slice, unless the slice holds all that the player has left.
std::optional<std::int64_t> end_of_slice(Database& db, const PlayerId& player, std::int64_t after) {
    return db.one("SELECT board FROM entries WHERE player = $1 AND board > $2 ORDER BY board LIMIT 1 OFFSET $3",
                  {player, after, entries_per_slice - 1}, [](const Row& row) { return row.integer("board"); });
}

}  // namespace

LeaderboardPage after(Database& db, const Leaderboard& board, const std::optional<Place>& place, int count) {
    return page_of(db, board, beside(db, board, place.value_or(above_all), Side::after, count));
}

LeaderboardPage before(Database& db, const Leaderboard& board, const Place& place, int count) {
    auto entries = beside(db, board, place, Side::before, count);
    std::reverse(entries.begin(), entries.end());
    return page_of(db, board, std::move(entries));
}

LeaderboardPage around(Database& db, const Leaderboard& board, const LeaderboardEntry& entry, int count) {
    const int others = entry.listed ? count - 1 : count;
    std::vector<LeaderboardEntry> entries;
    std::vector<LeaderboardEntry> below;
    together(db, {[&] { entries = beside(db, board, entry.place, Side::before, others); },
                  [&] { below = beside(db, board, entry.place, Side::after, others); }});
    // Near one end, the other side fills the page.
    entries.resize(
        std::min(std::ssize(entries), std::max<std::ptrdiff_t>(others - count / 2, others - std::ssize(below))));
    below.resize(std::min(std::ssize(below), others - std::ssize(entries)));
    std::reverse(entries.begin(), entries.end());
    if (entry.listed) entries.push_back(entry);
    entries.insert(entries.end(), below.begin(), below.end());
    return page_of(db, board, std::move(entries));
}

bool is_listed(Database& db, const Leaderboard& board, const Account& player) {
    // Or somebody could try the day's level with many new guests, and take only the best one through its trial.
    return player.listed() &&
           (board.kind != LeaderboardKind::daily || !daily::tried_on_trial(db, player.id, board.starts_ms));
}

void submit(Database& db, const Leaderboard& board, const Account& player, const Share& share) {
    const auto [old, would_be_listed] = stored_score(db, board, player);
    const auto old_score = old ? std::optional(old->score) : std::nullopt;
    const std::int64_t score =
        board.tally == Tally::rating ? share.value : tallied(board.tally, old_score, share.value);
    if (score == old_score) return;
    const bool listed = old ? old->listed : would_be_listed;
    put(db, board, player.id, {score, share.utc_ms, share.game}, listed);
    if (listed) score_counts::move(db, board.number, old_score, score);
}

void replace(Database& db, const Leaderboard& board, const Account& player, const std::optional<Share>& entry) {
    const auto [old, listed] = stored_score(db, board, player);
    db.run("DELETE FROM entries WHERE player = $1 AND board = $2", {player.id, board.number});
    if (entry) put(db, board, player.id, *entry, listed);
    score_counts::move(db, board.number, old && old->listed ? std::optional(old->score) : std::nullopt,
                       entry && listed ? std::optional(entry->value) : std::nullopt);
}

std::optional<std::int64_t> relist_some(Database& db, const Account& player, std::int64_t after) {
#define TO_RELIST                                                                                              \
    "WHERE player = $1 AND board > $2 AND board <= $3 AND listed <> $4 AND ($4 = 0 OR NOT EXISTS ("            \
    "SELECT 1 FROM daily_tries t WHERE t.player = $1 AND t.on_trial = 1 AND t.day = (SELECT b.starts_ms / $5 " \
    "FROM leaderboards b WHERE b.number = entries.board AND substr(b.id, 1, 6) = 'daily.')))"
    const auto last = end_of_slice(db, player.id, after);
    for (const char* sql : {"INSERT INTO score_changes (board, old_score, new_score) SELECT board, "
                            "CASE WHEN $4 = 0 THEN score END, CASE WHEN $4 = 1 THEN score END FROM entries " TO_RELIST,
                            "UPDATE entries SET listed = $4 " TO_RELIST}) {
        db.run(sql, {player.id, after, last.value_or(INT64_MAX), player.listed(), day_ms});
    }
    return last;
}

bool erase_some(Database& db, const PlayerId& player) {
    const auto last = end_of_slice(db, player, 0);
    for (const char* sql : {"INSERT INTO score_changes (board, old_score) SELECT board, score FROM entries "
                            "WHERE player = $1 AND board <= $2 AND listed = 1",
                            "DELETE FROM entries WHERE player = $1 AND board <= $2",
                            // Only a leaderboard that the player has an entry on has such a row.
                            "DELETE FROM past_results WHERE player = $1 AND board <= $2"}) {
        db.run(sql, {player, last.value_or(INT64_MAX)});
    }
    return last.has_value();
}

}  // namespace match3::server::entries

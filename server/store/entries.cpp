#include "server/store/entries.hpp"

#include <algorithm>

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

StoredScore read_score(const Row& row) {
    return {row.integer("score"), row.flag("listed")};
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
    ScoreCounts counts(db, board.number);
    const std::int64_t first_score = entries.front().place.score;
    const auto rest = std::find_if(entries.begin(), entries.end(),
                                   [&](const LeaderboardEntry& entry) { return entry.place.score != first_score; });
    entries.front().rank = counts.above(first_score) + 1;
    if (rest != entries.end()) rest->rank = counts.above(rest->place.score) + 1;
    for (auto entry = entries.begin() + 1; entry != entries.end(); ++entry) {
        entry->rank = entry->place.score == entry[-1].place.score ? entry[-1].rank : rest->rank + (entry - rest);
    }
    const bool more_before = !beside(db, board, entries.front().place, Side::before, 1).empty();
    const bool more_after = !beside(db, board, entries.back().place, Side::after, 1).empty();
    return {std::move(entries), more_before, more_after};
}

}  // namespace

std::int64_t count(Database& db, const Leaderboard& board) {
    return ScoreCounts(db, board.number).total();
}

std::optional<LeaderboardEntry> find(Database& db, const Leaderboard& board, const PlayerId& player) {
    auto entry = db.one(SELECT_ENTRIES "e.player = $2", {board.number, player}, read_entry);
    if (entry) entry->rank = ScoreCounts(db, board.number).above(entry->place.score) + 1;
    return entry;
}

LeaderboardPage after(Database& db, const Leaderboard& board, const std::optional<Place>& place, int count) {
    return page_of(db, board, beside(db, board, place.value_or(above_all), Side::after, count));
}

LeaderboardPage before(Database& db, const Leaderboard& board, const Place& place, int count) {
    auto entries = beside(db, board, place, Side::before, count);
    std::reverse(entries.begin(), entries.end());
    return page_of(db, board, std::move(entries));
}

LeaderboardPage around(Database& db, const Leaderboard& board, const LeaderboardEntry& entry, int count) {
    const auto take = [&, others = entry.listed ? count - 1 : count](Side side, std::size_t taken) {
        return beside(db, board, entry.place, side, others - static_cast<int>(taken));
    };
    // Near one end, the other side fills the page.
    auto entries = take(Side::before, count / 2);
    const auto below = take(Side::after, entries.size());
    if (std::ssize(below) < count / 2) entries = take(Side::before, below.size());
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
    const auto old = db.one("SELECT score, listed FROM entries WHERE player = $1 AND board = $2",
                            {player.id, board.number}, read_score);
    const auto old_score = old ? std::optional(old->score) : std::nullopt;
    const std::int64_t score =
        board.tally == Tally::rating ? share.value : tallied(board.tally, old_score, share.value);
    if (score == old_score) return;
    const bool listed = old ? old->listed : is_listed(db, board, player);
    put(db, board, player.id, {score, share.utc_ms, share.game}, listed);
    if (listed) ScoreCounts(db, board.number).move(old_score, score);
}

void replace(Database& db, const Leaderboard& board, const Account& player, const std::optional<Share>& entry) {
    const auto old = db.one("DELETE FROM entries WHERE player = $1 AND board = $2 RETURNING score, listed",
                            {player.id, board.number}, read_score);
    const bool listed = entry && is_listed(db, board, player);
    if (entry) put(db, board, player.id, *entry, listed);
    ScoreCounts(db, board.number)
        .move(old && old->listed ? std::optional(old->score) : std::nullopt,
              listed ? std::optional(entry->value) : std::nullopt);
}

void set_listed(Database& db, const PlayerId& player, bool listed) {
    const auto changed = db.all(
        "UPDATE entries SET listed = $2 WHERE player = $1 AND listed <> $2 AND ($2 = 0 OR NOT EXISTS ("
        "SELECT 1 FROM leaderboards b JOIN daily_tries t ON t.player = $1 AND t.day = b.starts_ms / $3 "
        "WHERE b.number = entries.board AND b.id LIKE 'daily.%' AND t.on_trial = 1)) RETURNING board, score",
        {player, listed, day_ms}, [](const Row& row) { return std::pair(row.integer("board"), row.integer("score")); });
    for (const auto& [board, score] : changed) {
        ScoreCounts counts(db, board);
        listed ? counts.move(std::nullopt, score) : counts.move(score, std::nullopt);
    }
}

void erase(Database& db, const PlayerId& player) {
    set_listed(db, player, false);
    db.run("DELETE FROM entries WHERE player = $1", {player});
    db.run("DELETE FROM past_results WHERE player = $1", {player});
}

std::vector<Share> shares_of_games(Database& db, const Leaderboard& board, const PlayerId& player) {
    // LIKE would take an id's "_" for any character.
    return db.all(
        "SELECT s.verdict, s.score, s.rating_change, g.ended_ms, g.id FROM seats s JOIN games g ON g.number = s.game "
        "WHERE s.player = $1 AND replace(' ' || s.leaderboards || ' ', $2, '') <> ' ' || s.leaderboards || ' ' "
        "AND g.voided = 0 ORDER BY s.game",
        {player, " " + board.id + " "}, [&](const Row& row) {
            return Share{
                share_of(board.tally, row.as<Verdict>("verdict"), row.integer("score"), row.integer("rating_change")),
                row.integer("ended_ms"), row.as<GameId>("id")};
        });
}

std::vector<Share> past_share(Database& db, const Leaderboard& board, const PlayerId& player) {
    return db.all("SELECT value, time_ms, game FROM past_results WHERE player = $1 AND board = $2",
                  {player, board.number}, [](const Row& row) {
                      return Share{row.integer("value"), row.integer("time_ms"), row.as<GameId>("game")};
                  });
}

void set_past_share(Database& db, const Leaderboard& board, const PlayerId& player, const Share& share) {
    db.run(
        "INSERT INTO past_results (player, board, value, time_ms, game) VALUES ($1, $2, $3, $4, $5) "
        "ON CONFLICT (player, board) DO UPDATE SET value = $3, time_ms = $4, game = $5",
        {player, board.number, share.value, share.utc_ms, share.game});
}

}  // namespace match3::server::entries

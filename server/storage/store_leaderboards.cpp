#include <algorithm>

#include "server/storage/score_counts.hpp"
#include "server/storage/store.hpp"

namespace match3::server {
namespace {

#define SELECT_BOARDS \
    "SELECT b.id, b.number, b.tally, b.starts_ms, b.ends_ms, b.title, b.grace_ms, b.final FROM leaderboards b "
#define SELECT_ENTRIES                                                              \
    "SELECT e.score, e.earliness, e.player, e.game, p.name, p.studio_id, e.listed " \
    "FROM entries e JOIN players p ON p.id = e.player WHERE e.board = $1 AND "

constexpr Place above_all{std::int64_t{max_score} + 1};

Database::Visitor into(std::vector<Leaderboard>& boards) {
    return [&](const Row& row) {
        // A later release may have added a kind.
        auto board = parse_leaderboard(row.bytes(0));
        if (!board) return;
        board->number = row.integer(1);
        board->tally = static_cast<Tally>(row.integer(2));
        board->starts_ms = row.integer(3);
        board->ends_ms = row.integer(4);
        board->title = row.bytes(5);
        board->grace_ms = row.integer(6);
        board->final = row.integer(7) != 0;
        boards.push_back(std::move(*board));
    };
}

std::optional<Leaderboard> only(std::vector<Leaderboard>& boards) {
    return boards.empty() ? std::nullopt : std::optional(std::move(boards[0]));
}

LeaderboardEntry read_entry(const Row& row) {
    return {{row.integer(0), -row.integer(1), column_as<PlayerId>(row, 2)},
            column_as<GameId>(row, 3),
            std::string(row.bytes(4)),
            std::string(row.bytes(5)),
            0,
            row.integer(6) != 0};
}

enum class Side : std::uint8_t { before, after };

/// The nearest first, and without their ranks.
std::vector<LeaderboardEntry> beside(Database& database, const Leaderboard& board, const Place& place, Side side,
                                     int count) {
    std::vector<LeaderboardEntry> entries;
    database.run(side == Side::after ? SELECT_ENTRIES
                     "e.listed = 1 AND (e.score, e.earliness, e.player) < ($2, $3, $4) "
                     "ORDER BY e.score DESC, e.earliness DESC, e.player DESC LIMIT $5"
                                     : SELECT_ENTRIES
                     "e.listed = 1 AND (e.score, e.earliness, e.player) > ($2, $3, $4) "
                     "ORDER BY e.score, e.earliness, e.player LIMIT $5",
                 {board.number, place.score, -place.achieved_ms, blob(place.player), count},
                 [&](const Row& row) { entries.push_back(read_entry(row)); });
    return entries;
}

/// The entries are neighbors, best first.
LeaderboardPage page_of(Database& database, const Leaderboard& board, std::vector<LeaderboardEntry> entries) {
    if (entries.empty()) return {};
    // Only the first score's equals can reach back beyond the page, so two sums rank all of it.
    ScoreCounts counts(database, board.number);
    const std::int64_t first_score = entries.front().place.score;
    const auto rest = std::find_if(entries.begin(), entries.end(),
                                   [&](const LeaderboardEntry& entry) { return entry.place.score != first_score; });
    entries.front().rank = counts.above(first_score) + 1;
    if (rest != entries.end()) rest->rank = counts.above(rest->place.score) + 1;
    for (auto entry = entries.begin() + 1; entry != entries.end(); ++entry) {
        entry->rank = entry->place.score == entry[-1].place.score ? entry[-1].rank : rest->rank + (entry - rest);
    }
    const bool more_before = !beside(database, board, entries.front().place, Side::before, 1).empty();
    const bool more_after = !beside(database, board, entries.back().place, Side::after, 1).empty();
    return {std::move(entries), more_before, more_after};
}

}  // namespace

std::optional<Leaderboard> Store::find_leaderboard(std::string_view id) {
    std::vector<Leaderboard> boards;
    database_.run(SELECT_BOARDS "WHERE b.id = $1 /*lock FOR KEY SHARE*/", {id}, into(boards));
    return only(boards);
}

std::optional<Leaderboard> Store::find_leaderboard(std::int64_t number) {
    std::vector<Leaderboard> boards;
    database_.run(SELECT_BOARDS "WHERE b.number = $1", {number}, into(boards));
    return only(boards);
}

int Store::finalize_leaderboards(std::int64_t utc_ms, int count) {
    // One that another node is still adding a result to is left for the next time.
    std::vector<std::int64_t> closed;
    database_.run(
        "SELECT number FROM leaderboards WHERE ends_ms IS NOT NULL AND final = 0 AND ends_ms + grace_ms <= $1 "
        "ORDER BY ends_ms + grace_ms LIMIT $2 /*lock FOR UPDATE SKIP LOCKED*/",
        {utc_ms, count}, [&](const Row& row) { closed.push_back(row.integer(0)); });
    for (const std::int64_t number : closed) {
        database_.run("UPDATE leaderboards SET final = 1 WHERE number = $1", {number});
        add_event({.kind = EventKind::leaderboard_final, .utc_ms = utc_ms, .value = number});
    }
    return static_cast<int>(closed.size());
}

bool Store::lists(const Leaderboard& board, const Account& player) {
    bool listed = player.listed();
    if (!listed || board.kind != LeaderboardKind::daily) return listed;
    // Or somebody could try with many new guests, and take only the best one through its trial.
    database_.run("SELECT 1 FROM daily_tries WHERE player = $1 AND day = $2 AND on_trial = 1",
                  {blob(player.id), board.starts_ms / day_ms}, [&](const Row&) { listed = false; });
    return listed;
}

std::vector<Leaderboard> Store::leaderboards_of(const PlayerId& player) {
    std::vector<Leaderboard> boards;
    database_.run(SELECT_BOARDS "JOIN entries e ON e.board = b.number WHERE e.player = $1 ORDER BY e.earliness, b.id",
                  {blob(player)}, into(boards));
    return boards;
}

std::vector<Leaderboard> Store::stored_leaderboards(std::string_view prefix, std::int64_t before, int count) {
    std::vector<Leaderboard> boards;
    database_.run(SELECT_BOARDS
                  "WHERE substr(b.id, 1, length($1)) = $1 AND b.number < $2 ORDER BY b.number DESC LIMIT $3",
                  {prefix, before, count}, into(boards));
    return boards;
}

std::int64_t Store::put_leaderboard(const Leaderboard& board) {
    std::int64_t number = 0;
    database_.run(
        "INSERT INTO leaderboards (id, tally, starts_ms, ends_ms, title, grace_ms) VALUES ($1, $2, $3, $4, $5, $6) "
        "ON CONFLICT (id) DO UPDATE SET tally = $2, starts_ms = $3, ends_ms = $4, title = $5, grace_ms = $6 "
        "RETURNING number",
        {board.id, static_cast<std::int64_t>(board.tally), or_null(board.starts_ms), or_null(board.ends_ms),
         or_null(board.title), board.grace_ms},
        [&](const Row& row) { number = row.integer(0); });
    return number;
}

void Store::add_leaderboard(std::string_view id) {
    database_.run("INSERT INTO leaderboards (id, tally, grace_ms) VALUES ($1, $2, 0) ON CONFLICT DO NOTHING",
                  {id, static_cast<std::int64_t>(Tally::best_score)});
}

bool Store::has_games(const Leaderboard& board) {
    bool found = false;
    database_.run("SELECT 1 FROM leaderboards WHERE number = $1 AND has_games = 1", {board.number},
                  [&](const Row&) { found = true; });
    return found;
}

void Store::submit(const Leaderboard& board, const Account& player, std::int64_t value, const GameId& game,
                   std::int64_t utc_ms) {
    std::optional<std::int64_t> old;
    bool listed = false;
    database_.run("SELECT score, listed FROM entries WHERE player = $1 AND board = $2", {blob(player.id), board.number},
                  [&](const Row& row) {
                      old = row.integer(0);
                      listed = row.integer(1) != 0;
                  });
    if (!old) listed = lists(board, player);
    std::int64_t score = value;
    if (board.tally == Tally::best_score) score = std::max(old.value_or(0), value);
    if (board.tally == Tally::total_score || board.tally == Tally::wins) score += old.value_or(0);
    score = std::clamp<std::int64_t>(score, 0, max_score);
    if (score == old) return;
    database_.run(
        "INSERT INTO entries (player, board, score, earliness, game, listed) VALUES ($1, $2, $3, $4, $5, $6) "
        "ON CONFLICT (player, board) DO UPDATE SET score = $3, earliness = $4, game = $5",
        {blob(player.id), board.number, score, -utc_ms, blob(game), std::int64_t{listed}});
    if (listed) ScoreCounts(database_, board.number).move(old, score);
}

void Store::set_listed(const PlayerId& player, bool listed) {
    std::vector<std::pair<std::int64_t, std::int64_t>> changed;
    database_.run(
        "UPDATE entries SET listed = $2 WHERE player = $1 AND listed <> $2 AND ($2 = 0 OR NOT EXISTS ("
        "SELECT 1 FROM leaderboards b JOIN daily_tries t ON t.player = $1 AND t.day = b.starts_ms / $3 "
        "WHERE b.number = entries.board AND b.id LIKE 'daily.%' AND t.on_trial = 1)) RETURNING board, score",
        {blob(player), std::int64_t{listed}, day_ms},
        [&](const Row& row) { changed.emplace_back(row.integer(0), row.integer(1)); });
    for (const auto& [board, score] : changed) {
        ScoreCounts counts(database_, board);
        listed ? counts.move(std::nullopt, score) : counts.move(score, std::nullopt);
    }
}

std::int64_t Store::count_entries(const Leaderboard& board) {
    return ScoreCounts(database_, board.number).total();
}

std::optional<LeaderboardEntry> Store::find_entry(const Leaderboard& board, const PlayerId& player) {
    std::optional<LeaderboardEntry> entry;
    database_.run(SELECT_ENTRIES "e.player = $2", {board.number, blob(player)},
                  [&](const Row& row) { entry = read_entry(row); });
    if (entry) entry->rank = ScoreCounts(database_, board.number).above(entry->place.score) + 1;
    return entry;
}

LeaderboardPage Store::entries_after(const Leaderboard& board, const std::optional<Place>& place, int count) {
    return page_of(database_, board, beside(database_, board, place.value_or(above_all), Side::after, count));
}

LeaderboardPage Store::entries_before(const Leaderboard& board, const Place& place, int count) {
    auto entries = beside(database_, board, place, Side::before, count);
    std::reverse(entries.begin(), entries.end());
    return page_of(database_, board, std::move(entries));
}

LeaderboardPage Store::entries_around(const Leaderboard& board, const LeaderboardEntry& entry, int count) {
    const auto take = [&, others = entry.listed ? count - 1 : count](Side side, std::size_t taken) {
        return beside(database_, board, entry.place, side, others - static_cast<int>(taken));
    };
    // Near one end, the other side fills the page.
    auto entries = take(Side::before, count / 2);
    const auto after = take(Side::after, entries.size());
    if (std::ssize(after) < count / 2) entries = take(Side::before, after.size());
    std::reverse(entries.begin(), entries.end());
    if (entry.listed) entries.push_back(entry);
    entries.insert(entries.end(), after.begin(), after.end());
    return page_of(database_, board, std::move(entries));
}

}  // namespace match3::server

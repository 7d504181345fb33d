// Taking a finished game's result back, and giving it again. An entry is tallied afresh from the player's games that
// count, so the order of voids, undoings and later games makes no difference to it.

#include <algorithm>

#include "server/storage/score_counts.hpp"
#include "server/storage/store.hpp"

namespace match3::server {
namespace {

/// What one game gives a player on one leaderboard, or several games together. For a rating it is the change.
struct Share {
    std::int64_t value = 0;
    std::int64_t utc_ms = 0;
    GameId game{};
};

std::int64_t value_for(Tally tally, Verdict verdict, std::int64_t score, std::int64_t rating_change) {
    if (tally == Tally::wins) return verdict == Verdict::won ? 1 : 0;
    return tally == Tally::rating ? rating_change : score;
}

/// As `Store::submit` would tally them one by one: the time and the game are those that last changed the score.
std::optional<Share> tallied(Tally tally, std::vector<Share> shares) {
    std::stable_sort(shares.begin(), shares.end(), [](const Share& a, const Share& b) { return a.utc_ms < b.utc_ms; });
    std::optional<Share> entry;
    for (Share share : shares) {
        if (entry) {
            share.value = tally == Tally::best_score ? std::max(entry->value, share.value) : entry->value + share.value;
        }
        share.value = std::min<std::int64_t>(share.value, max_score);
        if (!entry || share.value != entry->value) entry = share;
    }
    return entry;
}

/// One share for all of the games that retention has deleted, if there were any.
std::vector<Share> past_shares(Database& database, const PlayerId& player, const Leaderboard& board) {
    std::vector<Share> shares;
    database.run("SELECT value, time_ms, game FROM past_results WHERE player = $1 AND board = $2",
                 {blob(player), board.number}, [&](const Row& row) {
                     shares.push_back({row.integer(0), row.integer(1), column_as<GameId>(row, 2)});
                 });
    return shares;
}

std::vector<Share> all_shares(Database& database, const PlayerId& player, const Leaderboard& board) {
    std::vector<Share> shares = past_shares(database, player, board);
    // LIKE would take an id's "_" for any character.
    database.run(
        "SELECT s.verdict, s.score, s.rating_change, g.ended_ms, g.id FROM seats s JOIN games g ON g.number = s.game "
        "WHERE s.player = $1 AND replace(' ' || s.leaderboards || ' ', $2, '') <> ' ' || s.leaderboards || ' ' "
        "AND g.voided = 0 ORDER BY s.game",
        {blob(player), " " + board.id + " "}, [&](const Row& row) {
            shares.push_back(
                {value_for(board.tally, static_cast<Verdict>(row.integer(0)), row.integer(1), row.integer(2)),
                 row.integer(3), column_as<GameId>(row, 4)});
        });
    return shares;
}

void replace_entry(Store& store, const Account& player, const Leaderboard& board, const std::optional<Share>& entry) {
    Database& database = store.database();
    std::optional<std::int64_t> was_counted;
    database.run("DELETE FROM entries WHERE player = $1 AND board = $2 RETURNING score, listed",
                 {blob(player.id), board.number}, [&](const Row& row) {
                     if (row.integer(1) != 0) was_counted = row.integer(0);
                 });
    std::optional<std::int64_t> counted;
    if (entry) {
        if (store.lists(board, player)) counted = entry->value;
        database.run(
            "INSERT INTO entries (player, board, score, earliness, game, listed) VALUES ($1, $2, $3, $4, $5, $6)",
            {blob(player.id), board.number, entry->value, -entry->utc_ms, blob(entry->game), counted ? 1 : 0});
    }
    ScoreCounts(database, board.number).move(was_counted, counted);
}

}  // namespace

void Store::set_voided(GameNumber number, bool voided) {
    const auto mark = [&](bool on) {
        database_.run("UPDATE games SET voided = $2 WHERE number = $1", {number, std::int64_t{on}});
    };
    // Only while a game counts does its listing say for what.
    mark(false);
    lock_players(number);
    const auto game = find_game(number);
    mark(voided);
    if (!game || !game->end_reason) return;

    const std::int64_t sign = voided ? -1 : 1;
    for (const SeatListing& seat : game->seats) {
        const auto account = find_player(seat.player);
        if (!account || account->deleted) continue;
        if (game->rated) {
            database_.run("UPDATE ratings SET rating = rating + $3, games = games + $4 WHERE player = $1 AND mode = $2",
                          {blob(seat.player), static_cast<std::int64_t>(game->mode),
                           sign * millionths(seat.rating_change), sign});
        }
        for (const std::string& id : seat.leaderboards) {
            const auto board = find_leaderboard(id);
            if (!board) continue;
            auto entry = tallied(board->tally, all_shares(database_, seat.player, *board));
            if (entry && board->tally == Tally::rating) {
                entry->value = rating(seat.player, game->mode, game->ended_ms).points;
            }
            replace_entry(*this, *account, *board, entry);
        }
    }
}

void Store::keep_past_results(const GameListing& game) {
    for (const SeatListing& seat : game.seats) {
        if (seat.deleted) continue;
        for (const std::string& id : seat.leaderboards) {
            const auto board = find_leaderboard(id);
            if (!board) continue;
            std::vector<Share> shares = past_shares(database_, seat.player, *board);
            shares.push_back({value_for(board->tally, seat.result.verdict, seat.result.score, seat.rating_change),
                              game.ended_ms, game.id});
            const Share past = tallied(board->tally, shares).value_or(Share{});
            database_.run(
                "INSERT INTO past_results (player, board, value, time_ms, game) VALUES ($1, $2, $3, $4, $5) "
                "ON CONFLICT (player, board) DO UPDATE SET value = $3, time_ms = $4, game = $5",
                {blob(seat.player), board->number, past.value, past.utc_ms, blob(past.game)});
        }
    }
}

}  // namespace match3::server

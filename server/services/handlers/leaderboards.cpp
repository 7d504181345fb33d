// A result counts for its mode's leaderboards, its rating's, and the one that a backend named.

#include "server/store/leaderboards.hpp"
#include "server/domain/results.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/services/level_leaderboards.hpp"
#include "server/store/daily.hpp"
#include "server/store/entries.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/seats.hpp"

namespace match3::server {
namespace {

/// Returns false if it has closed.
bool enter(Database& db, Leaderboard board, const Account& account, const EndedGame& game, Seat seat) {
    if (board.closed_at(game.utc_ms)) return false;
    const auto known = leaderboards::find(db, board.id);
    // Another node's clock may be ahead of this one's.
    if (known && known->final) return false;
    board.number = known ? known->number : leaderboards::put(db, board);
    const SeatResult& result = game.listing.seats[seat].result;
    const std::int64_t value = board.tally == Tally::rating ? game.new_ratings.at(seat).points
                                                            : share_of(board.tally, result.verdict, result.score, 0);
    entries::submit(db, board, account, {value, game.utc_ms, game.listing.id});
    return true;
}

void apply(Database& db, EndedGame& game) {
    const GameListing& listing = game.listing;
    const auto named = listing.leaderboard.empty() ? std::nullopt : leaderboards::find(db, listing.leaderboard);
    for (Seat seat = 0; seat < std::ssize(listing.seats); ++seat) {
        const SeatListing& player = listing.seats[seat];
        std::vector<Leaderboard> boards;
        if (player.ranked)
            boards = leaderboards_for(game.opening, player.result, listing.created_ms, game.record, game.level_bytes);
        for (Leaderboard& board : boards) board = leaderboard_to_enter(db, board);
        if (listing.rated) boards.push_back(rating_leaderboard(listing.mode));
        if (named) boards.push_back(*named);
        const auto account = boards.empty() ? std::nullopt : players::find(db, player.player);
        if (!account || account->deleted || account->bot) continue;
        std::vector<std::string> counted;
        for (const Leaderboard& board : boards) {
            if (enter(db, board, *account, game, seat)) counted.push_back(board.id);
        }
        seats::set_leaderboards(db, listing.number, seat, counted);
    }
}

template <class Visit>
void for_each_entry(Database& db, const GameListing& game, Visit visit) {
    for (const SeatListing& seat : game.seats) {
        if (seat.deleted) continue;
        for (const std::string& id : seat.leaderboards) {
            if (const auto board = leaderboards::find(db, id)) visit(seat, *board);
        }
    }
}

// An entry is tallied afresh from the games that count, so the order of voids, undoings and later games makes no
// difference.
void revert(Database& db, const GameListing& game, bool /*voided*/) {
    for_each_entry(db, game, [&](const SeatListing& seat, const Leaderboard& board) {
        std::vector<Share> shares = entries::past_share(db, board, seat.player);
        for (const Share& share : entries::shares_of_games(db, board, seat.player)) shares.push_back(share);
        auto entry = tallied(board.tally, std::move(shares));
        if (entry && board.tally == Tally::rating)
            entry->value = rating_of(ratings::of(db, seat.player, game.mode, game.ended_ms).skill).points;
        entries::replace(db, board, players::find(db, seat.player).value(), entry);
    });
}

// So that an entry can still fall back to the game when a later one is voided.
void outlive(Database& db, const GameListing& game) {
    for_each_entry(db, game, [&](const SeatListing& seat, const Leaderboard& board) {
        std::vector<Share> shares = entries::past_share(db, board, seat.player);
        shares.push_back({share_of(board.tally, seat.result.verdict, seat.result.score, seat.rating_change),
                          game.ended_ms, game.id});
        entries::set_past_share(db, board, seat.player, tallied(board.tally, std::move(shares)).value_or(Share{}));
    });
}

}  // namespace

constexpr Handler leaderboard_handler{
    .tables = "entries past_results daily_tries",
    .apply = apply,
    .revert = revert,
    .outlive = outlive,
    .erase_player =
        [](Database& db, const Account& account) {
            entries::erase(db, account.id);
            daily::erase_tries(db, account.id);
        },
    .export_player = [](Database& db, PlayerData& data) { data.leaderboards = leaderboards::of(db, data.account.id); },
};

}  // namespace match3::server

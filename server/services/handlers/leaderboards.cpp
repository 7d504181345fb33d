// A result counts for its mode's leaderboards, its rating's, and the one that a backend named.

#include "server/store/leaderboards.hpp"
#include "server/db/together.hpp"
#include "server/domain/results.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/services/level_leaderboards.hpp"
#include "server/store/backlogs.hpp"
#include "server/store/daily.hpp"
#include "server/store/entries.hpp"
#include "server/store/seats.hpp"
#include "server/store/shares.hpp"

namespace match3::server {
namespace {

/// Returns false if it has closed.
bool enter(Database& db, Leaderboard board, const EndedGame& game, Seat seat) {
    if (auto known = leaderboards::find(db, board.id)) board = std::move(*known);
    // Another node's clock may be ahead of this one's.
    if (board.final || board.closed_at(game.utc_ms)) return false;
    if (board.number == 0) board.number = leaderboards::put(db, board);
    const SeatResult& result = game.listing.seats[seat].result;
    const std::int64_t value = board.tally == Tally::rating ? game.new_ratings.at(seat).points
                                                            : share_of(board.tally, result.verdict, result.score, 0);
    // Taking it back may need many commits, and nobody is to see it meanwhile.
    if (!game.listing.voided) entries::submit(db, board, game.accounts[seat], {value, game.utc_ms, game.listing.id});
    return true;
}

void count_seat(Database& db, const EndedGame& game, Seat seat) {
    const GameListing& listing = game.listing;
    const SeatListing& player = listing.seats[seat];
    std::vector<Leaderboard> boards;
    if (player.ranked)
        boards = leaderboards_for(game.opening, player.result, listing.created_ms, game.record, game.level_bytes);
    for (Leaderboard& board : boards) board = leaderboard_to_enter(db, board);
    if (listing.rated) boards.push_back(rating_leaderboard(listing.mode));
    if (auto named = parse_leaderboard(listing.leaderboard)) boards.push_back(std::move(*named));
    if (boards.empty() || player.deleted || player.bot) return;
    const auto entered =
        together_for(db, boards, [&](const Leaderboard& board) { return enter(db, board, game, seat); });
    std::vector<std::string> counted;
    for (std::size_t i = 0; i < boards.size(); ++i) {
        if (entered[i]) counted.push_back(boards[i].id);
    }
    seats::set_leaderboards(db, listing.number, seat, counted);
    backlogs::note_result(db, player.player, listing.number);
}

void enter_scores(Database& db, EndedGame& game) {
    db.interleave(game.listing.seats.size(), [&](std::size_t seat) { count_seat(db, game, static_cast<Seat>(seat)); });
}

// An entry is tallied afresh from the games that count, so the order of voids, undoings and later games makes no
// difference.
void tally_again(Database& db, const GameListing& game, bool /*voided*/) {
    for (const SeatListing& seat : game.seats) {
        if (seat.deleted || seat.leaderboards.empty()) continue;
        for (const std::string& id : seat.leaderboards) shares::add_retally(db, seat.player, id);
        backlogs::add(db, seat.player, {.retally_after = 0});
    }
}

/// The games of one player on one leaderboard.
using Part = std::pair<std::pair<PlayerId, std::string>, std::vector<const GameListing*>>;

void add_to_past(Database& db, const Part& part) {
    const auto& [player, id] = part.first;
    const auto board = leaderboards::find(db, id);
    if (!board) return;
    std::vector<Share> all;
    if (const auto past = shares::past(db, *board, player)) all.push_back(*past);
    for (const GameListing* game : part.second) {
        const SeatListing& seat = *game->seat_of(player);
        all.push_back({share_of(board->tally, seat.result.verdict, seat.result.score, seat.rating_change),
                       game->ended_ms, game->id});
    }
    shares::set_past(db, *board, player, tallied(board->tally, std::move(all)).value_or(Share{}));
}

// So that an entry can still fall back to the games when a later one is voided.
void outlive(Database& db, std::span<const GameListing> games) {
    std::map<Part::first_type, Part::second_type> parts;
    for (const GameListing& game : games) {
        for (const SeatListing& seat : game.seats) {
            if (seat.deleted || seat.leaderboards.empty()) continue;
            for (const std::string& id : seat.leaderboards) parts[{seat.player, id}].push_back(&game);
            backlogs::note_deletion(db, seat.player, game.number);
        }
    }
    together_for(db, std::vector<Part>(parts.begin(), parts.end()), [&](const Part& part) { add_to_past(db, part); });
}

}  // namespace

constexpr Handler leaderboard_handler{
    .tables = "entries past_results retallies daily_tries",
    .apply = enter_scores,
    .revert = tally_again,
    .outlive = outlive,
    .erase_player =
        [](Database& db, const Account& account) {
            shares::end_retallies(db, account.id);
            daily::erase_tries(db, account.id);
        },
    .erase_some = entries::erase_some,
    .export_player = [](Database& db, PlayerData& data) { data.leaderboards = headings::of(db, data.account.id); },
};

}  // namespace match3::server

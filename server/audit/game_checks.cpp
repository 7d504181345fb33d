// One game's rows against its replay.

#include <algorithm>
#include <cmath>

#include "match3/replay/replay.hpp"
#include "server/audit/checks.hpp"
#include "server/domain/results.hpp"
#include "server/log/text.hpp"
#include "server/store/leaderboards.hpp"

namespace match3::server {
namespace {

using Fault = std::optional<std::string>;
using std::to_string;

struct SeatRow {
    std::int64_t seat = 0;
    PlayerId player{};
    std::int64_t verdict = 0;
    std::int64_t score = 0;
    std::int64_t moves = 0;
    std::int64_t stars = 0;
    std::int64_t place = 0;
    bool ranked = false;
    /// Before a rated game.
    std::optional<Skill> skill;
    std::int64_t rating_change = 0;
    std::string leaderboards;
    bool bot = false;
    bool deleted = false;
    std::int64_t halvings = 0;
};

struct GameRow {
    GameId id{};
    std::int64_t mode = 0;
    std::string level;
    Hash level_hash{};
    std::int64_t created_ms = 0;
    std::int64_t ended_ms = 0;
    std::optional<std::int64_t> end_reason;
    std::string leaderboard;
    bool voided = false;
    std::optional<std::string> replay;
    std::vector<SeatRow> seats;
};

GameRow read_game(Database& database, GameNumber number) {
    GameRow game;
    database.run(
        "SELECT g.id, g.mode, g.level, g.level_hash, g.created_ms, g.ended_ms, g.end_reason, g.leaderboard, g.voided, "
        "r.bytes FROM games g LEFT JOIN replays r ON r.game = g.number WHERE g.number = $1",
        {number}, [&](const Row& row) {
            game = {id_in(row, "id"),
                    row.integer("mode"),
                    std::string(row.bytes("level")),
                    from_bytes<Hash>(row.bytes("level_hash")).value_or(Hash{}),
                    row.integer("created_ms"),
                    row.integer("ended_ms")};
            if (!row.is_null("end_reason")) game.end_reason = row.integer("end_reason");
            game.leaderboard = row.bytes("leaderboard");
            game.voided = row.integer("voided") != 0;
            if (!row.is_null("bytes")) game.replay = row.bytes("bytes");
        });
    database.run(
        "SELECT s.seat, s.player, s.verdict, s.score, s.moves, s.stars, s.place, s.ranked, s.rating, s.deviation, "
        "s.rating_change, s.leaderboards, p.bot, p.deleted, s.rating_halvings FROM seats s "
        "LEFT JOIN players p ON p.id = s.player WHERE s.game = $1 ORDER BY s.seat",
        {number}, [&](const Row& row) {
            const Skill skill{from_millionths(row.integer("rating")), from_millionths(row.integer("deviation"))};
            game.seats.push_back(
                {row.integer("seat"), id_in(row, "player"), row.integer("verdict"), row.integer("score"),
                 row.integer("moves"), row.integer("stars"), row.integer("place"), row.integer("ranked") != 0,
                 row.is_null("rating") ? std::nullopt : std::optional(skill), row.integer("rating_change"),
                 std::string(row.bytes("leaderboards")), row.integer("bot") != 0, row.integer("deleted") != 0,
                 row.integer("rating_halvings")});
        });
    return game;
}

/// A stored enumerator's name, or its number if it has none.
template <class Enum>
std::string word(std::int64_t stored, std::string_view (*name_of)(Enum)) {
    const std::string_view text = stored == (stored & 0xff) ? name_of(static_cast<Enum>(stored)) : "unknown";
    return text == "unknown" ? to_string(stored) : std::string(text);
}

struct Comparison {
    const char* what;
    std::string stored;
    std::string replayed;
};

Fault first_difference(const std::string& whose, std::initializer_list<Comparison> comparisons) {
    const auto* found = std::find_if(comparisons.begin(), comparisons.end(),
                                     [](const Comparison& each) { return each.stored != each.replayed; });
    if (found == comparisons.end()) return std::nullopt;
    return whose + " " + found->what + " is stored as " + found->stored + ", but its replay gives " + found->replayed;
}

Fault check_results(const GameRow& game, const VerifiedGame& truth) {
    const Opening& opening = truth.opening;
    Fault fault = first_difference(
        "its", {{"id", to_hex(game.id), to_hex(opening.game)},
                {"mode", word<Mode>(game.mode, name_of_mode), std::string(name_of_mode(opening.mode))},
                {"level", game.level, opening.level_id},
                {"level's hash", to_hex(game.level_hash), to_hex(opening.level_hash)},
                {"end", word<EndReason>(game.end_reason.value_or(0), name), std::string(name(truth.ending.reason))},
                {"number of seats", to_string(game.seats.size()), to_string(opening.players.size())}});
    for (std::size_t seat = 0; !fault && seat < game.seats.size(); ++seat) {
        const SeatRow& row = game.seats[seat];
        const SeatResult& result = truth.ending.seats[seat];
        fault = first_difference("seat " + to_string(seat) + "'s",
                                 {{"number", to_string(row.seat), to_string(seat)},
                                  {"player", to_hex(row.player), to_hex(opening.players[seat])},
                                  {"verdict", word<Verdict>(row.verdict, name), std::string(name(result.verdict))},
                                  {"score", to_string(row.score), to_string(result.score)},
                                  {"move count", to_string(row.moves), to_string(result.moves)},
                                  {"star count", to_string(row.stars), to_string(result.stars)},
                                  {"place", to_string(row.place), to_string(result.place)}});
    }
    return fault;
}

bool is_rated(const GameRow& game) {
    return game.seats.size() == 2 && game.seats[0].skill && game.seats[1].skill;
}

/// A seat does not keep its volatility, so this gives the changes for the least and the most that it can have been.
/// They are seldom more than a point apart.
std::pair<std::int64_t, std::int64_t> possible_changes(Skill own, const RatedGame& game, int halvings) {
    // What rounding the deviations to millionths can have moved.
    constexpr double slack = 0.001;
    own.volatility = 0.0001;
    const double calm = damped(own, after_game(own, game), halvings).rating;
    own.volatility = 0.1;
    const double wild = damped(own, after_game(own, game), halvings).rating;
    const std::int64_t before = rating_of(own).points;
    return {std::llround(std::min(calm, wild) - slack) - before, std::llround(std::max(calm, wild) + slack) - before};
}

Fault check_rating_changes(const GameRow& game) {
    for (const SeatRow& seat : game.seats) {
        const std::string whose = "seat " + to_string(seat.seat) + "'s rating";
        if (!is_rated(game) && (seat.skill || seat.rating_change != 0))
            return whose + " is stored, but the game is unrated";
        // The formulas need not end for numbers that no player can have.
        const Skill skill = seat.skill.value_or(Skill{});
        if (skill.rating < 100 || skill.rating > 4000 || skill.deviation <= 0 || skill.deviation > Skill{}.deviation) {
            return whose + " before the game is out of range";
        }
    }
    if (!is_rated(game)) return std::nullopt;
    for (const SeatRow& seat : game.seats) {
        const RatedGame played{game.seats[1 - seat.seat].skill.value(), outcome_of(static_cast<Verdict>(seat.verdict))};
        // Only a gain is ever damped.
        const int halvings = seat.rating_change < 0 || played.outcome == 0
                                 ? 0
                                 : static_cast<int>(std::clamp<std::int64_t>(seat.halvings, 0, 64));
        const auto [least, most] = possible_changes(seat.skill.value(), played, halvings);
        if (seat.rating_change >= least && seat.rating_change <= most) continue;
        return "seat " + to_string(seat.seat) + "'s rating change is stored as " + to_string(seat.rating_change) +
               ", but its result gives " + to_string(least) + (most != least ? " to " + to_string(most) : "");
    }
    return std::nullopt;
}

Fault check_leaderboards(Database& database, const GameRow& game, const VerifiedGame& truth) {
    const std::string_view record = record_in(game.replay.value());
    const std::string_view level = decode_record(record)->level;
    for (const SeatRow& seat : game.seats) {
        std::vector<Leaderboard> boards;
        if (seat.ranked)
            boards = leaderboards_for(truth.opening, truth.ending.seats[seat.seat], game.created_ms, record, level);
        if (is_rated(game)) boards.push_back(rating_leaderboard(truth.opening.mode));

        const std::vector<std::string> stored = split_list(seat.leaderboards);
        std::vector<std::string> due;
        for (const Leaderboard& board : boards) {
            if (board.closed_at(game.ended_ms)) continue;
            // Which of its two ids a level's version has depends on what was played first.
            const std::string versioned =
                board.version.empty() ? board.id : level_leaderboard(board.subject(), board.version).id;
            due.push_back(std::ranges::count(stored, versioned) != 0 ? versioned : board.id);
        }
        if (const auto named =
                game.leaderboard.empty() ? std::nullopt : leaderboards::find(database, game.leaderboard)) {
            // Its window may have been moved since, so a game that may have been too late can go either way.
            const bool counted = !stored.empty() && stored.back() == named->id;
            const bool maybe_late =
                named->closed_at(game.ended_ms) || Leaderboard{.ends_ms = game.created_ms}.closed_at(game.ended_ms);
            if (counted || !maybe_late) due.push_back(named->id);
        }
        if (seat.bot) due.clear();
        // The account may have been deleted before the game ended.
        if (stored == due || (seat.deleted && stored.empty())) continue;
        std::string list;
        for (const std::string& id : due) list += (list.empty() ? "" : " ") + id;
        return "seat " + to_string(seat.seat) + " is counted for " +
               (stored.empty() ? "no leaderboard" : seat.leaderboards) + ", but its result counts for " +
               (list.empty() ? "none" : list);
    }
    return std::nullopt;
}

Fault check_unfinished(const GameRow& game) {
    const auto has_result = [](const SeatRow& seat) {
        return seat.verdict != 0 || seat.score != 0 || seat.rating_change != 0 || !seat.leaderboards.empty();
    };
    if (game.replay) return "it has a replay, but is not stored as finished";
    if (std::any_of(game.seats.begin(), game.seats.end(), has_result)) return "it has a result, but has not finished";
    return std::nullopt;
}

Fault check_rows(Auditor& auditor, const GameRow& game) {
    if (!game.end_reason) return check_unfinished(game);
    ++auditor.totals.games;
    if (!game.replay) return "it is stored as finished, but has no replay";
    const auto truth = verify_replay(*game.replay);
    if (!truth) return "its replay is invalid: " + truth.error();
    if (!auditor.trusted.contains(truth->signer)) {
        return "its replay is signed by " + to_hex(truth->signer) + ", which is not a trusted key";
    }
    if (auditor.revoked.contains(truth->signer)) ++auditor.totals.games_under_revoked_keys;
    if (auto fault = check_results(game, *truth)) return fault;
    if (auto fault = check_rating_changes(game)) return fault;
    if (auto fault = check_leaderboards(auditor.database, game, *truth)) return fault;
    if (game.voided == staff_decided(auditor.database, ActionKind::void_game, game.id)) return std::nullopt;
    return game.voided ? "it is marked as voided, but staff did not void it"
                       : "staff voided it, but it is not marked so";
}

}  // namespace

void check_game(Auditor& auditor, GameNumber number) {
    const GameRow game = read_game(auditor.database, number);
    if (auto fault = check_rows(auditor, game))
        auditor.problems.push_back({"game", to_hex(game.id), std::move(*fault)});
}

}  // namespace match3::server

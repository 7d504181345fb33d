// What a game counts for: decided when it is made, and written in the transaction that ends it.

#include "match3/replay/replay.hpp"
#include "server/storage/guests.hpp"
#include "server/storage/results.hpp"
#include "server/storage/store.hpp"

namespace match3::server {
namespace {

// One easy win is forgotten for each such time without another game against a guest on trial.
constexpr std::int64_t easy_win_memory_ms = day_ms;
// By then nothing is left of a gain.
constexpr std::int64_t max_easy_wins = 14;

}  // namespace

std::string_view record_in(std::string_view replay) {
    return replay.substr(replay_header_size, replay.size() - replay_header_size - sizeof(Signature));
}

std::vector<HelpUsed> help_used_in(std::string_view replay) {
    if (replay.size() < replay_header_size + sizeof(Signature)) return {};
    const auto record = decode_record(record_in(replay));
    if (!record) return {};
    std::vector<HelpUsed> used(record->opening.players.size());
    for (const Input& input : record->inputs) {
        if (input.seat < 0 || input.seat >= std::ssize(used)) return {};
        if (const auto* boost = std::get_if<Boost>(&input.what)) ++used[input.seat].boosters[boost->booster()];
        if (std::holds_alternative<Continue>(input.what)) ++used[input.seat].continues;
    }
    return used;
}

bool had_help(const Opening& opening, std::string_view record_bytes, std::string_view level_bytes) {
    if (opening.terms.boosters.empty() && opening.terms.continue_seconds == 0) return false;
    const auto record = decode_record(record_bytes);
    const auto level = decode_level(level_bytes);
    if (!record || !level) return true;
    Boosters left = (*level)->spec().boosters;
    for (const Input& input : record->inputs) {
        if (std::holds_alternative<Continue>(input.what)) return true;
        const auto* boost = std::get_if<Boost>(&input.what);
        if (boost != nullptr && left[boost->booster()]-- == 0) return true;
    }
    return false;
}

std::vector<Leaderboard> leaderboards_for(const Opening& opening, const SeatResult& result, std::int64_t created_ms) {
    if (opening.mode == Mode::campaign && result.verdict == Verdict::won) return {level_leaderboard(opening.level_id)};
    if (result.score == 0) return {};
    if (opening.mode == Mode::daily) return {daily_leaderboard(created_ms)};
    if (opening.mode == Mode::timed) return {weekly_leaderboard(created_ms), all_time_leaderboard()};
    return {};
}

double outcome_of(Verdict verdict) {
    return verdict == Verdict::won ? 1 : verdict == Verdict::drawn ? 0.5 : 0;
}

void Store::set_guests_rank(bool rank) {
    database_.run("UPDATE policy SET guests_rank = $1 WHERE guests_rank <> $1", {std::int64_t{rank}});
}

bool Store::ranks(const Account& account) {
    if (account.bot || account.deleted) return false;
    if (!account.studio_id.empty()) return true;
    bool guests_rank = false;
    database_.run("SELECT guests_rank FROM policy", {}, [&](const Row& row) { guests_rank = row.integer(0) != 0; });
    return guests_rank;
}

PlayerSkill Store::skill(const PlayerId& player, Mode mode, std::int64_t utc_ms) {
    PlayerSkill found;
    database_.run(
        "SELECT rating, deviation, volatility, played_ms, games, easy_wins, easy_wins_ms "
        "FROM ratings WHERE player = $1 AND mode = $2",
        {blob(player), static_cast<std::int64_t>(mode)}, [&](const Row& row) {
            found = {after_rest({from_millionths(row.integer(0)), from_millionths(row.integer(1)),
                                 from_millionths(row.integer(2))},
                                std::chrono::milliseconds(utc_ms - row.integer(3))),
                     row.integer(4)};
            const std::int64_t forgotten = std::max<std::int64_t>(utc_ms - row.integer(6), 0) / easy_win_memory_ms;
            found.easy_wins = std::max<std::int64_t>(row.integer(5) - forgotten, 0);
        });
    return found;
}

void Store::add_seats(GameNumber game, const Opening& opening, const GameRequest& request, std::int64_t utc_ms) {
    std::vector<bool> ranked;
    for (const PlayerId& player : opening.players) {
        const auto account = find_player(player);
        ranked.push_back(account && request.stakes.standard && ranks(*account) &&
                         (opening.mode != Mode::daily || take_daily_try(*account, game, utc_ms)));
    }
    const bool rated = request.stakes.rated && ranked == std::vector{true, true};
    for (Seat seat = 0; seat < std::ssize(opening.players); ++seat) {
        const PlayerId& player = opening.players[seat];
        std::string_view key = seat == 0 && request.hash.empty() ? request.key : "";
        if (!request.seat_keys.empty()) key = request.seat_keys.at(seat);
        const Skill before = rated ? skill(player, opening.mode, utc_ms).skill : Skill{};
        database_.run(
            "INSERT INTO seats (game, seat, player, request_key, ranked, rating, deviation) "
            "VALUES ($1, $2, $3, $4, $5, $6, $7)",
            {game, seat, blob(player), or_null(key), std::int64_t{ranked[seat] ? 1 : 0},
             or_null(rated ? millionths(before.rating) : 0), or_null(rated ? millionths(before.deviation) : 0)});
    }
    if (!request.stakes.leaderboard.empty()) {
        database_.run("UPDATE leaderboards SET has_games = 1 WHERE id = $1 AND has_games = 0",
                      {request.stakes.leaderboard});
    }
}

std::array<Rating, 2> Store::rate(const GameListing& game, std::int64_t utc_ms) {
    std::array<Skill, 2> before;
    std::array<std::int64_t, 2> easy_wins{};
    for (Seat seat = 0; seat < 2; ++seat) {
        // Whoever deletes the account to dodge a loss is still the opponent that they were.
        const SeatListing& player = game.seats[seat];
        const PlayerSkill now = player.deleted ? PlayerSkill{player.skill} : skill(player.player, game.mode, utc_ms);
        before[seat] = now.skill;
        easy_wins[seat] = now.easy_wins;
    }
    std::array<Rating, 2> ratings;
    for (Seat seat = 0; seat < 2; ++seat) {
        const SeatListing& player = game.seats[seat];
        Skill after = after_game(before[seat], {before[1 - seat], outcome_of(player.result.verdict)});
        const bool easy = game.seats[1 - seat].on_trial;
        const bool gains = after.rating > before[seat].rating;
        const int halvings = easy && gains ? halvings_after(easy_wins[seat]) : 0;
        after = damped(before[seat], after, halvings);
        // As it will be stored, so that a player's changes add up to their rating exactly.
        after.rating = from_millionths(millionths(after.rating));
        ratings[seat] = rating_of(after);
        database_.run(
            "UPDATE seats SET rating = $3, deviation = $4, rating_change = $5, rating_halvings = $6 "
            "WHERE game = $1 AND seat = $2",
            {game.number, seat, millionths(before[seat].rating), millionths(before[seat].deviation),
             ratings[seat].points - rating_of(before[seat]).points, halvings});
        if (player.deleted) continue;
        database_.run(
            "INSERT INTO ratings (player, mode, rating, deviation, volatility, played_ms, games) "
            "VALUES ($1, $2, $3, $4, $5, $6, 1) ON CONFLICT (player, mode) DO UPDATE SET "
            "rating = $3, deviation = $4, volatility = $5, played_ms = $6, games = ratings.games + 1",
            {blob(player.player), static_cast<std::int64_t>(game.mode), millionths(after.rating),
             millionths(after.deviation), millionths(after.volatility), utc_ms});
        if (!easy) continue;
        database_.run("UPDATE ratings SET easy_wins = $3, easy_wins_ms = $4 WHERE player = $1 AND mode = $2",
                      {blob(player.player), static_cast<std::int64_t>(game.mode),
                       std::clamp<std::int64_t>(easy_wins[seat] + (gains ? 1 : -1), 0, max_easy_wins), utc_ms});
    }
    return ratings;
}

void Store::count_result(GameNumber number, const Opening& opening, std::string_view record,
                         std::string_view level_bytes, std::int64_t utc_ms) {
    const auto game = find_game(number);
    if (!game) return;
    const auto ratings = game->rated ? rate(*game, utc_ms) : std::array<Rating, 2>{};
    const auto named = game->leaderboard.empty() ? std::nullopt : find_leaderboard(game->leaderboard);
    for (Seat seat = 0; seat < std::ssize(game->seats); ++seat) {
        const SeatListing& player = game->seats[seat];
        if (player.on_trial) Guests(*this).count_game(player.player, game->end_reason.value(), player.result);
        std::vector<Leaderboard> boards;
        if (player.ranked) boards = leaderboards_for(opening, player.result, game->created_ms);
        if (!boards.empty() && had_help(opening, record, level_bytes)) boards.clear();
        if (game->rated) boards.push_back(rating_leaderboard(game->mode));
        if (named) boards.push_back(*named);
        const auto account = boards.empty() ? std::nullopt : find_player(player.player);
        if (!account || account->deleted || account->bot) continue;

        std::string counted;
        for (Leaderboard& board : boards) {
            if (board.closed_at(utc_ms)) continue;
            const auto known = find_leaderboard(board.id);
            // Another node's clock may be ahead of this one's.
            if (known && known->final) continue;
            board.number = known ? known->number : put_leaderboard(board);
            std::int64_t value = player.result.score;
            if (board.tally == Tally::wins) value = player.result.verdict == Verdict::won ? 1 : 0;
            if (board.tally == Tally::rating) value = ratings.at(seat).points;
            submit(board, *account, value, game->id, utc_ms);
            counted += (counted.empty() ? "" : " ") + board.id;
        }
        database_.run("UPDATE seats SET leaderboards = $3 WHERE game = $1 AND seat = $2",
                      {number, seat, or_null(counted)});
    }
    // One that was voided in play is counted and taken back, so that the void can be undone like any other.
    if (game->voided) set_voided(number, true);
}

}  // namespace match3::server

#include "server/store/friends.hpp"

namespace match3::server::friends {

std::vector<Friendship> of(Database& db, const PlayerId& player, std::int64_t asked_since_ms) {
    return db.all(
        "SELECT f.other, p.name, f.state, f.since_ms, f.gift_day FROM friends f JOIN players p ON p.id = f.other "
        "WHERE f.player = $1 AND p.banned = 0 AND (f.state = $2 OR f.since_ms >= $3) ORDER BY f.since_ms DESC, f.other",
        {player, FriendState::friends, asked_since_ms}, [](const Row& row) {
            return Friendship{row.as<PlayerId>("other"), row.text("name"), row.as<FriendState>("state"),
                              row.integer("since_ms"), row.integer("gift_day")};
        });
}

void put(Database& db, const PlayerId& player, const PlayerId& other, FriendState state, std::int64_t utc_ms) {
    using enum FriendState;
    const FriendState mirrored = state == asked ? asking : state == asking ? asked : state;
    db.run(
        "INSERT INTO friends (player, other, state, since_ms) VALUES ($1, $2, $3, $5), ($2, $1, $4, $5) "
        "ON CONFLICT (player, other) DO UPDATE SET state = excluded.state, since_ms = excluded.since_ms",
        {player, other, state, mirrored, utc_ms});
}

bool remove(Database& db, const PlayerId& player, const PlayerId& other) {
    // In one order, whichever of the two asks.
    const auto [first, second] = std::minmax(player, other);
    db.run("DELETE FROM friends WHERE player = $1 AND other = $2", {first, second});
    return db.any("DELETE FROM friends WHERE player = $1 AND other = $2 RETURNING 1", {second, first});
}

void delete_old_requests(Database& db, const PlayerId& player, std::int64_t before_ms) {
    db.run("DELETE FROM friends WHERE (player = $1 OR other = $1) AND state <> $2 AND since_ms < $3",
           {player, FriendState::friends, before_ms});
}

void erase(Database& db, const PlayerId& player) {
    db.run("DELETE FROM friends WHERE player = $1 OR other = $1", {player});
    db.run("DELETE FROM friend_codes WHERE player = $1", {player});
    db.run("DELETE FROM gift_counts WHERE player = $1", {player});
}

std::string code_of(Database& db, const PlayerId& player) {
    return db.bytes("SELECT code FROM friend_codes WHERE player = $1", {player});
}

void set_code(Database& db, const PlayerId& player, std::string_view code) {
    db.run("DELETE FROM friend_codes WHERE player = $1", {player});
    db.run("INSERT INTO friend_codes (player, code) VALUES ($1, $2) ON CONFLICT DO NOTHING", {player, code});
}

std::optional<PlayerId> owner_of_code(Database& db, std::string_view code) {
    return db.one("SELECT player FROM friend_codes WHERE code = $1", {code},
                  [](const Row& row) { return row.as<PlayerId>("player"); });
}

std::int64_t gifts_received(Database& db, const PlayerId& player, std::int64_t day) {
    return db.number("SELECT gifts FROM gift_counts WHERE player = $1 AND day >= $2", {player, day});
}

void note_gift_sent(Database& db, const PlayerId& sender, const PlayerId& receiver, std::int64_t day) {
    db.run("UPDATE friends SET gift_day = $3 WHERE player = $1 AND other = $2", {sender, receiver, day});
}

void count_gift(Database& db, const PlayerId& receiver, std::int64_t day) {
    // The day never goes back, or two nodes whose clocks differ would each start the count anew at midnight.
    db.run(
        "INSERT INTO gift_counts (player, day, gifts) VALUES ($1, $2, 1) ON CONFLICT (player) DO UPDATE SET "
        "gifts = CASE WHEN gift_counts.day >= $2 THEN gift_counts.gifts + 1 ELSE 1 END, "
        "day = CASE WHEN gift_counts.day >= $2 THEN gift_counts.day ELSE $2 END",
        {receiver, day});
}

bool has_blocked(Database& db, const PlayerId& player, const PlayerId& other) {
    return db.any("SELECT 1 FROM blocks WHERE player = $1 AND blocked = $2", {player, other});
}

Whereabouts whereabouts(Database& db, const PlayerId& player) {
    const auto read = [](const Row& row) {
        return Whereabouts{row.text("latest"), row.integer("levels"), row.integer("stars")};
    };
    return db
        .one(
            "SELECT (SELECT level FROM progress WHERE player = $1 AND won_ms > 0 ORDER BY won_ms DESC LIMIT 1) "
            "AS latest, count(*) AS levels, CAST(sum(stars) AS BIGINT) AS stars FROM progress WHERE player = $1",
            {player}, read)
        .value_or(Whereabouts{});
}

std::vector<LeaderboardEntry> entries_on(Database& db, const Leaderboard& board, const PlayerId& player) {
    return db.all(
        "SELECT e.score, e.earliness, e.player, e.game, p.name FROM entries e JOIN players p ON p.id = e.player "
        "WHERE e.player IN (SELECT other FROM friends WHERE player = $1 AND state = $3 "
        "UNION ALL SELECT id FROM players WHERE id = $1) AND e.board = $2 AND p.banned = 0 AND p.hidden = 0 "
        "ORDER BY e.score DESC, e.earliness DESC, e.player DESC",
        {player, board.number, FriendState::friends}, [](const Row& row) {
            return LeaderboardEntry{
                .place = {row.integer("score"), -row.integer("earliness"), row.as<PlayerId>("player")},
                .game = row.as<GameId>("game"),
                .name = row.text("name")};
        });
}

}  // namespace match3::server::friends

#include "server/audit/checks.hpp"
#include "server/audit/competition_checks.hpp"
#include "server/audit/wallet_checks.hpp"
#include "server/db/migrations.hpp"
#include "server/domain/feed.hpp"
#include "server/store/actions.hpp"
#include "server/store/signing_keys.hpp"

namespace match3::server {
namespace {

// Some milliseconds of work. A long transaction would make a running server's write-ahead log grow.
constexpr int rows_per_slice = 128;
constexpr int events_per_slice = 4'096;
// Of the progress bar. The rest is too quick to show.
constexpr double games_share = 0.8;

class Audit {
public:
    Audit(Database& database, const std::set<PublicKey>& trusted, const AuditHooks& hooks)
        : database_(database), auditor_{database, trusted}, own_keys_(trusted.empty()), hooks_(hooks) {}

    AuditTotals run() {
        // What comes later is left out, or a busy server could keep the audit from ending.
        std::int64_t last_game = 0;
        std::int64_t last_event = 0;
        slice([&] {
            if (!database_.has_table("replays")) throw StorageError("it is not a match3 database");
            check_release(database_);
            if (schema_version(database_) < std::ssize(migrations())) {
                throw StorageError("it is an earlier release's; start this release's server on it first");
            }
            last_game = database_.number("SELECT max(number) FROM games");
            last_event = database_.number("SELECT max(position) FROM events");
        });
        for (GameNumber after = 0; after < last_game;) {
            slice([&] { after = check_games(after); });
            show(games_share * static_cast<double>(std::min(after, last_game)) / static_cast<double>(last_game));
        }
        for (std::int64_t after = 0; after < last_event;) slice([&] { after = check_events(after); });
        for (std::optional<std::string> after = ""; after;) {
            // Ids are random, so the first byte tells how far this is.
            if (!after->empty())
                show(games_share + (1 - games_share) * static_cast<std::uint8_t>(after->front()) / 256);
            slice([&] { after = check_players(*after); });
        }
        for (std::optional<std::int64_t> after = INT64_MIN; after;) slice([&] { after = check_next_board(*after); });
        PlacingAudit placings(auditor_);
        for (bool more = true; more;) slice([&] { more = placings.check_some(); });
        return auditor_.totals;
    }

private:
    template <class Work>
    void slice(Work work) {
        database_.transaction(Access::read, work);
        for (const AuditProblem& problem : auditor_.problems) hooks_.problem(problem);
        auditor_.problems.clear();
    }

    void show(double share) const {
        if (hooks_.progress) hooks_.progress(share);
    }

    /// A key may be rotated or revoked while the audit runs.
    void read_keys() {
        for (const StoredKey& stored : signing_keys::all(database_)) {
            const auto [known, is_new] = keys_.try_emplace(stored.number, stored.public_key.value_or(PublicKey{}));
            if (is_new && stored.secret) known->second = SigningKey(*stored.secret).public_key();
            if (own_keys_) auditor_.trusted.insert(known->second);
            if (stored.revoked_ms) auditor_.revoked.insert(known->second);
        }
    }

    GameNumber check_games(GameNumber after) {
        read_keys();
        const auto games = database_.numbers("SELECT number FROM games WHERE number > $1 ORDER BY number LIMIT $2",
                                             {after, rows_per_slice});
        for (const GameNumber game : games) check_game(auditor_, game);
        for (const GameNumber game : games) check_stakes(auditor_, game);
        return games.empty() ? INT64_MAX : games.back();
    }

    /// Retention deletes a game's events no later than the game, so one that is named there must still exist.
    std::int64_t check_events(std::int64_t after) {
        std::int64_t last = INT64_MAX;
        database_.run(
            "SELECT e.position, e.kind, e.game, g.id, g.end_reason FROM events e LEFT JOIN games g ON g.number = "
            "e.game "
            "WHERE e.position > $1 ORDER BY e.position LIMIT $2",
            {after, events_per_slice}, [&](const Row& row) {
                last = row.integer("position");
                if (row.integer("kind") != static_cast<std::int64_t>(EventKind::game_finished) ||
                    !row.is_null("end_reason"))
                    return;
                const bool gone = row.is_null("id");
                auditor_.problems.push_back(
                    {"game", gone ? "number " + std::to_string(row.integer("game")) : to_hex(id_in(row, "id")),
                     std::string("the feed says that it finished, but its row ") + (gone ? "is gone" : "has no end")});
            });
        return last;
    }

    std::optional<std::string> check_players(const std::string& after) {
        const auto players =
            database_.ids("SELECT id FROM players WHERE id > $1 ORDER BY id LIMIT $2", {Blob{after}, rows_per_slice});
        for (const PlayerId& player : players) check_player(auditor_, player);
        for (const PlayerId& player : players) check_counted(auditor_, player);
        for (const PlayerId& player : players) check_wallet(auditor_, player);
        return players.empty() ? std::nullopt : std::optional(std::string(view(players.back())));
    }

    /// Ranks are read from the counts, and never from the entries.
    std::optional<std::int64_t> check_next_board(std::int64_t after) {
        std::optional<std::int64_t> board;
        std::string id;
        database_.run("SELECT number, id FROM leaderboards WHERE number > $1 ORDER BY number LIMIT 1", {after},
                      [&](const Row& row) {
                          board = row.integer("number");
                          id = row.bytes("id");
                      });
        if (!board) return std::nullopt;
        const auto report = [&](const std::string& reason) {
            auditor_.problems.push_back({"leaderboard", id, reason});
        };
        database_.run(
            "SELECT e.player FROM entries e WHERE e.board = $1 AND e.listed = 1 "
            "AND NOT EXISTS (SELECT 1 FROM players p WHERE p.id = e.player) LIMIT $2",
            {*board, rows_per_slice},
            [&](const Row& row) { report("it lists " + to_hex(id_in(row, "player")) + ", who is no player"); });
        bool differs = false;
        for (int shift = 0; shift < 32 && !differs; shift += 8) {
            database_.run(
                "SELECT bucket, sum(listed) AS in_entries, sum(counted) AS in_counts FROM ("
                "SELECT score >> CAST($2 AS INT) AS bucket, count(*) AS listed, 0 AS counted FROM entries "
                "WHERE board = $1 AND listed = 1 GROUP BY score "
                "UNION ALL SELECT bucket, 0, entries FROM score_counts WHERE board = $1 AND shift = $2 "
                "UNION ALL SELECT new_score >> CAST($2 AS INT), 0, 1 FROM score_changes "
                "WHERE board = $1 AND new_score IS NOT NULL "
                "UNION ALL SELECT old_score >> CAST($2 AS INT), 0, -1 FROM score_changes "
                "WHERE board = $1 AND old_score IS NOT NULL) AS sides "
                "GROUP BY bucket HAVING sum(listed) <> sum(counted) ORDER BY bucket LIMIT 1",
                {*board, shift}, [&](const Row& row) {
                    differs = true;
                    report("its ranks count " + std::to_string(row.integer("in_counts")) + " entries with a score " +
                           (shift == 0 ? "of " : "in the range from ") +
                           std::to_string(row.integer("bucket") << shift) + ", but it lists " +
                           std::to_string(row.integer("in_entries")));
                });
        }
        return board;
    }

    Database& database_;
    Auditor auditor_;
    bool own_keys_;
    /// By their rows' numbers.
    std::map<std::int64_t, PublicKey> keys_;
    const AuditHooks& hooks_;
};

}  // namespace

bool staff_decided(Database& database, ActionKind kind, const Bytes<16>& subject) {
    return actions::standing(database, kind, subject).has_value();
}

AuditTotals audit(Database& database, const std::set<PublicKey>& trusted, const AuditHooks& hooks) {
    return Audit(database, trusted, hooks).run();
}

}  // namespace match3::server

#include "server/store/epochs.hpp"

namespace match3::server::epochs {
namespace {

// PostgreSQL ends a write that leaves it waiting for 2 s, which decoding a busy node's whole log at once could.
constexpr int log_rows_at_a_time = 256;

void delete_rows(Database& db, std::int64_t from, std::int64_t until) {
    db.run("DELETE FROM log WHERE position >= $1 AND position < $2", {from, until});
}

}  // namespace

Epoch open(Database& db) {
    return db.number("INSERT INTO epochs DEFAULT VALUES RETURNING number");
}

Epoch open(Database& db, const Identity& identity, std::int64_t lease_ms) {
    return db.number(
        "INSERT INTO epochs (node, address, release, started_ms, lease_ms) VALUES ($1, $2, $3, $4, $5) RETURNING "
        "number",
        {identity.node, identity.address, identity.release, identity.started_ms, lease_ms});
}

std::optional<std::int64_t> close(Database& db, Epoch epoch) {
    return db.one("DELETE FROM epochs WHERE number = $1 RETURNING heartbeat", {epoch},
                  [](const Row& row) { return row.integer("heartbeat"); });
}

void require_open(Database& db, Epoch epoch) {
    db.require("SELECT 1 FROM epochs WHERE number = $1 /*lock FOR KEY SHARE*/", {epoch},
               "epoch " + std::to_string(epoch) + " has been closed");
}

void heartbeat(Database& db, Epoch epoch, std::int64_t steady_ms) {
    db.run("UPDATE epochs SET heartbeat = $2 WHERE number = $1", {epoch, steady_ms});
}

void renew(Database& db, Epoch epoch, bool draining, std::int64_t lease_ms) {
    db.run("UPDATE epochs SET draining = $2, lease_ms = $3 WHERE number = $1", {epoch, draining, lease_ms});
}

std::vector<Epoch> all_open(Database& db) {
    return db.numbers("SELECT number FROM epochs ORDER BY number");
}

std::vector<Member> members(Database& db) {
    return db.all(
        "SELECT number, node, address, release, started_ms, draining, lease_ms FROM epochs "
        "WHERE node IS NOT NULL ORDER BY number",
        {}, [](const Row& row) {
            return Member{row.integer("number"),
                          {row.as<NodeId>("node"), row.text("address"), row.text("release"), row.integer("started_ms")},
                          row.flag("draining"),
                          row.integer("lease_ms")};
        });
}

Epoch find_expired(Database& db, std::int64_t shared_ms) {
    return db.number("SELECT number FROM epochs WHERE lease_ms < $1 LIMIT 1 /*lock FOR UPDATE SKIP LOCKED*/",
                     {shared_ms});
}

void exclude_all(Database& db) {
    // Locking the rows would do, but a busy node's commits overlap, and could keep that waiting for ever.
    db.run("/*lock LOCK TABLE epochs IN EXCLUSIVE MODE --*/ SELECT 1\n", {});
}

std::int64_t log_position(Epoch epoch, CommitNumber commit) {
    return epoch << 40 | commit;
}

void write_log(Database& db, Epoch epoch, CommitNumber commit, std::string_view entries) {
    db.run("INSERT INTO log (position, entries, games_crc) VALUES ($1, $2, $3)",
           {log_position(epoch, commit), Blob{entries}, crc_of_games(entries)});
}

void read_log(
    Database& db, Epoch epoch,
    const std::function<void(std::int64_t position, std::string_view entries, std::uint32_t games_crc)>& visit) {
    std::int64_t position = log_position(epoch, 0);
    for (int read = log_rows_at_a_time; read == log_rows_at_a_time; ++position) {
        read = 0;
        db.run(
            "SELECT position, entries, games_crc FROM log WHERE position >= $1 AND position < $2 ORDER BY position "
            "LIMIT $3",
            {position, log_position(epoch + 1, 0), log_rows_at_a_time}, [&](const Row& row) {
                ++read;
                position = row.integer("position");
                visit(position, row.bytes("entries"), row.as<std::uint32_t>("games_crc"));
            });
    }
}

void trim_log(Database& db, Epoch epoch, CommitNumber first_kept) {
    db.run("UPDATE openings SET logged = $2 WHERE epoch = $1 AND logged < $2", {epoch, first_kept - 1});
    delete_rows(db, log_position(epoch, 0), log_position(epoch, first_kept));
}

void delete_log(Database& db, Epoch epoch) {
    db.run(
        "UPDATE openings SET closed = 1, logged = coalesce((SELECT max(position) FROM log "
        "WHERE position > $2 + openings.logged AND position < $3) - $2, logged) WHERE epoch = $1",
        {epoch, log_position(epoch, 0), log_position(epoch + 1, 0)});
    delete_rows(db, log_position(epoch, 0), log_position(epoch + 1, 0));
}

void forget_all(Database& db) {
    db.script("DELETE FROM log; DELETE FROM epochs; DELETE FROM notices");
}

}  // namespace match3::server::epochs

#include "server/store/inbox.hpp"

namespace match3::server::inbox {

void add(Database& db, const PlayerId& player, const InboxRow& row, int most) {
    db.run(
        "INSERT INTO inbox (player, sender, time_ms, expires_ms, kind, topic, content) "
        "SELECT id, $2, $3, $4, $5, $6, $7 FROM players WHERE id = $1 AND deleted = 0 AND bot = 0",
        {player, row.sender, row.utc_ms, row.expires_ms, row.kind, or_null(row.topic), Blob{row.content}});
    db.run(
        "DELETE FROM inbox WHERE player = $1 AND number <= "
        "(SELECT number FROM inbox WHERE player = $1 ORDER BY number DESC LIMIT 1 OFFSET $2)",
        {player, most});
}

std::vector<InboxRow> of(Database& db, const PlayerId& player, std::int64_t utc_ms, int count) {
    return db.all(
        "SELECT i.number, i.sender, p.name, i.time_ms, i.expires_ms, i.kind, i.topic, i.content, i.seen FROM inbox i "
        "LEFT JOIN players p ON p.id = i.sender WHERE i.player = $1 AND i.expires_ms > $2 "
        "AND (i.sender IS NULL OR (p.banned = 0 AND p.deleted = 0 "
        "AND NOT EXISTS (SELECT 1 FROM blocks b WHERE b.player = i.player AND b.blocked = i.sender) "
        "AND NOT EXISTS (SELECT 1 FROM blocks b WHERE b.player = i.sender AND b.blocked = i.player))) "
        "ORDER BY i.number DESC LIMIT $3",
        {player, utc_ms, count}, [](const Row& row) {
            return InboxRow{row.integer("number"),  row.maybe<PlayerId>("sender"), row.text("name"),
                            row.integer("time_ms"), row.integer("expires_ms"),     row.as<int>("kind"),
                            row.text("topic"),      row.text("content"),           row.flag("seen")};
        });
}

std::optional<InboxRow> latest_from(Database& db, const PlayerId& player, const PlayerId& sender, int kind) {
    return db.one(
        "SELECT time_ms, content FROM inbox WHERE player = $1 AND sender = $2 AND kind = $3 ORDER BY number DESC LIMIT "
        "1",
        {player, sender, kind},
        [](const Row& row) { return InboxRow{.utc_ms = row.integer("time_ms"), .content = row.text("content")}; });
}

void mark_read(Database& db, const PlayerId& player, std::int64_t number) {
    db.run("UPDATE inbox SET seen = 1 WHERE number = $2 AND player = $1 AND seen = 0", {player, number});
}

void remove(Database& db, const PlayerId& player, std::int64_t number) {
    db.run("DELETE FROM inbox WHERE number = $2 AND player = $1", {player, number});
}

void expire(Database& db, const PlayerId& player, const PlayerId& sender, int kind) {
    db.run("UPDATE inbox SET expires_ms = 0 WHERE player = $1 AND sender = $2 AND kind = $3", {player, sender, kind});
}

void withdraw(Database& db, const PlayerId& player, const PlayerId& sender, int kind, std::string_view topic) {
    db.run("DELETE FROM inbox WHERE player = $1 AND sender = $2 AND kind = $3 AND coalesce(topic, '') = $4",
           {player, sender, kind, topic});
}

bool erase_some(Database& db, const PlayerId& player, int count) {
    db.run("DELETE FROM inbox WHERE player = $1", {player});
    return db.count_rows(
               "DELETE FROM inbox WHERE number IN (SELECT number FROM inbox WHERE sender = $1 LIMIT $2) RETURNING 1",
               {player, count}) == count;
}

int delete_old(Database& db, std::int64_t before_ms, int count) {
    return db.count_rows(
        "DELETE FROM inbox WHERE number IN (SELECT number FROM inbox ORDER BY number LIMIT $2) AND time_ms < $1 "
        "RETURNING 1",
        {before_ms, count});
}

}  // namespace match3::server::inbox

#include "server/store/changes.hpp"

namespace match3::server::changes {
namespace {

#define COLUMNS "time_ms, actor, address, method, path, subject, of_game, details, routine, confirmed"
#define INSERT_CHANGE "INSERT INTO changes (" COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)"
#define SELECT_CHANGES(condition) \
    "SELECT number, " COLUMNS " FROM changes WHERE " condition " AND number < $2 ORDER BY number DESC LIMIT $3"
// After lost history, another line may have the number.
#define THIS_LINE "number = $1 AND time_ms = $2 AND confirmed = 0"

SqlValue subject_of(const AdminChange& change) {
    return change.subject ? SqlValue(change.subject->id) : nullptr;
}

bool is_of_game(const AdminChange& change) {
    return change.subject && change.subject->is_game;
}

std::vector<SqlValue> values_of(const AdminChange& change) {
    return {change.utc_ms,      change.actor,       change.address,          change.method,  change.path,
            subject_of(change), is_of_game(change), or_null(change.details), change.routine, change.confirmed};
}

AdminChange read_change(const Row& row) {
    AdminChange change{.utc_ms = row.integer("time_ms"),
                       .actor = row.text("actor"),
                       .address = row.text("address"),
                       .method = row.text("method"),
                       .path = row.text("path"),
                       .details = row.text("details"),
                       .routine = row.flag("routine"),
                       .confirmed = row.flag("confirmed"),
                       .number = row.integer("number")};
    if (const auto id = row.maybe<Bytes<16>>("subject"))
        change.subject = AdminChange::Subject{*id, row.flag("of_game")};
    return change;
}

}  // namespace

void add(Database& db, const AdminChange& change) {
    db.run(INSERT_CHANGE, Database::Arguments(values_of(change)));
}

std::int64_t add_numbered(Database& db, const AdminChange& change) {
    return db.number(INSERT_CHANGE " RETURNING number", Database::Arguments(values_of(change)));
}

void confirm(Database& db, const AdminChange& change) {
    db.run("UPDATE changes SET confirmed = 1, subject = $3, of_game = $4 WHERE " THIS_LINE,
           {change.number, change.utc_ms, subject_of(change), is_of_game(change)});
}

void withdraw(Database& db, const AdminChange& change) {
    db.run("DELETE FROM changes WHERE " THIS_LINE, {change.number, change.utc_ms});
}

std::vector<AdminChange> list(Database& db, const Filter& filter, int count) {
    if (!filter.actor.empty()) {
        return db.all(SELECT_CHANGES("actor = $1"), {filter.actor, filter.before, count}, read_change);
    }
    if (filter.subject) {
        return db.all(SELECT_CHANGES("subject = $1 AND routine = 0"), {filter.subject, filter.before, count},
                      read_change);
    }
    return db.all(SELECT_CHANGES("routine = $1"), {filter.routine, filter.before, count}, read_change);
}

int delete_routine(Database& db, std::int64_t before_ms, int count) {
    // Only the oldest are looked at, so it costs the same however many are not yet due.
    return db.count_rows(
        "DELETE FROM changes WHERE time_ms < $1 AND number IN "
        "(SELECT number FROM changes WHERE routine = 1 ORDER BY number LIMIT $2) RETURNING 1",
        {before_ms, count});
}

}  // namespace match3::server::changes

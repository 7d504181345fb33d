#include "server/store/actions.hpp"

namespace match3::server::actions {
namespace {

#define SELECT_ACTIONS                                                                                 \
    "SELECT id, time_ms, actor, reason, caller, kind, subject, undoes, undone_by, number, ban_cause, " \
    "ban_message, ban_ends_ms FROM actions WHERE "
#define STANDING "undoes IS NULL AND undone_by IS NULL"
#define PAGE_OF_ACTIONS "number < $1 AND ($2 = 0 OR (" STANDING ")) ORDER BY number DESC LIMIT $3"

StaffAction read_action(const Row& row) {
    return {.note = {row.as<ActionId>("id"), row.integer("time_ms"), row.text("actor"), row.text("reason"),
                     row.is_null("caller") ? "admin-token" : row.text("caller")},
            .kind = row.as<ActionKind>("kind"),
            .subject = row.as<Bytes<16>>("subject"),
            .undoes = row.maybe<ActionId>("undoes"),
            .undone_by = row.maybe<ActionId>("undone_by"),
            .number = row.integer("number"),
            .ban = {row.as<BanCause>("ban_cause"), row.text("ban_message"), row.integer("ban_ends_ms")}};
}

}  // namespace

std::optional<StaffAction> find(Database& db, const ActionId& id) {
    return db.one(SELECT_ACTIONS "id = $1", {id}, read_action);
}

std::optional<StaffAction> find(Database& db, std::int64_t number) {
    return db.one(SELECT_ACTIONS "number = $1", {number}, read_action);
}

std::optional<StaffAction> find_by_key(Database& db, std::string_view request_key) {
    if (!request_key.empty()) db.hold(request_key);
    return db.one(SELECT_ACTIONS "request_key = $1", {or_null(request_key)}, read_action);
}

std::optional<StaffAction> standing(Database& db, ActionKind kind, const Bytes<16>& subject) {
    return db.one(SELECT_ACTIONS "subject = $1 AND kind = $2 AND " STANDING " ORDER BY number DESC LIMIT 1",
                  {subject, kind}, read_action);
}

std::vector<StaffAction> list(Database& db, const ActionFilter& filter, int count) {
    const std::int64_t limit = filter.before ? find(db, *filter.before).value_or(StaffAction{}).number : INT64_MAX;
    if (!filter.subject) return db.all(SELECT_ACTIONS PAGE_OF_ACTIONS, {limit, filter.standing, count}, read_action);
    return db.all(SELECT_ACTIONS "subject = $4 AND " PAGE_OF_ACTIONS, {limit, filter.standing, count, filter.subject},
                  read_action);
}

void replace(Database& db, const ActionId& decision, const ActionId& by) {
    db.run("UPDATE actions SET undone_by = $2 WHERE id = $1", {decision, by});
}

std::int64_t add(Database& db, const StaffAction& action, std::string_view request_key) {
    const ActionNote& note = action.note;
    if (action.undoes) replace(db, *action.undoes, note.id);
    return db.number(
        "INSERT INTO actions (id, time_ms, actor, reason, kind, subject, undoes, request_key, caller, "
        "ban_cause, ban_message, ban_ends_ms, feed_last) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, (SELECT last FROM feed)) RETURNING number",
        {note.id, note.utc_ms, note.by, note.reason, action.kind, action.subject, action.undoes, or_null(request_key),
         or_null(note.actor), action.ban.cause, or_null(action.ban.message), or_null(action.ban.ends_ms)});
}

}  // namespace match3::server::actions

// The log of what staff decide, and what each decision does.

#include "server/storage/store.hpp"

namespace match3::server {
namespace {

#define SELECT_ACTIONS "SELECT id, time_ms, actor, reason, kind, subject, undoes, undone_by, number FROM actions WHERE "
#define STANDING "undoes IS NULL AND undone_by IS NULL"
#define PAGE_OF_ACTIONS "number < $1 AND ($2 = 0 OR (" STANDING ")) ORDER BY number DESC LIMIT $3"

std::vector<StaffAction> select(Database& database, const char* sql, Database::Arguments arguments) {
    std::vector<StaffAction> actions;
    database.run(sql, arguments, [&](const Row& row) {
        actions.push_back(
            {{column_as<ActionId>(row, 0), row.integer(1), std::string(row.bytes(2)), std::string(row.bytes(3))},
             static_cast<ActionKind>(row.integer(4)),
             column_as<Bytes<16>>(row, 5),
             from_bytes<ActionId>(row.bytes(6)),
             from_bytes<ActionId>(row.bytes(7)),
             row.integer(8)});
    });
    return actions;
}

std::optional<StaffAction> first(std::vector<StaffAction> actions) {
    return actions.empty() ? std::nullopt : std::optional(std::move(actions[0]));
}

}  // namespace

std::optional<StaffAction> Store::find_action(const ActionId& id) {
    return first(select(database_, SELECT_ACTIONS "id = $1", {blob(id)}));
}

std::optional<StaffAction> Store::find_action(std::int64_t number) {
    return first(select(database_, SELECT_ACTIONS "number = $1", {number}));
}

std::optional<StaffAction> Store::standing_action(ActionKind kind, const Bytes<16>& subject) {
    return first(select(database_,
                        SELECT_ACTIONS "subject = $1 AND kind = $2 AND " STANDING " ORDER BY number DESC LIMIT 1",
                        {blob(subject), static_cast<std::int64_t>(kind)}));
}

std::vector<StaffAction> Store::actions(const ActionFilter& filter, int count) {
    const std::int64_t limit = filter.before ? find_action(*filter.before).value_or(StaffAction{}).number : INT64_MAX;
    const std::int64_t standing = filter.standing ? 1 : 0;
    if (!filter.subject) return select(database_, SELECT_ACTIONS PAGE_OF_ACTIONS, {limit, standing, count});
    return select(database_, SELECT_ACTIONS "subject = $4 AND " PAGE_OF_ACTIONS,
                  {limit, standing, count, blob(*filter.subject)});
}

void Store::lock_game(const GameId& id) {
    database_.run("SELECT 1 FROM games WHERE id = $1 /*lock FOR NO KEY UPDATE*/", {blob(id)});
}

Result<StaffAction, ActionRefusal> Store::take_action(ActionKind kind, const Bytes<16>& subject, const ActionNote& note,
                                                      std::string_view request_key) {
    if (is_about_game(kind)) lock_game(subject);
    if (const auto earlier = first(select(database_, SELECT_ACTIONS "request_key = $1", {or_null(request_key)}))) {
        if (earlier->kind != kind || earlier->subject != subject) return ActionRefusal::key_reused;
        return *earlier;
    }
    if (is_about_game(kind)) {
        const auto game = find_game(subject);
        if (!game) return ActionRefusal::no_subject;
        if (kind == ActionKind::void_game && game->void_reason && !game->voided) return ActionRefusal::void_already;
    } else {
        const auto account = find_player(subject);
        if (!account) return ActionRefusal::no_subject;
        if (account->bot) return ActionRefusal::is_bot;
    }
    // A player who was cleared can be flagged again, and cleared again.
    if (kind != ActionKind::clear || !is_flagged(subject)) {
        if (const auto standing = standing_action(kind, subject)) return *standing;
        if (kind == ActionKind::clear) return ActionRefusal::not_flagged;
    }
    return log_action({note, kind, subject}, request_key);
}

StaffAction Store::undo_action(const StaffAction& decision, const ActionNote& note) {
    if (is_about_game(decision.kind)) {
        lock_game(decision.subject);
    } else {
        find_player(decision.subject);
    }
    const auto undone_by = find_action(decision.number).value_or(decision).undone_by;
    if (const auto earlier = undone_by ? find_action(*undone_by) : std::nullopt) return *earlier;
    database_.run("UPDATE actions SET undone_by = $2 WHERE number = $1", {decision.number, blob(note.id)});
    return log_action({note, decision.kind, decision.subject, decision.note.id}, {});
}

StaffAction Store::log_action(StaffAction action, std::string_view request_key) {
    const ActionNote& note = action.note;
    database_.run(
        "INSERT INTO actions (id, time_ms, actor, reason, kind, subject, undoes, request_key, feed_last) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, (SELECT last FROM feed)) RETURNING number",
        {blob(note.id), note.utc_ms, note.by, note.reason, static_cast<std::int64_t>(action.kind), blob(action.subject),
         action.undoes ? SqlValue(blob(*action.undoes)) : nullptr, or_null(request_key)},
        [&](const Row& row) { action.number = row.integer(0); });

    const bool on = !action.undoes;
    const auto game = is_about_game(action.kind) ? find_game(action.subject) : std::nullopt;
    switch (action.kind) {
        case ActionKind::clear: apply_clears(action.subject); break;
        case ActionKind::hide: set_hidden(action.subject, on); break;
        case ActionKind::ban: set_banned(action.subject, on, note.utc_ms); break;
        case ActionKind::void_game:
            if (game) set_voided(game->number, on);
            break;
        case ActionKind::hold:
            if (game) set_held(game->number, on);
            break;
    }

    // Retention deletes a game with its last event. For one in play, that is yet to come.
    const GameNumber ended = game && game->ended_ms != 0 ? game->number : 0;
    add_event({EventKind::staff_action, note.utc_ms, ended, action.number});
    database_.defer("UPDATE games SET last_event = (SELECT last FROM feed) WHERE number = $1", {ended});
    return action;
}

bool Store::is_flagged(const PlayerId& player) {
    bool flagged = false;
    database_.run("SELECT 1 FROM suspects WHERE player = $1 AND flagged > cleared", {blob(player)},
                  [&](const Row&) { flagged = true; });
    return flagged;
}

void Store::apply_clears(const PlayerId& player) {
    database_.run(
        "UPDATE suspects SET cleared = "
        "(SELECT coalesce(max(feed_last), 0) FROM actions WHERE subject = $1 AND kind = $2 AND " STANDING
        ") WHERE player = $1",
        {blob(player), static_cast<std::int64_t>(ActionKind::clear)});
}

void Store::set_hidden(const PlayerId& player, bool hidden) {
    database_.run("UPDATE players SET hidden = hidden / 2 * 2 + $2 WHERE id = $1",
                  {blob(player), std::int64_t{hidden}});
    set_listed(player, find_player(player).value_or(Account{}).listed());
}

void Store::set_held(GameNumber game, bool held) {
    lock_players(game);
    database_.run("UPDATE games SET held = $2 WHERE number = $1", {game, std::int64_t{held}});
    if (!held) database_.run("UPDATE seats SET held_name = NULL, held_studio_id = NULL WHERE game = $1", {game});
}

}  // namespace match3::server

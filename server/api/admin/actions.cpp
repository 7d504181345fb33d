#include "server/store/actions.hpp"
#include "server/api/admin/handlers.hpp"
#include "server/api/backlog_wait.hpp"
#include "server/db/together.hpp"
#include "server/lobby/account_changes.hpp"
#include "server/log/log.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/services/moderation.hpp"
#include "server/store/cleared_names.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"

namespace match3::server::admin_api {
namespace {

constexpr std::size_t max_by_bytes = 100;
constexpr std::size_t max_reason_bytes = 1'000;
constexpr std::size_t min_key_length = 16;
// A later end is more likely a slip, such as milliseconds for seconds.
constexpr std::int64_t max_ban_days = 3'660;
constexpr int actions_per_page = 100;

Response explain(ActionRefusal refusal, ActionKind kind) {
    switch (refusal) {
        case ActionRefusal::no_subject: return failure(no_such(is_about_game(kind) ? "game" : "player"));
        case ActionRefusal::is_bot: return failure(v1::ERROR_CODE_NOT_ALLOWED, "this player is the server's bot");
        case ActionRefusal::not_flagged: return failure(v1::ERROR_CODE_CONFLICT, "this player is not flagged");
        case ActionRefusal::void_already:
            return failure(v1::ERROR_CODE_GAME_VOID, "the game is void already, and counts for nothing");
        case ActionRefusal::no_name: return failure(v1::ERROR_CODE_CONFLICT, "this player has no name");
        case ActionRefusal::no_reports: return failure(v1::ERROR_CODE_CONFLICT, "this player has no open reports");
        case ActionRefusal::ended_already: return failure(malformed("ban.ends must be in the future"));
        case ActionRefusal::key_reused: break;
    }
    return failure(v1::ERROR_CODE_CONFLICT, "another request has used this requestKey");
}

bool is_blank(std::string_view text) {
    return text.find_first_not_of(' ') == std::string_view::npos;
}

Result<ActionNote, v1::Error> make_note(const Call& call, const std::string& by, const std::string& reason) {
    if (by.size() > max_by_bytes || !is_plain_text(by)) {
        return malformed("by must be at most 100 bytes of UTF-8, with no control characters");
    }
    if (reason.size() > max_reason_bytes || !is_plain_text(reason)) {
        return malformed("reason must be at most 1,000 bytes of UTF-8, with no control characters");
    }
    return ActionNote{call.services.world.random<16>(), call.services.world.utc_ms(), by, reason, call.actor.label()};
}

Result<BanTerms, v1::Error> read_ban(const v1::Ban& asked, std::int64_t utc_ms) {
    if (!v1::BanCause_IsValid(asked.cause()))
        return malformed("ban.cause must be one of the schema's, such as BAN_CAUSE_CHEATING");
    if (asked.message().size() > max_reason_bytes || !is_plain_text(asked.message()))
        return malformed("ban.message must be at most 1,000 bytes of UTF-8, with no control characters");
    const std::int64_t ends_ms = asked.ends().seconds() * 1000;
    if (asked.has_ends() && (ends_ms <= 0 || ends_ms > utc_ms + max_ban_days * day_ms))
        return malformed("ban.ends must be within the next ten years; leave it out for a ban with no end");
    return BanTerms{static_cast<BanCause>(asked.cause()), asked.message(), ends_ms};
}

struct Decision {
    Response answer;
    /// What was logged, now or before.
    std::optional<StaffAction> action;
};

Decision shown(Database& db, const StaffAction& action) {
    v1::StaffAction out;
    write_action(db, action, out);
    return {json(out), action};
}

/// Once the work is durable, a ban that stands ends the player's connection.
Answer decide(const Call& call, const ActionNote& note, std::function<Decision(Database&)> work) {
    const auto logged = std::make_shared<std::optional<StaffAction>>();
    const auto run = [logged, work = std::move(work)](Database& db, const Caller&) {
        Decision decision = work(db);
        *logged = decision.action;
        return decision.answer;
    };
    const auto act = [&node = call.services.node, fresh = note.id, logged](const Caller& caller) {
        const std::optional<StaffAction>& action = *logged;
        if (action && action->note.id == fresh) {
            log::info(action->undoes ? "staff action undone" : "staff action taken",
                      {{"kind", v1::ActionKind_Name(static_cast<v1::ActionKind>(action->kind))},
                       {is_about_game(action->kind) ? "game" : "player", to_hex(action->subject)},
                       {"by", action->note.by},
                       {"actor", action->note.actor},
                       {"from", caller.address}});
        }
        if (action && action->kind == ActionKind::ban && !action->undoes && !action->undone_by) {
            node.account_changes().expel(action->subject, {.cause = Expulsion::Cause::banned, .ban = action->ban});
        }
        if (action && action->kind == ActionKind::clear_name) node.account_changes().renamed(action->subject);
    };
    // A ban that is lifted again logs nothing.
    return after_backlog(call.services, Answer::commit(run).then(act),
                         [logged, id = call.id](const Caller&) { return *logged ? (*logged)->subject : id; });
}

Result<Bytes<16>, v1::Error> read_subject(const v1::TakeActionRequest& asked) {
    const bool of_game = is_about_game(static_cast<ActionKind>(asked.kind()));
    const auto subject = from_hex<Bytes<16>>(of_game ? asked.game_id() : asked.player_id());
    if (subject && (of_game ? asked.player_id() : asked.game_id()).empty()) return *subject;
    return malformed(v1::ActionKind_Name(asked.kind()) +
                     (of_game ? " takes a gameId of 32 hexadecimal digits, and no playerId"
                              : " takes a playerId of 32 hexadecimal digits, and no gameId"));
}

Result<ActionFilter, v1::Error> read_filter(const Parameters& parameters) {
    ActionFilter filter;
    for (const auto& [name, value] : parameters) {
        if (name == "standing") {
            if (value != "true" && value != "false") return malformed("standing must be true or false");
            filter.standing = value == "true";
            continue;
        }
        if (value.empty() && name == "before") continue;
        auto& id = name == "before" ? filter.before : filter.subject;
        if (id) return malformed("give only one of player and game");
        id = from_hex<Bytes<16>>(value);
        if (!id) return malformed(name + " must be an id of 32 hexadecimal digits");
    }
    return filter;
}

}  // namespace

Result<ActionNote, v1::Error> signed_note(const Call& call, const std::string& by, const std::string& reason) {
    if (is_blank(by)) return malformed("by must say who decides");
    return make_note(call, by, reason);
}

void write_action(Database& db, const StaffAction& action, v1::StaffAction& out) {
    static_assert(int{v1::ACTION_KIND_DISMISS_REPORTS} == static_cast<int>(ActionKind::dismiss_reports));
    static_assert(int{v1::ACTION_KIND_MARK_TEST} == static_cast<int>(ActionKind::mark_test));
    out.set_action_id(to_hex(action.note.id));
    out.set_kind(static_cast<v1::ActionKind>(action.kind));
    write_time(action.note.utc_ms, *out.mutable_time());
    out.set_by(action.note.by);
    out.set_actor(action.note.actor);
    out.set_reason(action.note.reason);
    if (action.undoes) out.set_undoes(to_hex(*action.undoes));
    if (action.undone_by) out.set_undone_by(to_hex(*action.undone_by));
    if (is_about_version(action.kind)) return out.set_version(version_in(action.subject));
    if (is_about_game(action.kind)) return out.set_game_id(to_hex(action.subject));
    const Account account = players::find(db, action.subject).value_or(Account{});
    out.set_player_id(to_hex(action.subject));
    out.set_name(account.name);
    out.set_studio_id(account.studio_id);
    if (action.ban != BanTerms{}) write_ban(action.ban, *out.mutable_ban());
    if (action.kind == ActionKind::clear_name) out.set_cleared_name(cleared_names::name_in(db, action.note.id));
}

Answer list_actions(const Call& call) {
    const auto filter = read_filter(call.parameters);
    if (!filter) return filter.error();
    return Answer::query([filter = *filter](Database& db, const Caller&) {
        if (filter.before && !actions::find(db, *filter.before)) return failure(no_such("action"));
        auto actions = actions::list(db, filter, actions_per_page + 1);
        v1::ListActionsResponse list;
        if (actions.size() > actions_per_page) {
            actions.pop_back();
            list.set_next(to_hex(actions.back().note.id));
        }
        together_for(db, actions, [&](const StaffAction& action) { write_action(db, action, *list.add_actions()); });
        return json(list);
    });
}

Answer post_action(const Call& call, const v1::TakeActionRequest& asked) {
    if (asked.kind() == v1::ACTION_KIND_UNSPECIFIED || !v1::ActionKind_IsValid(asked.kind())) {
        return malformed("kind must be one of the schema's, such as ACTION_KIND_BAN");
    }
    const auto kind = static_cast<ActionKind>(asked.kind());
    if (is_about_version(kind)) return malformed("versions have routes of their own, such as /admin/v1/versions");
    const auto subject = read_subject(asked);
    if (!subject) return subject.error();
    const auto note = signed_note(call, asked.by(), asked.reason());
    if (!note) return note.error();
    if (kind == ActionKind::void_game && is_blank(note->reason)) return malformed("a void needs a reason");
    if (!asked.request_key().empty() && !is_request_key(asked.request_key(), min_key_length)) {
        return malformed("requestKey must be 16 to 64 letters, digits, - or _");
    }
    if (asked.has_ban() && kind != ActionKind::ban) return malformed("only ACTION_KIND_BAN takes a ban");
    const auto terms = read_ban(asked.ban(), note->utc_ms);
    if (!terms) return terms.error();
    return decide(call, *note,
                  [kind, subject = *subject, note = *note, key = asked.request_key(), terms = *terms](Database& db) {
                      const auto action = take_action(db, kind, subject, note, key, terms);
                      return action ? shown(db, *action) : Decision{explain(action.error(), kind)};
                  });
}

Answer undo(const Call& call, const v1::ActionNote& asked) {
    const auto note = signed_note(call, asked.by(), asked.reason());
    if (!note) return note.error();
    return decide(call, *note, [id = call.id, note = *note](Database& db) -> Decision {
        const auto action = actions::find(db, id);
        if (!action) return {failure(no_such("action"))};
        if (action->undoes) return {failure(v1::ERROR_CODE_CONFLICT, "this is an undoing; take the action again")};
        if (is_about_version(action->kind)) {
            return {failure(v1::ERROR_CODE_CONFLICT, "this cannot be undone; roll back to the version that you want")};
        }
        const auto successor = action->undone_by ? actions::find(db, *action->undone_by) : std::nullopt;
        if (successor && !successor->undoes)
            return {failure(v1::ERROR_CODE_CONFLICT, "another ban has replaced this one; undo that")};
        if (!action->undone_by && is_about_game(action->kind)) {
            games::lock(db, action->subject);
            if (!listings::find(db, action->subject)) {
                return {failure(v1::ERROR_CODE_CONFLICT, "the game has been deleted for its age")};
            }
        }
        return shown(db, undo_action(db, *action, note));
    });
}

Answer ban(const Call& call, const v1::ActionNote& asked) {
    const auto note = make_note(call, asked.by(), asked.reason());
    if (!note) return note.error();
    const auto terms = read_ban(asked.ban(), note->utc_ms);
    if (!terms) return terms.error();
    return decide(call, *note, [id = call.id, note = *note, terms = *terms](Database& db) -> Decision {
        const auto action = take_action(db, ActionKind::ban, id, note, {}, terms);
        if (!action) return {explain(action.error(), ActionKind::ban)};
        return {show_player(db, players::find(db, id), note.utc_ms), *action};
    });
}

Answer lift_ban(const Call& call, const v1::ActionNote& asked) {
    const auto note = make_note(call, asked.by(), asked.reason());
    if (!note) return note.error();
    return decide(call, *note, [id = call.id, note = *note](Database& db) -> Decision {
        players::lock(db, {id});
        auto action = actions::standing(db, ActionKind::ban, id);
        if (action) action = undo_action(db, *action, note);
        return {show_player(db, players::find(db, id), note.utc_ms), action};
    });
}

Answer take_name(const Call& call, const v1::ActionNote& asked) {
    const auto note = make_note(call, asked.by(), asked.reason());
    if (!note) return note.error();
    return decide(call, *note, [id = call.id, note = *note](Database& db) -> Decision {
        const auto action = take_action(db, ActionKind::clear_name, id, note, {});
        return {show_player(db, players::find(db, id), note.utc_ms), action ? std::optional(*action) : std::nullopt};
    });
}

}  // namespace match3::server::admin_api

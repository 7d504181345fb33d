// What staff decide about players and games.

#include "server/api/admin.hpp"
#include "server/api/parameters.hpp"
#include "server/log/log.hpp"
#include "server/log/text.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_by_bytes = 100;
constexpr std::size_t max_reason_bytes = 1'000;
constexpr std::size_t min_key_length = 16;
constexpr int actions_per_page = 100;

Response no_such_action() {
    return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such action");
}

Response explain(ActionRefusal refusal, ActionKind kind) {
    switch (refusal) {
        case ActionRefusal::no_subject:
            return is_about_game(kind) ? failure(v1::ERROR_CODE_NOT_FOUND, "there is no such game") : no_such_player();
        case ActionRefusal::is_bot: return failure(v1::ERROR_CODE_NOT_ALLOWED, "this player is the server's bot");
        case ActionRefusal::not_flagged: return failure(v1::ERROR_CODE_CONFLICT, "this player is not flagged");
        case ActionRefusal::void_already:
            return failure(v1::ERROR_CODE_GAME_VOID, "the game is void already, and counts for nothing");
        case ActionRefusal::key_reused: break;
    }
    return failure(v1::ERROR_CODE_CONFLICT, "another request has used this requestKey");
}

bool is_blank(std::string_view text) {
    return text.find_first_not_of(' ') == std::string_view::npos;
}

Response needs_by() {
    return malformed("by must say who decides");
}

Result<ActionNote, Response> make_note(const Services& services, const std::string& by, const std::string& reason) {
    if (by.size() > max_by_bytes || !is_plain_text(by)) {
        return malformed("by must be at most 100 bytes of UTF-8, with no control characters");
    }
    if (reason.size() > max_reason_bytes || !is_plain_text(reason)) {
        return malformed("reason must be at most 1,000 bytes of UTF-8, with no control characters");
    }
    return ActionNote{services.world.random<16>(), services.world.utc_ms(), by, reason};
}

Result<ActionNote, Response> read_note(const Services& services, const Request& request) {
    v1::ActionNote asked;
    if (auto refusal = read_body(request, asked)) return *refusal;
    return make_note(services, asked.by(), asked.reason());
}

struct Decision {
    Response answer;
    /// What was logged, now or before.
    std::optional<StaffAction> action;
};

Decision shown(Store& store, const StaffAction& action) {
    v1::StaffAction out;
    write_action(store, action, out);
    return {json(out), action};
}

/// Once the work is durable, a ban that stands ends the player's connection.
void decide(const Services& services, const Request& request, const ActionNote& note, const Reply& reply,
            std::function<Decision(Store&)> work) {
    if (!services.node.ready()) return reply(unavailable());
    const auto then = [&services, reply, fresh = note.id, address = request.address](Decision decision) {
        const std::optional<StaffAction>& action = decision.action;
        if (action && action->note.id == fresh) {
            log::info(action->undoes ? "staff action undone" : "staff action taken",
                      {{"kind", v1::ActionKind_Name(static_cast<v1::ActionKind>(action->kind))},
                       {is_about_game(action->kind) ? "game" : "player", to_hex(action->subject)},
                       {"by", action->note.by},
                       {"from", address}});
        }
        if (action && action->kind == ActionKind::ban && !action->undoes && !action->undone_by) {
            services.node.expel(action->subject, {Expulsion::Cause::banned});
        }
        reply(std::move(decision.answer));
    };
    services.node.journal().ask(std::move(work), then, [reply] { reply(unavailable()); });
}

Result<Bytes<16>, Response> read_subject(const v1::TakeActionRequest& asked) {
    const bool of_game = is_about_game(static_cast<ActionKind>(asked.kind()));
    const auto subject = from_hex<Bytes<16>>(of_game ? asked.game_id() : asked.player_id());
    if (subject && (of_game ? asked.player_id() : asked.game_id()).empty()) return *subject;
    return malformed(v1::ActionKind_Name(asked.kind()) +
                     (of_game ? " takes a gameId of 32 hexadecimal digits, and no playerId"
                              : " takes a playerId of 32 hexadecimal digits, and no gameId"));
}

void take_action(const Services& services, const Request& request, const Reply& reply) {
    v1::TakeActionRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    if (asked.kind() == v1::ACTION_KIND_UNSPECIFIED || !v1::ActionKind_IsValid(asked.kind())) {
        return reply(malformed("kind must be one of the schema's, such as ACTION_KIND_BAN"));
    }
    const auto kind = static_cast<ActionKind>(asked.kind());
    const auto subject = read_subject(asked);
    if (!subject) return reply(subject.error());
    const auto note = make_note(services, asked.by(), asked.reason());
    if (!note) return reply(note.error());
    if (is_blank(note->by)) return reply(needs_by());
    if (kind == ActionKind::void_game && is_blank(note->reason)) return reply(malformed("a void needs a reason"));
    if (!asked.request_key().empty() && !is_request_key(asked.request_key(), min_key_length)) {
        return reply(malformed("requestKey must be 16 to 64 letters, digits, - or _"));
    }
    decide(services, request, *note, reply,
           [kind, subject = *subject, note = *note, key = asked.request_key()](Store& store) {
               const auto action = store.take_action(kind, subject, note, key);
               return action ? shown(store, *action) : Decision{explain(action.error(), kind)};
           });
}

void undo_action(const Services& services, const Request& request, const ActionId& id, const Reply& reply) {
    const auto note = read_note(services, request);
    if (!note) return reply(note.error());
    if (is_blank(note->by)) return reply(needs_by());
    decide(services, request, *note, reply, [id, note = *note](Store& store) -> Decision {
        const auto action = store.find_action(id);
        if (!action) return {no_such_action()};
        if (action->undoes) return {failure(v1::ERROR_CODE_CONFLICT, "this is an undoing; take the action again")};
        if (!action->undone_by && is_about_game(action->kind)) {
            store.lock_game(action->subject);
            if (!store.find_game(action->subject)) {
                return {failure(v1::ERROR_CODE_CONFLICT, "the game has been deleted for its age")};
            }
        }
        return shown(store, store.undo_action(*action, note));
    });
}

void ban(const Services& services, const Request& request, const PlayerId& id, const Reply& reply) {
    const auto note = read_note(services, request);
    if (!note) return reply(note.error());
    decide(services, request, *note, reply, [id, note = *note](Store& store) -> Decision {
        const auto action = store.take_action(ActionKind::ban, id, note, {});
        if (!action) return {explain(action.error(), ActionKind::ban)};
        return {show_player(store, store.find_player(id), note.utc_ms), *action};
    });
}

void lift_ban(const Services& services, const Request& request, const PlayerId& id, const Reply& reply) {
    const auto note = read_note(services, request);
    if (!note) return reply(note.error());
    decide(services, request, *note, reply, [id, note = *note](Store& store) -> Decision {
        auto action = store.standing_action(ActionKind::ban, id);
        if (action) action = store.undo_action(*action, note);
        return {show_player(store, store.find_player(id), note.utc_ms), action};
    });
}

Result<ActionFilter, Response> read_filter(const Request& request) {
    const auto parameters = read_parameters(request, {"player", "game", "standing", "before"});
    if (!parameters) return parameters.error();
    ActionFilter filter;
    for (const auto& [name, value] : *parameters) {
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

void list_actions(const Services& services, const Request& request, const Reply& reply) {
    const auto filter = read_filter(request);
    if (!filter) return reply(filter.error());
    answer_from_query(services, reply, [filter = *filter](Store& store) {
        if (filter.before && !store.find_action(*filter.before)) return no_such_action();
        auto actions = store.actions(filter, actions_per_page + 1);
        v1::ListActionsResponse list;
        if (actions.size() > actions_per_page) {
            actions.pop_back();
            list.set_next(to_hex(actions.back().note.id));
        }
        for (const StaffAction& action : actions) write_action(store, action, *list.add_actions());
        return json(list);
    });
}

}  // namespace

void write_action(Store& store, const StaffAction& action, v1::StaffAction& out) {
    static_assert(int{v1::ActionKind_MAX} == static_cast<int>(ActionKind::hold));
    out.set_action_id(to_hex(action.note.id));
    out.set_kind(static_cast<v1::ActionKind>(action.kind));
    write_time(action.note.utc_ms, *out.mutable_time());
    out.set_by(action.note.by);
    out.set_reason(action.note.reason);
    if (action.undoes) out.set_undoes(to_hex(*action.undoes));
    if (action.undone_by) out.set_undone_by(to_hex(*action.undone_by));
    if (is_about_game(action.kind)) return out.set_game_id(to_hex(action.subject));
    const Account account = store.find_player(action.subject).value_or(Account{});
    out.set_player_id(to_hex(action.subject));
    out.set_name(account.name);
    out.set_studio_id(account.studio_id);
}

void add_action_routes(GuardedRouter& router, const Services& services) {
    using Id = std::string_view;
    router.add("GET", "/admin/v1/actions",
               [&](const Request& request, Id, const Reply& reply) { list_actions(services, request, reply); });
    router.add("POST", "/admin/v1/actions",
               [&](const Request& request, Id, const Reply& reply) { take_action(services, request, reply); });
    router.add("POST", "/admin/v1/actions/*/undo", by_id(services, undo_action, no_such_action));
    router.add("PUT", "/admin/v1/players/*/ban", by_id(services, ban, no_such_player));
    router.add("DELETE", "/admin/v1/players/*/ban", by_id(services, lift_ban, no_such_player));
}

}  // namespace match3::server

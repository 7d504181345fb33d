#include "server/api/change_log.hpp"

#include <google/protobuf/util/json_util.h>

#include <algorithm>

#include "server/log/text.hpp"
#include "server/messages/json.hpp"
#include "server/store/changes.hpp"

namespace match3::server {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// What a backend does for each player or game, and so perhaps thousands of times a second.
constexpr Scopes everyday_scopes{Scope::accounts, Scope::names, Scope::games, Scope::grants};

// Lines outlast accounts and go into backups, so a field is left out unless it is known to be neither a secret nor a
// player's own data.
constexpr std::string_view logged_fields[] = {"after",      "ban",         "by",         "ends",   "grace_seconds",
                                              "items",      "key_name",    "kind",       "level",  "lifetime_seconds",
                                              "login",      "mode",        "moves",      "number", "provider",
                                              "public_key", "reason",      "replaces",   "roles",  "scopes",
                                              "starts",     "subject",     "booster",    "count",  "tally",
                                              "title",      "competition", "prize_state"};
// These are logged as given, without their values.
constexpr std::string_view masked_fields[] = {"guest_token", "name", "password"};
// A larger body is an upload, and reading it again would hold up moves.
constexpr std::size_t max_detailed_body_bytes = 16'384;

bool is_among(std::span<const std::string_view> names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

std::string details_of(const Route& route, const Call& call) {
    const Request& request = call.request;
    if (route.handler.takes == nullptr || request.body.size() > max_detailed_body_bytes) return {};
    const std::unique_ptr<Message> body(
        google::protobuf::MessageFactory::generated_factory()->GetPrototype(route.handler.takes)->New());
    if (from_json(request.body, *body)) return {};
    const auto& reflection = *body->GetReflection();
    std::vector<const FieldDescriptor*> given;
    reflection.ListFields(*body, &given);
    for (const FieldDescriptor* field : given) {
        const bool is_overruled = field->name() == "by" && call.actor.kind == Actor::Kind::member;
        if (is_among(logged_fields, field->name()) && !is_overruled) continue;
        if (!is_among(masked_fields, field->name()) || field->type() != FieldDescriptor::TYPE_STRING ||
            field->is_repeated()) {
            reflection.ClearField(body.get(), field);
        } else if (!reflection.GetString(*body, field).empty()) {
            reflection.SetString(body.get(), field, "(not logged)");
        }
    }
    std::string details;
    const bool written = google::protobuf::util::MessageToJsonString(*body, &details).ok();
    return written && details != "{}" ? details : "";
}

/// For a request whose path names no player and no game, such as one that makes them.
void take_subject_from(const Response& response, AdminChange& line) {
    for (const bool is_game : {true, false}) {
        // No text inside a value looks like this, since its quotes are escaped.
        const std::string_view field = is_game ? R"("gameId":")" : R"("playerId":")";
        const std::size_t at = line.subject ? std::string::npos : response.body.find(field);
        if (at == std::string::npos) continue;
        const auto id = from_hex<Bytes<16>>(std::string_view(response.body).substr(at + field.size(), 32));
        if (id) line.subject = AdminChange::Subject{*id, is_game};
    }
}

AdminChange line_for(const Route& route, const Call& call, const Answer& answer) {
    const bool everyday = call.actor.kind != Actor::Kind::member && everyday_scopes.has(route.permission.scope);
    AdminChange line{.utc_ms = call.services.world.utc_ms(),
                     .actor = call.actor.label(),
                     .address = call.request.address,
                     .method = call.request.method,
                     .path = valid_utf8(call.request.path),
                     .routine = everyday || answer.routine};
    if (const std::string_view variable = path_variable(route); variable == "playerId" || variable == "gameId") {
        line.subject = AdminChange::Subject{call.id, variable == "gameId"};
    }
    if (!line.routine) line.details = details_of(route, call);
    return line;
}

/// Nobody waits for this. Without it, the line stays unconfirmed.
void note_outcome(Node& node, AdminChange line, const Response& response) {
    if (response.status >= 500 || !node.ready()) return;
    take_subject_from(response, line);
    node.commits().add({[line = std::move(line), done = response.status == 200](Database& db) {
        done ? changes::confirm(db, line) : changes::withdraw(db, line);
    }});
}

Answer::Later logged_ahead(const Services& services, AdminChange line, Answer::Later later) {
    line.confirmed = false;
    return [&node = services.node, line = std::move(line), later = std::move(later)](const Caller& caller,
                                                                                     const Reply& reply) {
        if (!node.ready()) return reply(unavailable());
        const auto go_on = [&node, line, later, caller, reply](std::int64_t number) {
            AdminChange stored = line;
            stored.number = number;
            later(caller, [&node, stored, reply](Response response) {
                note_outcome(node, stored, response);
                reply(std::move(response));
            });
        };
        node.commits().ask([line](Database& db) { return changes::add_numbered(db, line); }, go_on,
                           [reply] { reply(unavailable()); });
    };
}

}  // namespace

Answer with_line_in_log(const Route& route, const Call& call, Answer answer) {
    const bool is_refusal = !answer.work && answer.response.status != 200;
    const bool only_reads = answer.work && !answer.writes && !answer.after && !answer.later;
    if (route.method == "GET" || is_refusal || only_reads) return answer;
    AdminChange line = line_for(route, call, answer);
    if (answer.later && !answer.writes) {
        answer.later = logged_ahead(call.services, std::move(line), std::move(answer.later));
        return answer;
    }
    answer.writes = true;
    answer.work = [work = std::move(answer.work), ready = answer.response, line = std::move(line)](
                      Database& db, const Caller& caller) {
        Response response = work ? work(db, caller) : ready;
        if (response.status != 200) return response;
        AdminChange done = line;
        take_subject_from(response, done);
        changes::add(db, done);
        return response;
    };
    return answer;
}

}  // namespace match3::server

#include "server/api/answers.hpp"

#include "match3/replay/replay.hpp"
#include "match3/v1/api.pb.h"
#include "server/node/json_depth.hpp"
#include "server/node/messages.hpp"

namespace match3::server {
namespace {

int status_for(v1::ErrorCode code) {
    switch (code) {
        case v1::ERROR_CODE_UNAUTHENTICATED: return 401;
        case v1::ERROR_CODE_BANNED:
        case v1::ERROR_CODE_NOT_ALLOWED:
        case v1::ERROR_CODE_SWITCHED_OFF: return 403;
        case v1::ERROR_CODE_BAD_CODE:
        case v1::ERROR_CODE_NOT_FOUND: return 404;
        case v1::ERROR_CODE_METHOD_NOT_ALLOWED: return 405;
        case v1::ERROR_CODE_GAME_UNFINISHED:
        case v1::ERROR_CODE_GAME_VOID:
        case v1::ERROR_CODE_GAME_DAMAGED:
        case v1::ERROR_CODE_TOO_MANY_GAMES:
        case v1::ERROR_CODE_NO_CONTINUE_OFFER:
        case v1::ERROR_CODE_UNSUPPORTED:
        case v1::ERROR_CODE_BUSY:
        case v1::ERROR_CODE_STALE:
        case v1::ERROR_CODE_CONFLICT: return 409;
        case v1::ERROR_CODE_CURSOR_EXPIRED: return 410;
        case v1::ERROR_CODE_TOO_LARGE: return 413;
        case v1::ERROR_CODE_BAD_NAME:
        case v1::ERROR_CODE_BAD_LEVEL: return 422;
        case v1::ERROR_CODE_RATE_LIMITED: return 429;
        case v1::ERROR_CODE_UNAVAILABLE: return 503;
        default: return 400;
    }
}

}  // namespace

Response json(const google::protobuf::Message& message) {
    return {200, "application/json", to_json(message) + "\n", {{"Cache-Control", "no-store"}}};
}

Response failure(v1::ErrorCode code, std::string_view message) {
    return failure(make_error(code, message));
}

Response nothing() {
    return {200, "application/json", "{}\n", {{"Cache-Control", "no-store"}}};
}

Response failure(const v1::Error& error) {
    v1::ErrorResponse body;
    *body.mutable_error() = error;
    Response response = json(body);
    response.status = status_for(error.code());
    if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
    if (response.status == 429 || response.status == 503) response.headers.emplace_back("Retry-After", "1");
    return response;
}

Response malformed(std::string_view message) {
    return failure(v1::ERROR_CODE_MALFORMED, message);
}

Response unavailable() {
    return failure(v1::ERROR_CODE_UNAVAILABLE, database_unavailable().message());
}

Response unauthenticated(Store& store, const Hash& token) {
    if (store.has_moved(token)) return failure(moved_error());
    return failure(v1::ERROR_CODE_UNAUTHENTICATED, "send a player's unexpired token as Authorization: Bearer");
}

Response banned(const PlayerId& player) {
    return failure(banned_error(player));
}

Response readiness(const Node& node) {
    if (node.draining()) return failure(v1::ERROR_CODE_UNAVAILABLE, "the node is draining");
    return node.ready() ? Response{200, "text/plain", "ready\n"}
                        : failure(v1::ERROR_CODE_UNAVAILABLE,
                                  "the server is recovering or stopping, or its database is stalled");
}

Response replay_of(Store& store, const GameListing& game) {
    if (game.void_reason && !game.end_reason) return failure(v1::ERROR_CODE_GAME_VOID, "a void game has no replay");
    if (!game.end_reason) return failure(v1::ERROR_CODE_GAME_UNFINISHED, "a game has its replay once it has ended");
    const std::string name = to_hex(game.id) + std::string(replay_extension);
    return {200,
            "application/octet-stream",
            store.replay(game.number),
            {{"Cache-Control", "no-store"}, {"Content-Disposition", "attachment; filename=\"" + name + '"'}}};
}

std::optional<Response> check_body(const Services& services, const Request& request) {
    const auto cause = check_json_depth(request.body, services.limits.json_depth);
    if (!cause) return std::nullopt;
    ++services.node.counters().limits_hit.json_depth;
    return malformed(*cause);
}

std::optional<Response> read_body(const Request& request, google::protobuf::Message& message) {
    const auto cause = from_json(request.body.empty() ? "{}" : request.body, message);
    return cause ? std::optional(malformed(*cause)) : std::nullopt;
}

Router::Route by_id(const Services& services,
                    void (*route)(const Services&, const Request&, const Bytes<16>& id, const Reply&),
                    Response (*missing)()) {
    return [&services, route, missing](const Request& request, std::string_view text, const Reply& reply) {
        const auto id = from_hex<Bytes<16>>(text);
        id ? route(services, request, *id, reply) : reply(missing());
    };
}

void write_time(std::int64_t utc_ms, google::protobuf::Timestamp& out) {
    out.set_seconds(utc_ms / 1000);
    out.set_nanos(static_cast<std::int32_t>(utc_ms % 1000 * 1'000'000));
}

void answer_from_query(const Services& services, const Reply& reply, std::function<Response(Store&)> work) {
    auto response = std::make_shared<Response>();
    services.query({[work = std::move(work), response](Store& store) { *response = work(store); },
                    [reply, response] { reply(std::move(*response)); }, [reply] { reply(unavailable()); }});
}

void answer_from_commit(const Services& services, const Reply& reply, std::function<Response(Store&)> work) {
    if (!services.node.ready()) return reply(unavailable());
    services.node.journal().ask(std::move(work), reply, [reply] { reply(unavailable()); });
}

Response as_player(Store& store, const Hash& token, const std::optional<Account>& account, const PlayerWork& work) {
    if (!account) return unauthenticated(store, token);
    return account->banned ? banned(account->id) : work(store, *account);
}

void answer_player(const Services& services, const Request& request, const Reply& reply, PlayerWork work) {
    answer_from_query(
        services, reply,
        [hash = token_hash(bearer_token(request)), utc_ms = services.world.utc_ms(), work = std::move(work)](
            Store& store) { return as_player(store, hash, store.find_token(hash, utc_ms), work); });
}

}  // namespace match3::server

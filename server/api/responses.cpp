#include "server/api/responses.hpp"

#include "match3/v1/api.pb.h"
#include "server/messages/errors.hpp"
#include "server/messages/json.hpp"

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
        case v1::ERROR_CODE_FULL:
        case v1::ERROR_CODE_STALE:
        case v1::ERROR_CODE_NOT_ENOUGH_ITEMS:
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

Response unavailable() {
    return failure(database_unavailable());
}

void write_time(std::int64_t utc_ms, google::protobuf::Timestamp& out) {
    out.set_seconds(utc_ms / 1000);
    out.set_nanos(static_cast<std::int32_t>(utc_ms % 1000 * 1'000'000));
}

}  // namespace match3::server

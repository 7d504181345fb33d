#include "server/api/answers.hpp"

#include "match3/v1/api.pb.h"
#include "server/node/messages.hpp"

namespace match3::server {
namespace {

int status_for(v1::ErrorCode code) {
    switch (code) {
        case v1::ERROR_CODE_UNAUTHENTICATED: return 401;
        case v1::ERROR_CODE_BANNED: return 403;
        case v1::ERROR_CODE_NOT_FOUND: return 404;
        case v1::ERROR_CODE_METHOD_NOT_ALLOWED: return 405;
        case v1::ERROR_CODE_GAME_UNFINISHED: return 409;
        case v1::ERROR_CODE_TOO_LARGE: return 413;
        case v1::ERROR_CODE_RATE_LIMITED: return 429;
        case v1::ERROR_CODE_UNAVAILABLE: return 503;
        default: return 400;
    }
}

Response unavailable() {
    return failure(v1::ERROR_CODE_UNAVAILABLE, "the database cannot be used just now; ask again");
}

}  // namespace

Response json(const google::protobuf::Message& message) {
    return {200, "application/json", to_json(message) + "\n", {{"Cache-Control", "no-store"}}};
}

Response failure(v1::ErrorCode code, std::string_view message) {
    v1::ErrorResponse body;
    *body.mutable_error() = make_error(code, message);
    Response response = json(body);
    response.status = status_for(code);
    if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
    if (response.status == 429 || response.status == 503) response.headers.emplace_back("Retry-After", "1");
    return response;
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

void answer_from_commit(const Services& services, const Reply& reply, std::function<Response(Store&)> work,
                        std::function<void()> then) {
    if (!services.node.ready()) return reply(unavailable());
    services.node.journal().ask(
        std::move(work),
        [reply, then = std::move(then)](Response response) {
            if (then) then();
            reply(std::move(response));
        },
        [reply] { reply(unavailable()); });
}

}  // namespace match3::server

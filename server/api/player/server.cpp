#include "server/api/player/handlers.hpp"
#include "server/messages/errors.hpp"

namespace match3::server::player_api {

Answer health(const Call& /*call*/) {
    return Response{200, "text/plain", "ok\n"};
}

Answer readiness(const Call& call) {
    const Node& node = call.services.node;
    if (node.draining()) return make_error(v1::ERROR_CODE_UNAVAILABLE, "the node is draining");
    if (node.ready()) return Response{200, "text/plain", "ready\n"};
    return make_error(v1::ERROR_CODE_UNAVAILABLE, "the server is recovering or stopping, or its database is stalled");
}

Answer list_keys(const Call& call) {
    return Answer::query(
        [keys = call.services.keys.replay](Database& db, const Caller&) { return show_keys(keys->public_keys(db)); });
}

}  // namespace match3::server::player_api

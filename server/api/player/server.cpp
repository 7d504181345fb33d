#include "server/api/player/handlers.hpp"
#include "server/messages/errors.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"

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
        [keys = call.services.keys.replay](Database& db, const Caller&) { return json(list_of_keys(keys->list(db))); });
}

// Only somebody who has the file learns anything, so it needs no token.
Answer find_held_replay(const Call& call) {
    const auto hash = from_hex<Hash>(parameter(call.parameters, "sha256"));
    if (!hash) return malformed("sha256 must be that of the replay's file, as 64 hexadecimal digits");
    return Answer::query([id = call.id, hash = *hash](Database& db, const Caller&) {
        const auto game = listings::find(db, id);
        const std::string file = game ? games::replay(db, game->number) : "";
        v1::HeldReplay answer;
        answer.set_held(!file.empty() && sha256({file}) == hash);
        return json(answer);
    });
}

}  // namespace match3::server::player_api

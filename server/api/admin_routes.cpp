#include <spdlog/spdlog.h>

#include "match3/v1/admin.pb.h"
#include "server/api/answers.hpp"

namespace match3::server {
namespace {

Response no_such_player() {
    return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such player");
}

Response show_player(Store& store, const PlayerId& id) {
    const auto account = store.find_player(id);
    if (!account) return no_such_player();
    v1::Player player;
    player.set_player_id(to_hex(id));
    write_time(account->created_ms, *player.mutable_created());
    player.set_banned(account->banned);
    return json(player);
}

Response show_status(const Node& node, const std::string& version) {
    v1::GetStatusResponse status;
    status.set_version(version);
    status.set_ready(node.ready());
    status.set_connections(static_cast<std::uint32_t>(node.connections()));
    status.set_live_games(static_cast<std::uint32_t>(node.live_games()));
    return json(status);
}

Router::Route ban_route(const Services& services, bool banned) {
    return [&services, banned](const Request&, std::string_view text, const Reply& reply) {
        const auto id = from_hex<PlayerId>(text);
        if (!id) return reply(no_such_player());
        answer_from_commit(
            services, reply,
            [id = *id, banned](Store& store) {
                store.set_banned(id, banned);
                return show_player(store, id);
            },
            [&services, id = *id, banned] {
                spdlog::info("admin: {} player {}", banned ? "ban" : "unban", to_hex(id));
                if (banned) services.node.expel_banned(id);
            });
    };
}

}  // namespace

void add_admin_routes(Router& router, const Services& services, const std::string& token, const std::string& version) {
    using Id = std::string_view;
    // Comparing hashes tells a timing attack nothing about the token.
    const auto add = [&, expected = token_hash(token)](std::string_view method, std::string_view path,
                                                       Router::Route route) {
        router.add(method, path,
                   [expected, route = std::move(route)](const Request& request, Id id, const Reply& reply) {
                       if (token_hash(bearer_token(request)) == expected) return route(request, id, reply);
                       reply(failure(v1::ERROR_CODE_UNAUTHENTICATED, "send the admin token as Authorization: Bearer"));
                   });
    };
    add("GET", "/admin/v1/status",
        [&services, version](const Request&, Id, const Reply& reply) { reply(show_status(services.node, version)); });
    add("GET", "/admin/v1/players/*", [&services](const Request&, Id text, const Reply& reply) {
        answer_from_query(services, reply, [id = from_hex<PlayerId>(text)](Store& store) {
            return id ? show_player(store, *id) : no_such_player();
        });
    });
    add("PUT", "/admin/v1/players/*/ban", ban_route(services, true));
    add("DELETE", "/admin/v1/players/*/ban", ban_route(services, false));

    router.add("GET", "/metrics", [&services](const Request&, Id, const Reply& reply) {
        reply({200, "text/plain; version=0.0.4", metrics_text(services.node)});
    });
}

}  // namespace match3::server

#include <algorithm>

#include "server/api/admin.hpp"
#include "server/api/replay_routes.hpp"
#include "server/log/text.hpp"

namespace match3::server {
namespace {

std::uint64_t total(const std::map<Mode, std::uint64_t>& by_mode) {
    std::uint64_t sum = 0;
    for (const auto& [mode, count] : by_mode) sum += count;
    return sum;
}

Response show_status(const Services& services) {
    Node& node = services.node;
    const HostFacts facts = services.facts();
    v1::GetStatusResponse status;
    status.set_version(facts.version);
    status.set_ready(node.ready());
    status.set_connections(static_cast<std::uint32_t>(node.connections()));
    status.set_live_games(static_cast<std::uint32_t>(
        std::count_if(node.games().begin(), node.games().end(), [](const auto& game) { return !game.second.over(); })));
    write_time(facts.started_ms, *status.mutable_started());
    status.set_moves(node.counters().move_times.total);
    status.set_games_created(total(node.counters().games_created));
    status.set_games_ended(total(node.counters().games_finished));
    status.set_levels(static_cast<std::uint32_t>(node.catalog().all().size()));
    status.set_levels_problem(services.levels.problem());
    status.set_database_problem(valid_utf8(node.database_problem().value_or("")));
    status.set_database_bytes(facts.database_bytes);
    if (facts.last_backup_ms != 0) write_time(facts.last_backup_ms, *status.mutable_last_backup());
    return json(status);
}

void reload_levels(const Services& services, const Reply& reply) {
    services.levels.reload([&services, reply](const Result<LevelShelf::Changes, std::string>& changes) {
        if (!changes) return reply(failure(v1::ERROR_CODE_BAD_LEVEL, changes.error()));
        v1::ReloadLevelsResponse answer;
        answer.set_levels(static_cast<std::uint32_t>(services.node.catalog().all().size()));
        answer.mutable_added()->Add(changes->added.begin(), changes->added.end());
        answer.mutable_changed()->Add(changes->changed.begin(), changes->changed.end());
        answer.mutable_removed()->Add(changes->removed.begin(), changes->removed.end());
        const Identity* identity = services.node.identity();
        if (identity == nullptr) return reply(json(answer));
        answer_from_commit(services, reply, [answer, node = identity->node](Store& store) {
            Roster(store).post({NoticeKind::levels_reloaded, node});
            return json(answer);
        });
    });
}

}  // namespace

void GuardedRouter::add(std::string_view method, std::string_view pattern, Router::Route route) {
    // Comparing hashes tells a timing attack nothing about the token.
    router_.add(method, pattern,
                [expected = expected_, route = std::move(route)](const Request& request, std::string_view id,
                                                                 const Reply& reply) {
                    if (token_hash(bearer_token(request)) == expected) return route(request, id, reply);
                    reply(failure(v1::ERROR_CODE_UNAUTHENTICATED, "send the admin token as Authorization: Bearer"));
                });
}

void add_admin_routes(Router& router, const Services& services, const std::string& token) {
    using Id = std::string_view;
    router.check_first([&](const Request& request) { return check_body(services, request); });
    GuardedRouter guarded(router, token);
    guarded.add("GET", "/admin/v1/status",
                [&](const Request&, Id, const Reply& reply) { reply(show_status(services)); });
    guarded.add("POST", "/admin/v1/levels/reload",
                [&](const Request&, Id, const Reply& reply) { reload_levels(services, reply); });
    add_node_routes(guarded, services);
    add_evidence_routes(guarded, services);
    add_player_routes(guarded, services);
    add_game_routes(guarded, services);
    add_leaderboard_routes(guarded, services);
    add_feed_routes(guarded, services);
    add_action_routes(guarded, services);
    add_search_routes(guarded, services);
    add_replay_routes(guarded, services);

    router.add("GET", "/readyz", [&](const Request&, Id, const Reply& reply) { reply(readiness(services.node)); });
    router.add("GET", "/metrics", [&](const Request&, Id, const Reply& reply) {
        reply({200, "text/plain; version=0.0.4", metrics_text(services)});
    });
}

}  // namespace match3::server

#include <algorithm>

#include "server/api/admin/handlers.hpp"
#include "server/cluster/peers.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/store/notices.hpp"

namespace match3::server::admin_api {
namespace {

std::uint64_t total(const std::map<Mode, std::uint64_t>& by_mode) {
    std::uint64_t sum = 0;
    for (const auto& [mode, count] : by_mode) sum += count;
    return sum;
}

void reload(const Services& services, const Reply& reply) {
    services.levels.reload([&services, reply](const Result<LevelReloader::Changes, std::string>& changes) {
        if (!changes) return reply(failure(v1::ERROR_CODE_BAD_LEVEL, changes.error()));
        v1::ReloadLevelsResponse answer;
        answer.set_levels(static_cast<std::uint32_t>(services.node.catalog().all().size()));
        answer.mutable_added()->Add(changes->added.begin(), changes->added.end());
        answer.mutable_changed()->Add(changes->changed.begin(), changes->changed.end());
        answer.mutable_removed()->Add(changes->removed.begin(), changes->removed.end());
        const Identity* identity = services.node.identity();
        if (identity == nullptr) return reply(json(answer));
        reply_from_commit(services, reply, [answer, node = identity->node](Database& db) {
            notices::post(db, {NoticeKind::levels_reloaded, node});
            return json(answer);
        });
    });
}

void write_webhook(const WebhookFacts& facts, v1::WebhookStatus& out) {
    out.set_waiting(facts.waiting);
    if (facts.waiting != 0) write_time(facts.oldest_ms, *out.mutable_oldest());
    out.set_oldest_cursor(facts.oldest_cursor);
    out.set_problem(facts.problem);
}

v1::ListNodesResponse nodes_of(const Services& services) {
    v1::ListNodesResponse list;
    services.node.peers().write_nodes(list);
    return list;
}

}  // namespace

Answer get_status(const Call& call) {
    const Services& services = call.services;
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
    status.set_game_version(services.levels.served().version.number);
    status.set_levels_problem(services.levels.problem());
    status.set_database_problem(valid_utf8(node.database_problem().value_or("")));
    status.set_replication_problem(facts.replication_problem);
    for (const CertificateFacts& certificate : facts.certificates) {
        v1::CertificateStatus& shown = *status.add_certificates();
        shown.set_port(certificate.port);
        write_time(certificate.expires_ms, *shown.mutable_expires());
        shown.set_problem(certificate.problem);
    }
    if (facts.webhook) write_webhook(*facts.webhook, *status.mutable_webhook());
    status.set_database_bytes(facts.database_bytes);
    if (facts.last_backup_ms != 0) write_time(facts.last_backup_ms, *status.mutable_last_backup());
    return json(status);
}

Answer reload_levels(const Call& call) {
    return Answer::deferred(
        [&services = call.services](const Caller&, const Reply& reply) { reload(services, reply); });
}

Answer list_nodes(const Call& call) {
    const Node& node = call.services.node;
    return node.identity() == nullptr || node.ready() ? json(nodes_of(call.services)) : unavailable();
}

Answer set_draining(const Call& call) {
    const Services& services = call.services;
    if (!services.node.ready()) return unavailable();
    const v1::ListNodesResponse list = nodes_of(services);
    const auto is_meant = [hex = to_hex(call.id)](const v1::ClusterNode& node) { return node.node_id() == hex; };
    const auto found = std::find_if(list.nodes().begin(), list.nodes().end(), is_meant);
    if (found == list.nodes().end()) return no_such("node");
    const bool draining = call.request.method == "PUT";
    const auto could_take_over = [&](const v1::ClusterNode& node) {
        return !is_meant(node) && node.reachable() && !node.draining();
    };
    if (draining && !found->draining() && std::none_of(list.nodes().begin(), list.nodes().end(), could_take_over)) {
        return failure(v1::ERROR_CODE_CONFLICT, "no other node could take its players");
    }
    v1::ClusterNode node = *found;
    node.set_draining(draining);
    return Answer::commit([id = call.id, node](Database& db, const Caller&) {
        notices::post(db, {node.draining() ? NoticeKind::drain : NoticeKind::undrain, id});
        return json(node);
    });
}

}  // namespace match3::server::admin_api

#include <algorithm>

#include "server/api/admin.hpp"
#include "server/node/peers.hpp"

namespace match3::server {
namespace {

Response no_such_node() {
    return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such node");
}

v1::ListNodesResponse nodes_of(const Services& services) {
    v1::ListNodesResponse list;
    services.node.peers().write_nodes(list);
    return list;
}

void set_draining(const Services& services, const Request& request, const NodeId& id, const Reply& reply) {
    if (!services.node.ready()) return reply(unavailable());
    const v1::ListNodesResponse list = nodes_of(services);
    const auto is_meant = [hex = to_hex(id)](const v1::ClusterNode& node) { return node.node_id() == hex; };
    const auto found = std::find_if(list.nodes().begin(), list.nodes().end(), is_meant);
    if (found == list.nodes().end()) return reply(no_such_node());
    const bool draining = request.method == "PUT";
    const auto could_take_over = [&](const v1::ClusterNode& node) {
        return !is_meant(node) && node.reachable() && !node.draining();
    };
    if (draining && !found->draining() && std::none_of(list.nodes().begin(), list.nodes().end(), could_take_over)) {
        return reply(failure(v1::ERROR_CODE_CONFLICT, "no other node could take its players"));
    }
    v1::ClusterNode node = *found;
    node.set_draining(draining);
    answer_from_commit(services, reply, [id, node](Store& store) {
        Roster(store).post({node.draining() ? NoticeKind::drain : NoticeKind::undrain, id});
        return json(node);
    });
}

}  // namespace

void add_node_routes(GuardedRouter& router, const Services& services) {
    router.add("GET", "/admin/v1/nodes", [&](const Request&, std::string_view, const Reply& reply) {
        reply(services.node.identity() == nullptr || services.node.ready() ? json(nodes_of(services)) : unavailable());
    });
    router.add("PUT", "/admin/v1/nodes/*/drain", by_id(services, set_draining, no_such_node));
    router.add("DELETE", "/admin/v1/nodes/*/drain", by_id(services, set_draining, no_such_node));
}

}  // namespace match3::server

#include "server/api/players.hpp"
#include "server/node/peers.hpp"
#include "server/node/showcase.hpp"

namespace match3::server {
namespace {

// Making the list walks every listed game on the node's thread, so all who ask within this time share one.
constexpr Time max_list_age = std::chrono::seconds(1);

struct List {
    Response response;
    Time made_at{};
    /// It may tell of moves that are not durable until this commit is.
    Epoch epoch = 0;
    CommitNumber last_commit = 0;
};

List make_list(Node& node, Time now) {
    Showcase shown = make_showcase(node.watchable_games());
    node.peers().add_showcases(shown.list);
    keep_strongest(shown.list);
    return {json(shown.list), now, node.journal().epoch(), shown.last_commit};
}

void list_games(const Services& services, List& list, const Request& request, const Reply& reply) {
    if (!services.node.ready()) return reply(unavailable());
    Journal& journal = services.node.journal();
    const Time now = services.world.now();
    if (list.epoch != journal.epoch() || now - list.made_at >= max_list_age) list = make_list(services.node, now);
    const auto answer = [&services, request, reply, response = list.response] {
        answer_player(services, request, reply, [response](Store&, const Account&) { return response; });
    };
    if (journal.is_durable(list.last_commit)) return answer();
    journal.add({[](Store&) {}, answer, [reply] { reply(unavailable()); }});
}

}  // namespace

void add_live_routes(Router& router, const Services& services) {
    router.add("GET", "/api/v1/live-games",
               [&, list = std::make_shared<List>()](const Request& request, std::string_view, const Reply& reply) {
                   list_games(services, *list, request, reply);
               });
}

}  // namespace match3::server

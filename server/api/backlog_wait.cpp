#include "server/api/backlog_wait.hpp"

#include "server/services/backlog.hpp"
#include "server/store/backlogs.hpp"

namespace match3::server {
namespace {

void work_off_all(Node& node, const std::vector<PlayerId>& players, const Response& response, const Reply& reply) {
    if (!node.ready()) return reply(unavailable());
    node.commits().ask([players](Database& db) { return work_off(db, players); },
                       [&node, players, response, reply](bool more) {
                           more ? work_off_all(node, players, response, reply) : reply(response);
                       },
                       [reply] { reply(unavailable()); }, Lane::chores);
}

}  // namespace

Answer after_backlog(const Services& services, Answer answer, std::function<Bytes<16>(const Caller&)> subject) {
    const auto response = std::make_shared<Response>();
    answer.work = [work = std::move(answer.work), response](Database& db, const Caller& caller) {
        return *response = work(db, caller);
    };
    return std::move(answer).then_defer(
        [&services, response, subject = std::move(subject)](const Caller& caller, const Reply& reply) {
            // Asked apart from the write, which holds the player's lock.
            const auto players = std::make_shared<std::vector<PlayerId>>();
            const auto look = [players, id = subject(caller)](Database& db) {
                *players = backlogs::concerning(db, id);
                return nothing();
            };
            const auto go_on = [&services, response, players, reply](const Response& looked) {
                if (looked.status != 200) return reply(looked);
                players->empty() ? reply(*response) : work_off_all(services.node, *players, *response, reply);
            };
            reply_from_query(services, go_on, look);
        });
}

}  // namespace match3::server

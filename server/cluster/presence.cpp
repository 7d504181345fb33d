#include "server/cluster/presence.hpp"

namespace match3::server {
namespace {

// Many round trips between nodes, and still short of what a player would call slow.
constexpr Time patience_for_presence = std::chrono::milliseconds(250);

}  // namespace

void Presence::Question::answer() {
    if (then) std::exchange(then, nullptr)(online);
}

void Presence::ask(const std::vector<PlayerId>& players, Answered then) {
    const std::vector<ConnectionId> links = peers_.links();
    const auto question =
        std::make_shared<Question>(Question{world_.now() + patience_for_presence, links.size(), {}, std::move(then)});
    v1::PeerCall call;
    for (const PlayerId& player : players) {
        if (sessions_.find(player) != nullptr) {
            question->online.insert(player);
        } else {
            call.mutable_online()->add_ids(player.data(), player.size());
        }
    }
    if (links.empty() || !call.has_online()) return question->answer();
    waiting_.push_back(question);
    for (const ConnectionId link : links) {
        peers_.call(link, call, [question](const v1::PeerAnswer& part) {
            for (const std::string& id : part.online().ids()) {
                if (const auto player = from_bytes<PlayerId>(id)) question->online.insert(*player);
            }
            if (--question->awaited == 0) question->answer();
        });
    }
}

void Presence::serve(ConnectionId link, const v1::PeerCall& call) {
    v1::PeerMessage message;
    v1::PeerAnswer& answer = *message.mutable_answer();
    answer.set_number(call.number());
    for (const std::string& id : call.online().ids()) {
        const auto player = from_bytes<PlayerId>(id);
        if (player && sessions_.find(*player) != nullptr) answer.mutable_online()->add_ids(id);
    }
    peers_.send(link, message);
}

void Presence::tick() {
    while (deadline() <= world_.now()) {
        const std::shared_ptr<Question> question = std::move(waiting_.front());
        waiting_.pop_front();
        question->answer();
    }
}

}  // namespace match3::server

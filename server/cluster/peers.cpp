#include "server/cluster/peers.hpp"

#include <google/protobuf/util/time_util.h>

#include <algorithm>

#include "server/log/log.hpp"
#include "server/messages/errors.hpp"

namespace match3::server {

void write_sign_in(const Session& session, v1::PeerSignIn& out) {
    out.set_player(session.player.data(), session.player.size());
    out.set_since_us(session.since.count());
    out.set_capabilities(session.capabilities);
}

v1::Error node_unavailable() {
    return make_error(v1::ERROR_CODE_UNAVAILABLE, "the node that has the game cannot be reached just now; ask again");
}

void Peers::update(std::vector<Member> members) {
    members_ = std::move(members);
    // A node whose commit is slow sends its report late.
    const Time patience = std::chrono::milliseconds(limits_.stall_ms) + 2 * between_renewals;
    std::vector<ConnectionId> dead;
    for (auto& [id, link] : links_) {
        const bool listed = is_member(link.epoch);
        if ((link.listed && !listed) || world_.now() - link.heard > patience) dead.push_back(id);
        link.listed = listed;
    }
    for (const ConnectionId link : dead) close(link);
    std::erase_if(silent_, [this](Epoch epoch) { return !is_member(epoch); });
    for (const Member& member : members_) {
        if (member.epoch < commits_.epoch() && !by_epoch_.contains(member.epoch)) dial(member);
    }
    find_workers();
}

void Peers::dial(const Member& member) {
    const ConnectionId link = world_.dial(member.identity.address);
    links_[link] = {member.epoch, world_.now(), true};
    by_epoch_[member.epoch] = link;
    v1::PeerMessage message;
    message.mutable_hello()->set_from_epoch(commits_.epoch());
    message.mutable_hello()->set_to_epoch(member.epoch);
    send(link, message);
}

void Peers::accept(ConnectionId link, const v1::PeerHello& hello) {
    // Another process may have had this address.
    if (!commits_.ready() || hello.to_epoch() != commits_.epoch()) return world_.close(link, 0);
    const Epoch epoch = hello.from_epoch();
    if (const auto old = by_epoch_.find(epoch); old != by_epoch_.end()) close(old->second);
    links_[link] = {epoch, world_.now()};
    by_epoch_[epoch] = link;
    v1::PeerMessage message;
    *message.mutable_pulse() = own_;
    send(link, message);
}

void Peers::report(const v1::PeerPulse& own, bool draining) {
    own_ = own;
    own_.set_draining(draining);
    v1::PeerMessage message;
    *message.mutable_pulse() = own_;
    const std::string bytes = message.SerializeAsString();
    for (const auto& [id, link] : links_) world_.send(id, bytes);
    find_workers();
}

bool Peers::hear(ConnectionId id, const v1::PeerMessage& message) {
    const auto found = links_.find(id);
    if (found == links_.end()) {
        accept(id, message.hello());
        return false;
    }
    Link& link = found->second;
    link.heard = world_.now();
    if (message.has_pulse()) {
        if (!link.report) log::info("linked to a node", {{"epoch", link.epoch}});
        link.report = message.pulse();
        silent_.erase(link.epoch);
        find_workers();
    } else if (message.has_answer()) {
        if (const auto call = link.calls.extract(message.answer().number())) call.mapped()(message.answer());
    }
    return !message.has_pulse() && !message.has_answer();
}

void Peers::close(ConnectionId id) {
    const auto ended = links_.extract(id);
    if (ended.empty()) return;
    const Link& link = ended.mapped();
    by_epoch_.erase(link.epoch);
    if (silent_.insert(link.epoch).second && commits_.ready() && is_member(link.epoch) &&
        !(link.report && link.report->draining())) {
        log::warn("a node cannot be reached", {{"epoch", link.epoch}});
    }
    find_workers();
    world_.close(id, 0);
    v1::PeerAnswer failure;
    *failure.mutable_error() = node_unavailable();
    for (const auto& [number, then] : link.calls) then(failure);
    on_lost(id);
}

void Peers::clear() {
    members_.clear();
    while (!links_.empty()) close(links_.begin()->first);
    workers_.clear();
    silent_.clear();
    own_.clear_showcase();
}

ConnectionId Peers::link_to(Epoch epoch) const {
    const auto found = by_epoch_.find(epoch);
    return found != by_epoch_.end() && !silent_.contains(epoch) ? found->second : 0;
}

std::vector<ConnectionId> Peers::links() const {
    std::vector<ConnectionId> alive;
    for (const auto& [id, link] : links_) {
        if (!silent_.contains(link.epoch)) alive.push_back(id);
    }
    return alive;
}

bool Peers::is_member(Epoch epoch) const {
    return std::any_of(members_.begin(), members_.end(), [&](const Member& member) { return member.epoch == epoch; });
}

const v1::PeerPulse* Peers::report_of(Epoch epoch) const {
    if (epoch == commits_.epoch()) return &own_;
    const ConnectionId link = link_to(epoch);
    if (link == 0) return nullptr;
    const std::optional<v1::PeerPulse>& report = links_.at(link).report;
    return report ? &*report : nullptr;
}

bool Peers::is_draining(const Member& member) const {
    const v1::PeerPulse* report = report_of(member.epoch);
    return report != nullptr ? report->draining() : member.draining;
}

void Peers::find_workers() {
    workers_.clear();
    for (const Member& member : members_) {
        if (!is_draining(member) && !silent_.contains(member.epoch)) workers_.push_back(member.epoch);
    }
}

void Peers::announce(const Session& session, ConnectionId link) {
    v1::PeerMessage message;
    write_sign_in(session, *message.mutable_sign_in());
    send(link, message);
}

void Peers::call(ConnectionId link, const v1::PeerCall& call, std::function<void(const v1::PeerAnswer&)> then) {
    v1::PeerMessage message;
    *message.mutable_call() = call;
    message.mutable_call()->set_number(++last_call_);
    links_.at(link).calls[last_call_] = std::move(then);
    send(link, message);
}

void Peers::write_nodes(v1::ListNodesResponse& out) const {
    for (const Member& member : members_) {
        v1::ClusterNode& node = *out.add_nodes();
        node.set_node_id(to_hex(member.identity.node));
        node.set_address(member.identity.address);
        node.set_version(member.identity.release);
        *node.mutable_started() = google::protobuf::util::TimeUtil::MillisecondsToTimestamp(member.identity.started_ms);
        node.set_draining(is_draining(member));
        node.set_leads(!workers_.empty() && workers_[0] == member.epoch);
        node.set_answering(member.epoch == commits_.epoch());
        const v1::PeerPulse* report = report_of(member.epoch);
        if (report == nullptr) continue;
        node.set_reachable(true);
        node.set_connections(report->connections());
        node.set_live_games(report->live_games());
    }
}

void Peers::add_live_games(v1::ListWatchableGamesResponse& list) const {
    for (const auto& [id, link] : links_) {
        if (link.report) list.mutable_games()->MergeFrom(link.report->showcase());
    }
}

}  // namespace match3::server

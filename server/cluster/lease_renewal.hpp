#pragma once

#include "server/cluster/drain.hpp"
#include "server/cluster/peers.hpp"
#include "server/lobby/queues.hpp"
#include "server/lobby/rooms.hpp"
#include "server/store/notices.hpp"

namespace match3::server {

/// Twice a second, a node among others renews its lease. It also reads who the others are, what it has to hear of,
/// and which games nobody owns.
class LeaseRenewal : Component {
public:
    LeaseRenewal(Runtime& runtime, LiveGames& games, Peers& peers, Drain& drain, Queues& queues, Rooms& rooms)
        : Component(runtime), games_(games), peers_(peers), drain_(drain), queues_(queues), rooms_(rooms) {}

    /// Called for each notice, oldest first.
    std::function<void(const Notice&)> on_notice;

    /// A lease is on the database's clock, which the node has yet to see at its start.
    [[nodiscard]] bool can_renew() const { return knows_the_time_; }
    /// It goes with the moves, so that no other work can cost the node its lease.
    void renew();

    /// `never` until the first `look_around` of an epoch has been answered.
    [[nodiscard]] Time next_look() const { return next_; }
    void look_around();

private:
    struct Reading;

    void step_down();
    void claim_share(std::vector<GameId> unowned);

    LiveGames& games_;
    Peers& peers_;
    Drain& drain_;
    Queues& queues_;
    Rooms& rooms_;
    Time next_ = never;
    bool knows_the_time_ = false;
    /// Nothing before the first look.
    std::optional<notices::Bookmark> bookmark_;
    std::vector<GameId> last_unowned_;
};

}  // namespace match3::server

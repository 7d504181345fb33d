#pragma once

#include "server/runtime/runtime.hpp"

namespace match3::server {

/// Opens tournaments, leagues and seasons when they are due, and takes each through its payout, a slice in each commit.
class CompetitionJob : Component {
public:
    explicit CompetitionJob(Runtime& runtime) : Component(runtime) {}

    [[nodiscard]] Time deadline() const { return next_; }
    /// Only the node that leads does anything, though it would do no harm if several did.
    void run(bool leads);
    /// Has the schedules looked at without delay, because the game has changed.
    void wake() { next_ = next_ == never ? never : Time{}; }

private:
    void rest(Time time) { next_ = world_.now() + time; }

    /// `never` while a commit is under way.
    Time next_{};
};

}  // namespace match3::server

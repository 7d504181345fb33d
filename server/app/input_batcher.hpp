#pragma once

#include "server/domain/world.hpp"

namespace match3::server {

/// While many players each move now and then, waking for every move costs more than the move, and its answer waits for
/// the next commit anyway. So their input is left in the sockets until that is due.
class InputBatcher {
public:
    explicit InputBatcher(Time length) : length_(length) {}

    /// `never` while input is to be read as it comes.
    [[nodiscard]] Time end() const { return end_; }

    /// A wait ends with a read. One that left sockets for the next shows that there is no time to spare.
    void input_read(bool more_waits) {
        end_ = never;
        more_waits_ = more_waits;
    }

    void commit_started(Time now, std::size_t moves, std::size_t players) {
        // With fewer moves a wait saves nothing. With fewer players to each, they are waiting for their answers.
        constexpr std::size_t min_moves = 3;
        constexpr std::size_t min_players_per_move = 8;
        if (more_waits_ || moves < min_moves || moves * min_players_per_move > players) return;
        end_ = std::min(end_, now + length_);
    }

private:
    Time length_;
    Time end_ = never;
    bool more_waits_ = false;
};

}  // namespace match3::server

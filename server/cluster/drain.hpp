#pragma once

#include "server/play/referee.hpp"

namespace match3::server {

/// Empties a node while others carry on. At first it only says that it is not ready, so that a balancer stops sending
/// players. Then it hands games and players over, a few at a time, so that the others are not swamped.
class Drain : Component {
public:
    Drain(Runtime& runtime, LiveGames& games, Referee& referee)
        : Component(runtime), games_(games), referee_(referee) {}

    /// Does nothing if it is under way.
    void begin();
    void cancel() { empties_from_ = never; }

    [[nodiscard]] bool begun() const { return empties_from_ != never; }
    [[nodiscard]] bool empties() const { return empties_from_ <= world_.now(); }
    [[nodiscard]] bool finished() const { return empties() && left() == 0; }

    [[nodiscard]] Time deadline() const { return !begun() || finished() ? never : next_slice_; }
    void tick();

private:
    [[nodiscard]] std::size_t left() const { return games_.all().size() + sessions_.size(); }

    LiveGames& games_;
    Referee& referee_;
    Time empties_from_ = never;
    Time empty_by_{};
    Time next_slice_{};
};

}  // namespace match3::server

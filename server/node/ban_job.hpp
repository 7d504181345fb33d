#pragma once

#include "server/runtime/runtime.hpp"

namespace match3::server {

/// Lifts each ban when its end comes. All that it knows is in the database, so any node can take over.
class BanJob : Component {
public:
    explicit BanJob(Runtime& runtime) : Component(runtime) {}

    [[nodiscard]] Time deadline() const { return next_look_; }
    /// Only the node that leads does anything.
    void run(bool leads);

private:
    Time next_look_{};
};

}  // namespace match3::server

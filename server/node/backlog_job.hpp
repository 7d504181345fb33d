#pragma once

#include "server/runtime/runtime.hpp"

namespace match3::server {

/// Folds the changes of scores into the counts behind ranks, and works off the backlogs that no request waits for.
class BacklogJob : Component {
public:
    explicit BacklogJob(Runtime& runtime) : Component(runtime) {}

    [[nodiscard]] Time deadline() const { return next_slice_; }
    /// Only the node that leads does anything.
    void run(bool leads);

private:
    void rest(Time duration) { next_slice_ = world_.now() + duration; }

    Time next_slice_{};
};

}  // namespace match3::server

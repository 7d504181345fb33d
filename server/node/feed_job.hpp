#pragma once

#include "server/runtime/runtime.hpp"

namespace match3::server {

/// Among other nodes, gives the events that wait their positions in the feed.
class FeedJob : Component {
public:
    explicit FeedJob(Runtime& runtime) : Component(runtime), next_(runtime.has_peers() ? Time{} : never) {}

    [[nodiscard]] Time deadline() const { return next_; }
    void run(bool leads);

private:
    Time next_;
    Time last_try_{};
};

}  // namespace match3::server

#pragma once

#include <algorithm>

#include "server/domain/world.hpp"

namespace match3::server {

/// The database's clock, which is the only one that nodes can compare times on, as far as this node has seen it.
class SharedClock {
public:
    [[nodiscard]] Time at(Time steady) const { return steady + offset_; }
    [[nodiscard]] std::int64_t ms_at(Time steady) const { return at(steady).count() / 1000; }

    /// It showed `ms` at some time between the two. The estimate moves only as far as it must, so that a slow answer
    /// does not spoil it.
    void saw(std::int64_t ms, Time earliest, Time latest) {
        const std::chrono::milliseconds shown(ms);
        offset_ = std::clamp<Time>(offset_, shown - latest, shown + std::chrono::milliseconds(1) - earliest);
    }

private:
    Time offset_{};
};

}  // namespace match3::server

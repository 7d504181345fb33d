#pragma once

#include "server/node/counters.hpp"
#include "server/node/journal.hpp"
#include "server/node/limits.hpp"

namespace match3::server {

/// How long a game may wait for its players, or for repair.
inline constexpr std::chrono::milliseconds max_untouched = std::chrono::days(30);

/// Deletes what has expired, in slices that are too small for a move to notice.
class Upkeep {
public:
    Upkeep(World& world, const Limits& limits, Journal& journal, Counters& counters)
        : world_(world), limits_(limits), journal_(journal), counters_(counters) {}

    [[nodiscard]] Time deadline() const { return next_slice_; }
    /// Only the node that leads deletes anything.
    void tick(bool leads);

private:
    World& world_;
    const Limits& limits_;
    Journal& journal_;
    Counters& counters_;
    Time next_slice_{};
    /// The last notice that had been posted a while before `notices_due_`.
    std::int64_t old_notices_ = 0;
    Time notices_due_{};
};

}  // namespace match3::server

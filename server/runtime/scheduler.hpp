#pragma once

#include <functional>
#include <vector>

#include "server/domain/world.hpp"

namespace match3::server {

/// All that a node does because time has passed. Jobs that are due together run in the order in which they were added.
class Scheduler {
public:
    using Work = std::function<void()>;

    explicit Scheduler(World& world) : world_(world) {}

    /// For a job that knows when it is next due, which may be `never`.
    void at(std::function<Time()> due, Work work);
    /// The first time is at once. While `wanted` gives false, the job is put off.
    void every(
        Time period, Work work, std::function<bool()> wanted = [] { return true; });

    [[nodiscard]] Time deadline() const;
    /// Stops as soon as `goes_on` gives false.
    void run_due(const std::function<bool()>& goes_on);

private:
    struct Entry {
        std::function<Time()> due;
        Work work;
    };

    World& world_;
    std::vector<Entry> entries_;
};

}  // namespace match3::server

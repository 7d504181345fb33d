#include "server/runtime/scheduler.hpp"

#include <algorithm>
#include <memory>

namespace match3::server {

void Scheduler::at(std::function<Time()> due, Work work) {
    entries_.push_back({std::move(due), std::move(work)});
}

void Scheduler::every(Time period, Work work, std::function<bool()> wanted) {
    const auto next = std::make_shared<Time>();
    at([next, wanted = std::move(wanted)] { return wanted() ? *next : never; },
       [this, next, period, work = std::move(work)] {
           *next = world_.now() + period;
           work();
       });
}

Time Scheduler::deadline() const {
    Time first = never;
    for (const Entry& entry : entries_) first = std::min(first, entry.due());
    return first;
}

void Scheduler::run_due(const std::function<bool()>& goes_on) {
    for (const Entry& entry : entries_) {
        if (!goes_on()) return;
        if (entry.due() <= world_.now()) entry.work();
    }
}

}  // namespace match3::server

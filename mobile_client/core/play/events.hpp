#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "match3/client.h"

namespace match3::client {

struct Event {
    std::uint32_t kind = 0;
    std::uint32_t code = 0;
    std::uint32_t number = 0;
    std::string data;
};

/// Orders and news for the host, in one queue so that it sees them in the order in which they arose.
class Events {
public:
    void push(Event event) { queue_.push_back(std::move(event)); }

    /// Takes back the frames that the host has not seen: they were meant for a socket that is gone.
    void drop_frames();

    const match3_event* poll();

private:
    std::vector<Event> queue_;
    std::size_t next_ = 0;
    /// Kept apart from the queue, which may grow while the host reads this.
    std::string lent_data_;
    match3_event lent_{};
};

}  // namespace match3::client

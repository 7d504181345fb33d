#include "play/events.hpp"

#include <algorithm>

namespace match3::client {

void Events::drop_frames() {
    const auto is_frame = [](const Event& event) { return event.kind == MATCH3_EVENT_SEND; };
    const auto unseen = queue_.begin() + static_cast<std::ptrdiff_t>(next_);
    queue_.erase(std::remove_if(unseen, queue_.end(), is_frame), queue_.end());
}

const match3_event* Events::poll() {
    if (next_ == queue_.size()) {
        queue_.clear();
        next_ = 0;
        // Assigning would keep a snapshot's buffer for the rest of the game.
        std::string().swap(lent_data_);
        return nullptr;
    }
    Event& event = queue_[next_++];
    lent_data_.swap(event.data);
    lent_ = {event.kind, event.code, event.number, reinterpret_cast<const std::uint8_t*>(lent_data_.data()),
             lent_data_.size()};
    return &lent_;
}

}  // namespace match3::client

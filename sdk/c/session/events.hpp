#pragma once

#include <algorithm>
#include <deque>
#include <memory>

#include "codec/structs.hpp"
#include "generated/tables.hpp"
#include "match3/session.h"

namespace match3::sdk {

struct Event {
    match3_session_event shown{};
    /// Owns what that points to.
    std::shared_ptr<Arena> arena;
};

/// An event with an error that arose on this side.
inline Event with_error(std::uint32_t kind, std::string_view message,
                        std::uint32_t code = MATCH3_V1_ERROR_CODE_UNSPECIFIED) {
    auto arena = std::make_shared<Arena>();
    Builder error(types::error, *arena);
    error.put(*types::error.field("code"), Value::of(code));
    error.put(*types::error.field("message"), Value::of(arena->keep_text(message)));
    return {{.kind = kind, .error = static_cast<const match3_v1_error*>(error.finish())}, std::move(arena)};
}

/// Null unless the event is an answer of this type.
inline const void* answer_in(const match3_session_event* event, const MessageType& type) {
    return event != nullptr && event->answer_type == type.name ? event->answer : nullptr;
}

/// What the app has yet to see.
class Events {
public:
    void push(Event event) { queue_.push_back(std::move(event)); }
    void log(std::string_view message) { push(with_error(MATCH3_ON_ERROR, message)); }

    const match3_session_event* take() { return lend(queue_.begin()); }

    const match3_session_event* take_answer(std::uint32_t request) {
        return lend(std::ranges::find_if(queue_, [&](const Event& event) {
            return event.shown.kind == MATCH3_ON_ANSWER && event.shown.request == request;
        }));
    }

private:
    const match3_session_event* lend(const std::deque<Event>::iterator& place) {
        lent_ = {};
        if (place == queue_.end()) return nullptr;
        lent_ = std::move(*place);
        queue_.erase(place);
        return &lent_.shown;
    }

    std::deque<Event> queue_;
    Event lent_;
};

}  // namespace match3::sdk

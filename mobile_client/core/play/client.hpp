#pragma once

#include <string>

#include "play/events.hpp"
#include "play/link.hpp"
#include "play/seat.hpp"

/// What the C interface's handle stands for.
struct match3_client {
    match3_client(std::string hello, std::uint32_t jitter_seed) : link(events, std::move(hello), jitter_seed) {}

    match3::client::Events events;
    match3::client::Link link;
    match3::client::Seat seat{events, link};
    std::string token;
    std::uint32_t capabilities = 0;
};

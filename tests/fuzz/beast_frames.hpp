#pragma once

#include <vector>

#include "server/net/frames.hpp"

namespace match3::fuzz {

/// What a server makes of a client's bytes.
struct Reading {
    /// Whole messages, pings and pongs.
    std::vector<std::pair<server::Opcode, std::string>> frames;
    /// To close with, or 0 if the bytes ran out first.
    std::uint16_t code = 0;

    friend bool operator==(const Reading&, const Reading&) = default;
};

/// By Beast's WebSocket stream, which has no limit on fragments.
[[nodiscard]] Reading read_with_beast(std::string_view bytes, std::size_t max_message_bytes);

}  // namespace match3::fuzz

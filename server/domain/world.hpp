#pragma once

// All that the node gets from outside. Since it is passed in, the real node runs in a simulation.

#include <chrono>
#include <cstdint>
#include <span>
#include <string_view>

#include "match3/replay/bytes.hpp"

namespace match3::server {

/// On a clock that never jumps, from any origin.
using Time = std::chrono::microseconds;
inline constexpr Time never = Time::max();

/// Of a player's connection, or of a link to another node. Never 0 and never used twice; a later one is higher.
using ConnectionId = std::uint64_t;

enum class Encoding : std::uint8_t { binary, json };

/// None of these may call back into the node.
class World {
public:
    [[nodiscard]] virtual Time now() const = 0;
    [[nodiscard]] virtual std::int64_t utc_ms() const = 0;
    /// From a secure generator.
    virtual void fill_random(std::span<std::uint8_t> bytes) = 0;
    virtual void send(ConnectionId connection, std::string_view message) = 0;
    /// After what has been sent. The node has forgotten the connection by then.
    virtual void close(ConnectionId connection, std::uint16_t code) = 0;
    /// Opens a link to another node. What is sent on it waits until that has proved itself.
    virtual ConnectionId dial(std::string_view address) = 0;

    template <std::size_t size>
    Bytes<size> random() {
        Bytes<size> bytes{};
        fill_random(bytes);
        return bytes;
    }

    template <class Number>
    Number random_number() {
        Number number = 0;
        for (const std::uint8_t byte : random<sizeof(Number)>()) number = number << 8 | byte;
        return number;
    }

protected:
    ~World() = default;
};

}  // namespace match3::server

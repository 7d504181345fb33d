// Each function makes one frame: a ClientMessage of play.proto.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "wire/messages.hpp"

namespace match3::client {

inline constexpr std::uint32_t protocol_version = 1;

/// `capabilities` has one bit for each value of the enum.
std::string encode_hello(std::string_view token, std::uint32_t capabilities, std::string_view version = {});
std::string encode_ping();
std::string encode_probe(std::uint32_t id);
std::string encode_join(std::string_view game_id, std::optional<std::uint32_t> watched_seat);
std::string encode_leave();
std::string encode_ready(const Nonce& nonce);
std::string encode_move(std::uint32_t on_number, const Move& move);
std::string encode_resign(std::uint32_t continue_number);
std::string encode_lobby(std::string_view request);

}  // namespace match3::client

#pragma once

// The game's values as the schema's messages.

#include <optional>
#include <string>
#include <string_view>

#include "match3/v1/play.pb.h"
#include "server/node/live_game.hpp"

namespace match3::server {

inline constexpr std::uint32_t protocol_version = 1;

[[nodiscard]] std::string to_json(const google::protobuf::Message& message);
/// Returns the cause, in printable ASCII, if the text is not this message.
[[nodiscard]] std::optional<std::string> from_json(std::string_view json, google::protobuf::Message& message);

[[nodiscard]] v1::Error make_error(v1::ErrorCode code, std::string_view message);

/// Nothing if a client with these capabilities can show the level.
[[nodiscard]] std::optional<v1::Error> check_capabilities(const Level& level, std::uint32_t capabilities);

[[nodiscard]] Swap read_swap(const v1::CellPair& pair);
[[nodiscard]] v1::RefusalReason reason_for(Refusal refusal);

void write_terms(const LevelSpec& spec, v1::Goal& goal, v1::Allowance& allowance);
void write_result(const SeatResult& result, v1::SeatResult& out);

// The game must have started.
void write_update(const LiveGame& live, Seat seat, const Diff& diff, GameTime time, v1::Update& out);
void write_snapshot(const LiveGame& live, Seat seat, const Look& look, GameTime time, v1::Snapshot& out);

}  // namespace match3::server

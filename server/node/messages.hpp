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

/// 0 once the end has passed.
[[nodiscard]] std::uint32_t ms_until(Time end, Time now);

[[nodiscard]] v1::Error make_error(v1::ErrorCode code, std::string_view message);
[[nodiscard]] v1::Error database_unavailable();
[[nodiscard]] v1::Error banned_error(const PlayerId& player);
/// For a token that a transfer code has ended.
[[nodiscard]] v1::Error moved_error();
[[nodiscard]] v1::Error rate_limited(std::string_view message, Time wait);
/// `not_found` is the message for that failure.
[[nodiscard]] v1::Error error_for(LoadFailure failure, std::string_view not_found);

/// Nothing if a client with these capabilities can show the game, on this level.
[[nodiscard]] std::optional<v1::Error> check_capabilities(const Level& level, std::uint32_t capabilities,
                                                          const Opening& opening);

/// Nothing if it is neither a swap nor a booster that the schema has.
[[nodiscard]] std::optional<Input::What> read_move(const v1::Move& move);
/// Nothing if there are too many of one.
[[nodiscard]] std::optional<Boosters> read_boosters(const v1::Boosters& counts);
[[nodiscard]] v1::RefusalReason reason_for(Refusal refusal);

void write_area(Area area, v1::Area& out);
void write_boosters(const Boosters& boosters, v1::Boosters& out);
void write_look(const Look& look, v1::Look& out);
void write_terms(const LevelSpec& spec, v1::Goal& goal, v1::Allowance& allowance);
void write_profile(const Profile& profile, v1::Profile& out);
void write_turns(const Turns& turns, v1::Turns& out);
void write_result(const SeatResult& result, v1::SeatResult& out);
void write_ending(const Ending& ending, v1::Ending& out);

/// The game must have started.
void write_snapshot(const LiveGame& live, Seat seat, const Look& look, GameTime time, v1::Snapshot& out);

}  // namespace match3::server

#pragma once

// The game's values as the schema's messages.

#include "match3/level_file/level_file.hpp"
#include "match3/v1/play.pb.h"
#include "server/domain/records.hpp"
#include "server/domain/world.hpp"

namespace match3::server {

inline constexpr std::uint32_t protocol_version = 1;

/// 0 once the end has passed.
[[nodiscard]] std::uint32_t ms_until(Time end, Time now);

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
void write_terrain(const Terrain& terrain, int board_width, v1::Terrain& out);
void write_turns(const Turns& turns, v1::Turns& out);
void write_result(const SeatResult& result, v1::SeatResult& out);
void write_ending(const Ending& ending, v1::Ending& out);

void write_person(const Account& account, v1::Person& out);
void write_person(const SeatListing& seat, v1::Person& out);
void write_ban(const BanTerms& terms, v1::Ban& out);
void write_rating(Rating rating, v1::Rating& out);

}  // namespace match3::server

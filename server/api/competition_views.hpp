#pragma once

// Tournaments, leagues and seasons, as the routes for players and those for staff show them.

#include "match3/game_folder/translations.hpp"
#include "match3/v1/competitions.pb.h"
#include "server/api/call.hpp"
#include "server/domain/competitions.hpp"

namespace match3::server {

struct CompetitionReader {
    Audience audience{};
    /// The player who asks, or whose group staff ask for.
    std::optional<PlayerId> player;
    Translator translator;
    std::int64_t utc_ms = 0;
};

/// With the player's own part in it, or for staff with its counts.
void write_competition(Database& db, const Competition& competition, const CompetitionReader& reader,
                       v1::Competition& out);
void write_entered(const EnteredCompetition& entered, const Translator& translator, v1::CompetitionResult& out);

/// The parameter "after" of a competition's standings. 0: the first page.
[[nodiscard]] Result<std::int64_t, v1::Error> read_standings_cursor(const Parameters& parameters);
/// A GetCompetitionResponse, or why there is none.
[[nodiscard]] Response show_competition(Database& db, const CompetitionId& id, const CompetitionReader& reader,
                                        std::int64_t after);

}  // namespace match3::server

#pragma once

#include "match3/v1/competition_results.pb.h"
#include "server/domain/competitions.hpp"

namespace match3::server {

/// In the game's own language.
void write_competition_result(const Competition& competition, const CompetitionEntry& entry,
                              v1::CompetitionResult& out);

}  // namespace match3::server

#pragma once

// The admin API's answers, printed for a person.

#include "match3/v1/admin.pb.h"
#include "match3/v1/evidence.pb.h"
#include "match3/v1/publishing.pb.h"

namespace match3::tools {

void show(const v1::GetStatusResponse& status);
void show(const v1::ClusterNode& node);
void show(const v1::ListNodesResponse& list);
void show(const v1::ReloadLevelsResponse& reload);
void show(const v1::GameVersion& version);
void show(const v1::ListVersionsResponse& list);
void show(const v1::Player& player);
void show(const v1::Game& game);
void show(const v1::SearchResponse& found);
void show(const v1::ListLiveGamesResponse& list);
void show(const v1::ListEventsResponse& list);
void show(const v1::ListPlayerGamesResponse& list, const std::string& player_id);
void show(const v1::ListStoredLeaderboardsResponse& list);
void show(const v1::Leaderboard& board);
void show(const v1::GetLeaderboardResponse& page);
void show(const v1::ListFlaggedPlayersResponse& list);
void show(const v1::ListReportedPlayersResponse& list);
void show(const v1::ListReportsResponse& list);
void show(const v1::GetMapResponse& map);
void show(const v1::PlayerEvidence& evidence);
void show(const v1::StaffAction& action);
void show(const v1::ListActionsResponse& list);

}  // namespace match3::tools

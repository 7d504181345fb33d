#pragma once

// The handlers of the routes for tournaments, leagues and seasons, and what they add to the feed and to an export.

#include "server/api/call.hpp"
#include "server/domain/feed.hpp"

namespace match3::v1 {
class DecidePrizeRequest;
class Event;
class ExportResponse;
class StopCompetitionRequest;
}  // namespace match3::v1

namespace match3::server {

struct PlayerData;

namespace player_api {

Answer list_competitions(const Call& call);
Answer get_competition(const Call& call);
Answer enter_competition(const Call& call);
void write_exported_competitions(const PlayerData& data, v1::ExportResponse& out);

}  // namespace player_api

namespace admin_api {

Answer list_competitions(const Call& call);
Answer get_competition(const Call& call);
Answer end_competition(const Call& call, const v1::StopCompetitionRequest& asked);
Answer cancel_competition(const Call& call, const v1::StopCompetitionRequest& asked);
Answer list_held_prizes(const Call& call);
Answer list_player_results(const Call& call);
Answer put_prize(const Call& call, const v1::DecidePrizeRequest& asked);
void write_competition_event(Database& db, const Event& event, v1::Event& out);

}  // namespace admin_api
}  // namespace match3::server

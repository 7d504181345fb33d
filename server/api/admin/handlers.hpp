#pragma once

// The handlers of the admin port's routes, by their files.

#include "match3/v1/admin.pb.h"
#include "match3/v1/archive.pb.h"
#include "match3/v1/editing.pb.h"
#include "server/api/subjects.hpp"
#include "server/domain/actions.hpp"
#include "server/domain/feed.hpp"

namespace match3::server {
struct LeaderboardReader;
}

namespace match3::server::admin_api {

// server.cpp
Answer get_status(const Call& call);
Answer reload_levels(const Call& call);
Answer list_nodes(const Call& call);
Answer set_draining(const Call& call);

// metrics.cpp
Answer metrics(const Call& call);

// feed.cpp
Answer list_events(const Call& call);
Answer move_webhook(const Call& call, const v1::MoveWebhookRequest& asked);
v1::Event show_event(Database& db, const Event& event, const std::string& cursor, const LeaderboardReader& reader);

// search.cpp
Answer search(const Call& call);

// players.cpp
Answer find_or_create_player(const Call& call, const v1::FindOrCreatePlayerRequest& asked);
Answer find_player(const Call& call);
Answer get_player(const Call& call);
Answer delete_player(const Call& call);
Answer set_name(const Call& call);
Answer get_progress(const Call& call);
Answer issue_token(const Call& call, const v1::IssueTokenRequest& asked);
Answer list_games(const Call& call);

// games.cpp
Answer create_game(const Call& call, const v1::CreateGameRequest& asked);
Answer get_game(const Call& call);
Answer get_replay(const Call& call);
Answer grant_boosters(const Call& call, const v1::GrantBoostersRequest& asked);
Answer grant_continue(const Call& call, const v1::GrantContinueRequest& asked);
Answer end_game(const Call& call, const v1::EndGameRequest& asked);
Answer cancel_game(const Call& call);
Answer list_live_games(const Call& call);

// leaderboards.cpp
Answer list_leaderboards(const Call& call);
Answer get_leaderboard(const Call& call);
Answer put_leaderboard(const Call& call, const v1::PutLeaderboardRequest& asked);

// replays.cpp
Answer list_replays(const Call& call);

// keys.cpp
Answer list_keys(const Call& call);
Answer rotate_key(const Call& call, const v1::RotateKeyRequest& asked);
Answer revoke_key(const Call& call, const v1::RevokeKeyRequest& asked);

// evidence.cpp
Answer list_flagged(const Call& call);
Answer get_evidence(const Call& call);

// reports.cpp
Answer list_reported(const Call& call);
Answer list_reports(const Call& call);

// actions.cpp
Answer list_actions(const Call& call);
Answer post_action(const Call& call, const v1::TakeActionRequest& asked);
Answer undo(const Call& call, const v1::ActionNote& asked);
Answer ban(const Call& call, const v1::ActionNote& asked);
Answer lift_ban(const Call& call, const v1::ActionNote& asked);
Answer take_name(const Call& call, const v1::ActionNote& asked);

// parts.cpp
Answer list_missing_parts(const Call& call);
Answer read_parts(const Call& call);
Answer store_parts(const Call& call);

// versions.cpp
Answer list_versions(const Call& call);
Answer publish(const Call& call, const v1::PublishRequest& asked);
Answer set_current_version(const Call& call, const v1::SetCurrentVersionRequest& asked);
Answer unpublish(const Call& call, const v1::ActionNote& asked);
Answer list_source_files(const Call& call);
Answer save_source_files(const Call& call, const v1::SaveSourceFilesRequest& asked);

// What those files share

void write_player(Database& db, const Account& account, std::int64_t utc_ms, v1::Player& out);
[[nodiscard]] Response show_player(Database& db, const std::optional<Account>& account, std::int64_t utc_ms);
void write_game(Database& db, const GameListing& game, v1::Game& out);
/// For the log. `by` must name somebody.
Result<ActionNote, v1::Error> signed_note(const Call& call, const std::string& by, const std::string& reason);
void write_action(Database& db, const StaffAction& action, v1::StaffAction& out);

}  // namespace match3::server::admin_api

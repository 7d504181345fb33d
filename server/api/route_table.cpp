// Every route of the API. docs/openapi.json is made from these tables, and a test holds the manual against them.

#include "server/api/admin/handlers.hpp"
#include "server/api/admin/staff/handlers.hpp"
#include "server/api/player/handlers.hpp"
#include "server/api/routes.hpp"

namespace match3::server {
namespace {

using enum Permission;

constexpr RouteLimit new_guests{&Limits::guests_per_minute, &LimitsHit::guest_rate};
// Each of these costs a commit.
constexpr RouteLimit account_changes{&Limits::account_changes_per_minute, &LimitsHit::account_rate};
constexpr RouteLimit staff_sign_ins{&Limits::staff_sign_ins_per_minute, &LimitsHit::request_rate};
// This is where a code would be guessed.
constexpr RouteLimit transfers{&Limits::transfers_per_minute, &LimitsHit::transfer_rate};
constexpr RouteLimit shared_games{&Limits::shared_games_per_minute, &LimitsHit::request_rate};

}  // namespace

std::span<const Route> public_routes() {
    using namespace player_api;
    // clang-format off
    static const Route routes[] = {
        {"GET", "/healthz", anybody, health, "text/plain",
         "Succeeds while the process runs"},
        {"GET", "/readyz", anybody, readiness, "text/plain",
         "Succeeds while the server can store moves and takes players"},
        {"GET", "/api/v1/levels", anybody, list_levels, "ListLevelsResponse",
         "Every level that a player can choose, or those with these ids", "ids language"},
        {"GET", "/api/v1/levels/{level}", anybody, get_level, "LevelSummary",
         "One level", "language"},
        {"GET", "/api/v1/practice", anybody, list_practice, "ListPracticeResponse",
         "A page of the practice list", "first limit language"},
        {"GET", "/api/v1/game", anybody, describe_game, "GameDescription",
         "The game's name, look, links and languages, and the oldest client that may play"},
        {"GET", "/api/v1/keys", anybody, list_keys, "ListKeysResponse",
         "The public keys that sign replays or once did"},
        
        {"POST", "/api/v1/guests", anybody, create_guest, "CreateGuestResponse",
         "Makes a guest", "", new_guests},
        {"PUT", "/api/v1/guest-cookie", account, renew_cookie, "application/json",
         "Sets or renews the guest's cookie"},
        {"POST", "/api/v1/guest-cookie/token", anybody, recall_guest, "RecallGuestResponse",
         "Gives back the token that the guest's cookie holds"},
        {"GET", "/api/v1/me", player, get_me, "Me",
         "The player's name and ratings"},
        {"PUT", "/api/v1/me/name", player, {set_name, v1::SetNameRequest::descriptor()}, "Me",
         "Sets or clears the player's name", "", account_changes},
        {"POST", "/api/v1/me/transfer-code", player, create_transfer_code, "CreateTransferCodeResponse",
         "Makes a code that moves a guest's account", "", account_changes},
        {"POST", "/api/v1/transfers", anybody, redeem_transfer_code, "CreateGuestResponse",
         "Moves an account to this device", "", transfers},
        {"POST", "/api/v1/sign-in", anybody, sign_in, "SignInResponse",
         "Signs in with an ID token, or links its identity to the player whose token is sent", "", new_guests},
        {"GET", "/api/v1/sign-in/providers", anybody, list_providers, "ListSignInProvidersResponse",
         "The providers with which a page can sign in"},
        {"POST", "/api/v1/sign-in/begin", anybody, begin_sign_in, "BeginSignInResponse",
         "The provider's URL for a page to open", "", account_changes},
        {"GET", "/sign-in/{provider}", anybody, hand_sign_in_back, "text/html",
         "Where a provider sends the browser back to"},
        {"POST", "/sign-in/{provider}", anybody, hand_sign_in_back, "text/html",
         "The same, for a provider that posts a form"},
        {"POST", "/api/v1/sign-in/finish", anybody, finish_sign_in, "FinishSignInResponse",
         "Exchanges the provider's code for an ID token", "", account_changes},
        {"GET", "/api/v1/me/sign-ins", account, list_sign_ins, "SignIns",
         "The player's identities and devices, and whether they have a recovery code"},
        {"DELETE", "/api/v1/me/identities/{identityId}", player, remove_identity, "application/json",
         "Unlinks an identity, unless it is the last", "", account_changes},
        {"DELETE", "/api/v1/me/devices/{deviceId}", account, sign_device_out, "application/json",
         "Signs a device out", "", account_changes},
        {"POST", "/api/v1/me/recovery-code", player, create_recovery_code, "CreateRecoveryCodeResponse",
         "Makes a code that signs in to the account, and does not expire", "", account_changes},
        {"POST", "/api/v1/recoveries", anybody, recover, "SignInResponse",
         "Signs in with such a code", "", transfers},
        {"GET", "/api/v1/me/export", account, export_data, "ExportResponse",
         "What the server holds about the player", "before"},
        {"POST", "/api/v1/me/sign-out", token, end_token, "application/json",
         "Ends this token", "", account_changes},
        {"DELETE", "/api/v1/me", account, delete_me, "application/json",
         "Deletes the account", "", account_changes},
        
        {"GET", "/api/v1/map", player, get_map, "GetMapResponse",
         "A page of the campaign, with its chapters and the player's progress", "first around limit language"},
        {"GET", "/api/v1/campaign", player, get_campaign, "GetCampaignResponse",
         "The campaign's levels, with the player's progress"},
        {"GET", "/api/v1/modes", player, get_modes, "GetModesResponse",
         "Each mode's numbers, and the player's try at the day's level"},
        {"GET", "/api/v1/leaderboards", player, list_leaderboards, "ListLeaderboardsResponse",
         "The current leaderboards, each with the player's entry", "first limit language"},
        {"GET", "/api/v1/leaderboards/{leaderboard}", player, get_leaderboard, "GetLeaderboardResponse",
         "A page of a leaderboard", "limit around after before language"},
        
        {"GET", "/api/v1/games", player, list_games, "ListGamesResponse",
         "The player's games, newest first", "before"},
        {"GET", "/api/v1/games/{gameId}", player, get_game, "GameSummary",
         "One of the player's games, or a finished one that was listed to watch"},
        {"GET", "/api/v1/games/{gameId}/replay", player, get_replay, "application/octet-stream",
         "Such a game's replay"},
        {"POST", "/api/v1/games/{gameId}/resign", player, resign, "application/json",
         "Gives a game up, or declines its continue"},
        {"POST", "/api/v1/games/{gameId}/withdraw", player, withdraw, "application/json",
         "Calls off a game that has not started"},
        {"POST", "/api/v1/games/{gameId}/continue-requests", player, request_continue, "application/json",
         "Says yes to a continue"},
        {"GET", "/api/v1/live-games", player, list_live_games, "ListWatchableGamesResponse",
         "Races and duels to watch"},
        {"POST", "/api/v1/games/{gameId}/share", player, share_game, "ShareGameResponse",
         "The code of a link to a replay"},
        {"GET", "/api/v1/shared-games/{code}", anybody, get_shared_game, "SharedGame",
         "The replay behind such a link", "language", shared_games},
    };
    // clang-format on
    return routes;
}

std::span<const Route> admin_routes() {
    using namespace admin_api;
    using namespace staff_api;
    // clang-format off
    static const Route routes[] = {
        {"GET", "/readyz", anybody, player_api::readiness, "text/plain",
         "Succeeds while the server can store moves and takes players"},
        {"GET", "/metrics", anybody, metrics, "text/plain",
         "Metrics, in Prometheus's format"},
        {"GET", "/admin/v1/status", Scope::status, get_status, "GetStatusResponse",
         "Version, readiness, counts and problems"},
        {"POST", "/admin/v1/levels/reload", Scope::design, reload_levels, "ReloadLevelsResponse",
         "Reads the folder of levels again"},
        {"GET", "/admin/v1/versions", Scope::status, list_versions, "ListVersionsResponse",
         "The published versions of the game, and which is current"},
        {"POST", "/admin/v1/versions", Scope::design, publish, "GameVersion",
         "Publishes a version whose parts have been uploaded"},
        {"PUT", "/admin/v1/current-version", Scope::design, set_current_version, "ListVersionsResponse",
         "Makes a stored version the current one"},
        {"DELETE", "/admin/v1/current-version", Scope::design, unpublish, "ListVersionsResponse",
         "Has each node serve its own game again"},
        {"POST", "/admin/v1/parts", Scope::design, {store_parts, v1::Parts::descriptor()}, "application/json",
         "Uploads parts of files"},
        {"POST", "/admin/v1/parts/missing", Scope::design, {list_missing_parts, v1::PartHashes::descriptor()}, "PartHashes",
         "Which of these parts are not stored"},
        {"POST", "/admin/v1/parts/read", Scope::design, {read_parts, v1::PartHashes::descriptor()}, "Parts",
         "Downloads parts of files"},
        {"GET", "/admin/v1/nodes", Scope::status, list_nodes, "ListNodesResponse",
         "The nodes that share the database"},
        {"PUT", "/admin/v1/nodes/{nodeId}/drain", Scope::operate, set_draining, "ClusterNode",
         "Has a node hand its games over and take no players"},
        {"DELETE", "/admin/v1/nodes/{nodeId}/drain", Scope::operate, set_draining, "ClusterNode",
         "Ends a drain"},
        {"GET", "/admin/v1/events", Scope::read, list_events, "ListEventsResponse",
         "The next events of the feed", "after limit"},
        {"GET", "/admin/v1/search", Scope::read, search, "SearchResponse",
         "Finds players and games by an id, a link, a name or a studio id", "q"},
        
        {"POST", "/admin/v1/players", Scope::accounts, find_or_create_player, "Player",
         "The player with a studio id, who is made the first time"},
        {"GET", "/admin/v1/players", Scope::read, find_player, "Player",
         "The player with a studio id", "studioId"},
        {"GET", "/admin/v1/players/{playerId}", Scope::read, get_player, "Player",
         "One player"},
        {"DELETE", "/admin/v1/players/{playerId}", Scope::erase, delete_player, "Player",
         "Deletes an account"},
        {"PUT", "/admin/v1/players/{playerId}/name", Scope::names, {set_name, v1::SetNameRequest::descriptor()}, "Player",
         "Sets or clears a player's name"},
        {"POST", "/admin/v1/players/{playerId}/tokens", Scope::accounts, issue_token, "IssueTokenResponse",
         "Issues a token for a player's client"},
        {"GET", "/admin/v1/players/{playerId}/games", Scope::read, list_games, "ListPlayerGamesResponse",
         "A player's games, newest first", "before"},
        
        {"POST", "/admin/v1/games", Scope::games, create_game, "Game",
         "Makes a game"},
        {"GET", "/admin/v1/games/{gameId}", Scope::read, get_game, "Game",
         "One game"},
        {"GET", "/admin/v1/games/{gameId}/replay", Scope::read, get_replay, "application/octet-stream",
         "A finished game's replay"},
        {"POST", "/admin/v1/games/{gameId}/continues", Scope::grants, grant_continue, "Game",
         "Grants a continue"},
        {"POST", "/admin/v1/games/{gameId}/end", Scope::games, end_game, "Game",
         "Has a player forfeit"},
        {"POST", "/admin/v1/games/{gameId}/cancel", Scope::games, cancel_game, "Game",
         "Makes an unfinished game void"},
        {"GET", "/admin/v1/live-games", Scope::read, list_live_games, "ListLiveGamesResponse",
         "The unfinished games that nodes have in memory", "after"},
        
        {"GET", "/admin/v1/sign-in", anybody, list_sign_in_ways, "StaffSignInWays",
         "How staff can sign in"},
        {"POST", "/admin/v1/sessions", anybody, sign_in_by_password, "StaffSession",
         "Signs in by password", "", staff_sign_ins},
        {"POST", "/admin/v1/provider-sign-ins", anybody, begin_provider_sign_in, "StaffRedirect",
         "Begins a sign-in by OpenID Connect", "", staff_sign_ins},
        {"GET", "/sign-in/{provider}", anybody, player_api::hand_sign_in_back, "text/html",
         "Where a provider sends the browser back to, which leads on to the page"},
        {"POST", "/sign-in/{provider}", anybody, player_api::hand_sign_in_back, "text/html",
         "The same, for a provider that has the browser post a form"},
        {"POST", "/admin/v1/provider-sessions", anybody, finish_provider_sign_in, "StaffSession",
         "Signs in by OpenID Connect", "", staff_sign_ins},
        {"GET", "/admin/v1/me", Scope::status, describe_caller, "AdminCaller",
         "Who calls, and their scopes"},
        {"PUT", "/admin/v1/me/password", Scope::status, change_password, "StaffMember",
         "Changes their own password"},
        {"DELETE", "/admin/v1/me/session", Scope::status, end_own_session, "application/json",
         "Signs out"},
        {"GET", "/admin/v1/staff", Scope::staff, list_members, "ListStaffResponse",
         "The members of staff"},
        {"POST", "/admin/v1/staff", Scope::staff, add_member, "StaffMember",
         "Adds a member of staff"},
        {"PUT", "/admin/v1/staff/{login}", Scope::staff, change_member, "StaffMember",
         "Changes a member's roles, password or identity"},
        {"DELETE", "/admin/v1/staff/{login}", Scope::staff, remove_member, "application/json",
         "Removes a member of staff"},
        {"DELETE", "/admin/v1/staff/{login}/sessions", Scope::staff, sign_member_out, "StaffMember",
         "Signs a member out everywhere"},
        {"GET", "/admin/v1/api-keys", Scope::staff, list_api_keys, "ListApiKeysResponse",
         "The API keys, without their tokens"},
        {"POST", "/admin/v1/api-keys", Scope::staff, create_api_key, "ApiKey",
         "Makes an API key"},
        {"DELETE", "/admin/v1/api-keys/{name}", Scope::staff, revoke_api_key, "application/json",
         "Revokes an API key"},
        {"GET", "/admin/v1/changes", Scope::log, list_changes, "ListChangesResponse",
         "The log of changes, newest first", "actor about routine before"},
        
        {"GET", "/admin/v1/leaderboards", Scope::read, list_leaderboards, "ListStoredLeaderboardsResponse",
         "The leaderboards, newest first", "kind before"},
        {"GET", "/admin/v1/leaderboards/{leaderboard}", Scope::read, get_leaderboard, "GetLeaderboardResponse",
         "A page of a leaderboard", "limit around after before"},
        {"PUT", "/admin/v1/leaderboards/{leaderboard}", Scope::leaderboards, put_leaderboard, "Leaderboard",
         "Makes or changes a named leaderboard"},
        
        {"GET", "/admin/v1/replays", Scope::read, list_replays, "ExportReplaysResponse",
         "A page of finished games' replays", "player mode from until after limit"},
        {"GET", "/admin/v1/keys", Scope::status, player_api::list_keys, "ListKeysResponse",
         "The public keys that sign replays or once did"},
        {"POST", "/admin/v1/keys/rotate", Scope::operate, rotate_key, "ListKeysResponse",
         "Lets a new key sign replays"},
        
        {"GET", "/admin/v1/flags", Scope::read, list_flagged, "ListFlaggedPlayersResponse",
         "The flagged players, the latest flag first", "after"},
        {"GET", "/admin/v1/players/{playerId}/evidence", Scope::read, get_evidence, "PlayerEvidence",
         "What detection has found of a player"},
        {"GET", "/admin/v1/actions", Scope::read, list_actions, "ListActionsResponse",
         "The log of staff's actions, newest first", "player game standing before"},
        {"POST", "/admin/v1/actions", Scope::moderate, post_action, "StaffAction",
         "Clears, hides or bans a player, or voids or holds a game"},
        {"POST", "/admin/v1/actions/{actionId}/undo", Scope::moderate, undo, "StaffAction",
         "Undoes such an action"},
        {"PUT", "/admin/v1/players/{playerId}/ban", Scope::moderate, ban, "Player",
         "Bans a player"},
        {"DELETE", "/admin/v1/players/{playerId}/ban", Scope::moderate, lift_ban, "Player",
         "Lifts a ban"},
    };
    // clang-format on
    return routes;
}

}  // namespace match3::server

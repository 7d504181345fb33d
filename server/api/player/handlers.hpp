#pragma once

// The handlers of the public port's routes, by their files.

#include "match3/v1/api.pb.h"
#include "match3/v1/sign_in.pb.h"
#include "server/api/subjects.hpp"
#include "server/domain/ways_in.hpp"

namespace match3::server::player_api {

// server.cpp
Answer health(const Call& call);
Answer readiness(const Call& call);
Answer list_keys(const Call& call);
Answer find_held_replay(const Call& call);

// levels.cpp
Answer describe_game(const Call& call);
Answer list_levels(const Call& call);
Answer get_level(const Call& call);
Answer list_practice(const Call& call);
Answer get_modes(const Call& call);

// map.cpp
Answer get_map(const Call& call);
Answer get_campaign(const Call& call);

// accounts.cpp
Answer create_guest(const Call& call, const v1::CreateGuestRequest& asked);
Answer get_me(const Call& call);
Answer set_name(const Call& call);
Answer create_transfer_code(const Call& call);
Answer redeem_transfer_code(const Call& call, const v1::RedeemTransferCodeRequest& asked);
Answer export_data(const Call& call);
Answer end_token(const Call& call);
Answer delete_me(const Call& call);

// sign_in.cpp
Answer sign_in(const Call& call, const v1::SignInRequest& asked);
Answer remove_identity(const Call& call);
Answer list_providers(const Call& call);
Answer begin_sign_in(const Call& call, const v1::BeginSignInRequest& asked);
Answer hand_sign_in_back(const Call& call);
Answer finish_sign_in(const Call& call, const v1::FinishSignInRequest& asked);
Answer create_recovery_code(const Call& call);
Answer recover(const Call& call, const v1::RecoverRequest& asked);

// devices.cpp
Answer list_sign_ins(const Call& call);
Answer sign_device_out(const Call& call);

// cookie.cpp
Answer renew_cookie(const Call& call);
Answer recall_guest(const Call& call);

// leaderboards.cpp
Answer list_leaderboards(const Call& call);
Answer get_leaderboard(const Call& call);

// games.cpp
Answer list_games(const Call& call);
Answer get_game(const Call& call);
Answer get_replay(const Call& call);
Answer resign(const Call& call, const v1::ResignRequest& asked);
Answer withdraw(const Call& call);
Answer request_continue(const Call& call, const v1::RequestContinueRequest& asked);
Answer list_live_games(const Call& call);

// reports.cpp
Answer report_player(const Call& call, const v1::ReportRequest& asked);
Answer list_blocks(const Call& call);
Answer block_player(const Call& call);
Answer unblock_player(const Call& call);

// shares.cpp
Answer share_game(const Call& call);
Answer get_shared_game(const Call& call);

// What those files share

// A request key that gives a token must be as hard to guess as the token.
inline constexpr std::size_t min_secret_key_length = 32;
[[nodiscard]] v1::Error bad_secret_key();

/// As in "Safari, iPhone". No more of the User-Agent is stored.
[[nodiscard]] std::string kind_of_device(const Request& request);
void write_sign_ins(const WaysIn& ways, const Hash& own_token, v1::SignIns& out);

/// Has a success set the guest's cookie to the token, if the request is from the server's own page.
[[nodiscard]] Answer setting_cookie(const Request& request, const std::string& token, Answer answer);
/// Has a success clear the guest's cookie, if that holds the request's token.
[[nodiscard]] Answer clearing_cookie(const Request& request, Answer answer);

/// The campaign as this player has it, or else the caller.
[[nodiscard]] Answer map_of(const Call& call, const std::optional<PlayerId>& player);
void write_block(const BlockedPlayer& blocked, v1::BlockedPlayer& out);

/// A game that the player had a seat in, or could have watched and that has ended.
[[nodiscard]] std::optional<GameListing> find_for(Database& db, const PlayerId& player, const GameId& id);
/// As `player` sees it, who need not have a seat.
void write_summary(const GameListing& game, const PlayerId& player, v1::GameSummary& out);

}  // namespace match3::server::player_api

/* Written by sdk/generate from the schema and the table of routes. */
/* clang-format off */
#include "session/session.hpp"

using namespace match3::sdk;

uint32_t match3_api_get_levels(match3_session* session, const match3_query* query) {
    return session->call(routes::get_levels, {}, query, nullptr);
}

uint32_t match3_api_get_level(match3_session* session, const char* level, const match3_query* query) {
    return session->call(routes::get_level, {level}, query, nullptr);
}

uint32_t match3_api_get_practice(match3_session* session, const match3_query* query) {
    return session->call(routes::get_practice, {}, query, nullptr);
}

uint32_t match3_api_get_game(match3_session* session, const match3_query* query) {
    return session->call(routes::get_game, {}, query, nullptr);
}

uint32_t match3_api_get_keys(match3_session* session, const match3_query* query) {
    return session->call(routes::get_keys, {}, query, nullptr);
}

uint32_t match3_api_get_held_replay_by_id(match3_session* session, const char* game_id, const match3_query* query) {
    return session->call(routes::get_held_replay_by_id, {game_id}, query, nullptr);
}

uint32_t match3_api_post_guests(match3_session* session, const match3_v1_create_guest_request* request) {
    return session->call(routes::post_guests, {}, nullptr, request);
}

uint32_t match3_api_put_guest_cookie(match3_session* session) {
    return session->call(routes::put_guest_cookie, {}, nullptr, nullptr);
}

uint32_t match3_api_post_guest_cookie_token(match3_session* session) {
    return session->call(routes::post_guest_cookie_token, {}, nullptr, nullptr);
}

uint32_t match3_api_get_me(match3_session* session, const match3_query* query) {
    return session->call(routes::get_me, {}, query, nullptr);
}

uint32_t match3_api_delete_me(match3_session* session) {
    return session->call(routes::delete_me, {}, nullptr, nullptr);
}

uint32_t match3_api_put_me_name(match3_session* session, const match3_v1_set_name_request* request) {
    return session->call(routes::put_me_name, {}, nullptr, request);
}

uint32_t match3_api_post_me_transfer_code(match3_session* session) {
    return session->call(routes::post_me_transfer_code, {}, nullptr, nullptr);
}

uint32_t match3_api_post_transfers(match3_session* session, const match3_v1_redeem_transfer_code_request* request) {
    return session->call(routes::post_transfers, {}, nullptr, request);
}

uint32_t match3_api_post_sign_in(match3_session* session, const match3_v1_sign_in_request* request) {
    return session->call(routes::post_sign_in, {}, nullptr, request);
}

uint32_t match3_api_get_sign_in_providers(match3_session* session, const match3_query* query) {
    return session->call(routes::get_sign_in_providers, {}, query, nullptr);
}

uint32_t match3_api_post_sign_in_begin(match3_session* session, const match3_v1_begin_sign_in_request* request) {
    return session->call(routes::post_sign_in_begin, {}, nullptr, request);
}

uint32_t match3_api_post_sign_in_finish(match3_session* session, const match3_v1_finish_sign_in_request* request) {
    return session->call(routes::post_sign_in_finish, {}, nullptr, request);
}

uint32_t match3_api_get_me_sign_ins(match3_session* session, const match3_query* query) {
    return session->call(routes::get_me_sign_ins, {}, query, nullptr);
}

uint32_t match3_api_delete_me_identity_by_id(match3_session* session, const char* identity_id) {
    return session->call(routes::delete_me_identity_by_id, {identity_id}, nullptr, nullptr);
}

uint32_t match3_api_delete_me_device_by_id(match3_session* session, const char* device_id) {
    return session->call(routes::delete_me_device_by_id, {device_id}, nullptr, nullptr);
}

uint32_t match3_api_post_me_recovery_code(match3_session* session) {
    return session->call(routes::post_me_recovery_code, {}, nullptr, nullptr);
}

uint32_t match3_api_post_recoveries(match3_session* session, const match3_v1_recover_request* request) {
    return session->call(routes::post_recoveries, {}, nullptr, request);
}

uint32_t match3_api_get_me_export(match3_session* session, const match3_query* query) {
    return session->call(routes::get_me_export, {}, query, nullptr);
}

uint32_t match3_api_post_me_sign_out(match3_session* session) {
    return session->call(routes::post_me_sign_out, {}, nullptr, nullptr);
}

uint32_t match3_api_get_map(match3_session* session, const match3_query* query) {
    return session->call(routes::get_map, {}, query, nullptr);
}

uint32_t match3_api_get_campaign(match3_session* session, const match3_query* query) {
    return session->call(routes::get_campaign, {}, query, nullptr);
}

uint32_t match3_api_get_modes(match3_session* session, const match3_query* query) {
    return session->call(routes::get_modes, {}, query, nullptr);
}

uint32_t match3_api_get_leaderboards(match3_session* session, const match3_query* query) {
    return session->call(routes::get_leaderboards, {}, query, nullptr);
}

uint32_t match3_api_get_leaderboard(match3_session* session, const char* leaderboard, const match3_query* query) {
    return session->call(routes::get_leaderboard, {leaderboard}, query, nullptr);
}

uint32_t match3_api_get_competitions(match3_session* session, const match3_query* query) {
    return session->call(routes::get_competitions, {}, query, nullptr);
}

uint32_t match3_api_get_competition(match3_session* session, const char* competition, const match3_query* query) {
    return session->call(routes::get_competition, {competition}, query, nullptr);
}

uint32_t match3_api_post_competition_join(match3_session* session, const char* competition, const match3_query* query) {
    return session->call(routes::post_competition_join, {competition}, query, nullptr);
}

uint32_t match3_api_get_wallet(match3_session* session, const match3_query* query) {
    return session->call(routes::get_wallet, {}, query, nullptr);
}

uint32_t match3_api_get_wallet_ledger(match3_session* session, const match3_query* query) {
    return session->call(routes::get_wallet_ledger, {}, query, nullptr);
}

uint32_t match3_api_get_shop(match3_session* session, const match3_query* query) {
    return session->call(routes::get_shop, {}, query, nullptr);
}

uint32_t match3_api_post_purchases(match3_session* session, const match3_v1_purchase_request* request) {
    return session->call(routes::post_purchases, {}, nullptr, request);
}

uint32_t match3_api_post_streak_rewards(match3_session* session) {
    return session->call(routes::post_streak_rewards, {}, nullptr, nullptr);
}

uint32_t match3_api_get_game_stakes(match3_session* session, const char* game_id, const match3_query* query) {
    return session->call(routes::get_game_stakes, {game_id}, query, nullptr);
}

uint32_t match3_api_post_reports(match3_session* session, const match3_v1_report_request* request) {
    return session->call(routes::post_reports, {}, nullptr, request);
}

uint32_t match3_api_get_blocks(match3_session* session, const match3_query* query) {
    return session->call(routes::get_blocks, {}, query, nullptr);
}

uint32_t match3_api_put_block_by_id(match3_session* session, const char* player_id) {
    return session->call(routes::put_block_by_id, {player_id}, nullptr, nullptr);
}

uint32_t match3_api_delete_block_by_id(match3_session* session, const char* player_id) {
    return session->call(routes::delete_block_by_id, {player_id}, nullptr, nullptr);
}

uint32_t match3_api_get_inbox(match3_session* session, const match3_query* query) {
    return session->call(routes::get_inbox, {}, query, nullptr);
}

uint32_t match3_api_post_inbox_reads(match3_session* session, const match3_v1_mark_read_request* request) {
    return session->call(routes::post_inbox_reads, {}, nullptr, request);
}

uint32_t match3_api_delete_inbox_by_message(match3_session* session, const char* message) {
    return session->call(routes::delete_inbox_by_message, {message}, nullptr, nullptr);
}

uint32_t match3_api_get_friends(match3_session* session, const match3_query* query) {
    return session->call(routes::get_friends, {}, query, nullptr);
}

uint32_t match3_api_post_me_friend_code(match3_session* session, const match3_v1_friend_code_request* request) {
    return session->call(routes::post_me_friend_code, {}, nullptr, request);
}

uint32_t match3_api_post_friend_requests(match3_session* session, const match3_v1_ask_friend_request* request) {
    return session->call(routes::post_friend_requests, {}, nullptr, request);
}

uint32_t match3_api_put_friend_by_id(match3_session* session, const char* player_id) {
    return session->call(routes::put_friend_by_id, {player_id}, nullptr, nullptr);
}

uint32_t match3_api_delete_friend_by_id(match3_session* session, const char* player_id) {
    return session->call(routes::delete_friend_by_id, {player_id}, nullptr, nullptr);
}

uint32_t match3_api_post_friend_gifts(match3_session* session, const char* player_id) {
    return session->call(routes::post_friend_gifts, {player_id}, nullptr, nullptr);
}

uint32_t match3_api_post_friend_invitations(match3_session* session, const char* player_id, const match3_v1_invite_friend_request* request) {
    return session->call(routes::post_friend_invitations, {player_id}, nullptr, request);
}

uint32_t match3_api_get_leaderboard_friends(match3_session* session, const char* leaderboard, const match3_query* query) {
    return session->call(routes::get_leaderboard_friends, {leaderboard}, query, nullptr);
}

uint32_t match3_api_get_challenges(match3_session* session, const match3_query* query) {
    return session->call(routes::get_challenges, {}, query, nullptr);
}

uint32_t match3_api_post_challenges(match3_session* session, const match3_v1_create_challenge_request* request) {
    return session->call(routes::post_challenges, {}, nullptr, request);
}

uint32_t match3_api_get_challenge_by_id(match3_session* session, const char* challenge_id, const match3_query* query) {
    return session->call(routes::get_challenge_by_id, {challenge_id}, query, nullptr);
}

uint32_t match3_api_post_recorded_challenges(match3_session* session, const match3_v1_find_recording_request* request) {
    return session->call(routes::post_recorded_challenges, {}, nullptr, request);
}

uint32_t match3_api_get_games(match3_session* session, const match3_query* query) {
    return session->call(routes::get_games, {}, query, nullptr);
}

uint32_t match3_api_get_game_by_id(match3_session* session, const char* game_id, const match3_query* query) {
    return session->call(routes::get_game_by_id, {game_id}, query, nullptr);
}

uint32_t match3_api_get_game_replay(match3_session* session, const char* game_id, const match3_query* query) {
    return session->call(routes::get_game_replay, {game_id}, query, nullptr);
}

uint32_t match3_api_post_game_resign(match3_session* session, const char* game_id, const match3_v1_resign_request* request) {
    return session->call(routes::post_game_resign, {game_id}, nullptr, request);
}

uint32_t match3_api_post_game_withdraw(match3_session* session, const char* game_id) {
    return session->call(routes::post_game_withdraw, {game_id}, nullptr, nullptr);
}

uint32_t match3_api_post_game_continue_requests(match3_session* session, const char* game_id, const match3_v1_request_continue_request* request) {
    return session->call(routes::post_game_continue_requests, {game_id}, nullptr, request);
}

uint32_t match3_api_get_live_games(match3_session* session, const match3_query* query) {
    return session->call(routes::get_live_games, {}, query, nullptr);
}

uint32_t match3_api_post_game_share(match3_session* session, const char* game_id) {
    return session->call(routes::post_game_share, {game_id}, nullptr, nullptr);
}

uint32_t match3_api_get_shared_game_by_code(match3_session* session, const char* code, const match3_query* query) {
    return session->call(routes::get_shared_game_by_code, {code}, query, nullptr);
}

const match3_v1_list_levels_response* match3_answer_list_levels_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_levels_response*>(answer_in(event, types::list_levels_response));
}

const match3_v1_level_summary* match3_answer_level_summary(const match3_session_event* event) {
    return static_cast<const match3_v1_level_summary*>(answer_in(event, types::level_summary));
}

const match3_v1_list_practice_response* match3_answer_list_practice_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_practice_response*>(answer_in(event, types::list_practice_response));
}

const match3_v1_game_description* match3_answer_game_description(const match3_session_event* event) {
    return static_cast<const match3_v1_game_description*>(answer_in(event, types::game_description));
}

const match3_v1_list_keys_response* match3_answer_list_keys_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_keys_response*>(answer_in(event, types::list_keys_response));
}

const match3_v1_held_replay* match3_answer_held_replay(const match3_session_event* event) {
    return static_cast<const match3_v1_held_replay*>(answer_in(event, types::held_replay));
}

const match3_v1_create_guest_response* match3_answer_create_guest_response(const match3_session_event* event) {
    return static_cast<const match3_v1_create_guest_response*>(answer_in(event, types::create_guest_response));
}

const match3_v1_recall_guest_response* match3_answer_recall_guest_response(const match3_session_event* event) {
    return static_cast<const match3_v1_recall_guest_response*>(answer_in(event, types::recall_guest_response));
}

const match3_v1_me* match3_answer_me(const match3_session_event* event) {
    return static_cast<const match3_v1_me*>(answer_in(event, types::me));
}

const match3_v1_create_transfer_code_response* match3_answer_create_transfer_code_response(const match3_session_event* event) {
    return static_cast<const match3_v1_create_transfer_code_response*>(answer_in(event, types::create_transfer_code_response));
}

const match3_v1_sign_in_response* match3_answer_sign_in_response(const match3_session_event* event) {
    return static_cast<const match3_v1_sign_in_response*>(answer_in(event, types::sign_in_response));
}

const match3_v1_list_sign_in_providers_response* match3_answer_list_sign_in_providers_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_sign_in_providers_response*>(answer_in(event, types::list_sign_in_providers_response));
}

const match3_v1_begin_sign_in_response* match3_answer_begin_sign_in_response(const match3_session_event* event) {
    return static_cast<const match3_v1_begin_sign_in_response*>(answer_in(event, types::begin_sign_in_response));
}

const match3_v1_finish_sign_in_response* match3_answer_finish_sign_in_response(const match3_session_event* event) {
    return static_cast<const match3_v1_finish_sign_in_response*>(answer_in(event, types::finish_sign_in_response));
}

const match3_v1_sign_ins* match3_answer_sign_ins(const match3_session_event* event) {
    return static_cast<const match3_v1_sign_ins*>(answer_in(event, types::sign_ins));
}

const match3_v1_create_recovery_code_response* match3_answer_create_recovery_code_response(const match3_session_event* event) {
    return static_cast<const match3_v1_create_recovery_code_response*>(answer_in(event, types::create_recovery_code_response));
}

const match3_v1_export_response* match3_answer_export_response(const match3_session_event* event) {
    return static_cast<const match3_v1_export_response*>(answer_in(event, types::export_response));
}

const match3_v1_get_map_response* match3_answer_get_map_response(const match3_session_event* event) {
    return static_cast<const match3_v1_get_map_response*>(answer_in(event, types::get_map_response));
}

const match3_v1_get_campaign_response* match3_answer_get_campaign_response(const match3_session_event* event) {
    return static_cast<const match3_v1_get_campaign_response*>(answer_in(event, types::get_campaign_response));
}

const match3_v1_get_modes_response* match3_answer_get_modes_response(const match3_session_event* event) {
    return static_cast<const match3_v1_get_modes_response*>(answer_in(event, types::get_modes_response));
}

const match3_v1_list_leaderboards_response* match3_answer_list_leaderboards_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_leaderboards_response*>(answer_in(event, types::list_leaderboards_response));
}

const match3_v1_get_leaderboard_response* match3_answer_get_leaderboard_response(const match3_session_event* event) {
    return static_cast<const match3_v1_get_leaderboard_response*>(answer_in(event, types::get_leaderboard_response));
}

const match3_v1_list_competitions_response* match3_answer_list_competitions_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_competitions_response*>(answer_in(event, types::list_competitions_response));
}

const match3_v1_get_competition_response* match3_answer_get_competition_response(const match3_session_event* event) {
    return static_cast<const match3_v1_get_competition_response*>(answer_in(event, types::get_competition_response));
}

const match3_v1_wallet* match3_answer_wallet(const match3_session_event* event) {
    return static_cast<const match3_v1_wallet*>(answer_in(event, types::wallet));
}

const match3_v1_list_ledger_response* match3_answer_list_ledger_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_ledger_response*>(answer_in(event, types::list_ledger_response));
}

const match3_v1_shop* match3_answer_shop(const match3_session_event* event) {
    return static_cast<const match3_v1_shop*>(answer_in(event, types::shop));
}

const match3_v1_game_stakes* match3_answer_game_stakes(const match3_session_event* event) {
    return static_cast<const match3_v1_game_stakes*>(answer_in(event, types::game_stakes));
}

const match3_v1_list_blocks_response* match3_answer_list_blocks_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_blocks_response*>(answer_in(event, types::list_blocks_response));
}

const match3_v1_inbox* match3_answer_inbox(const match3_session_event* event) {
    return static_cast<const match3_v1_inbox*>(answer_in(event, types::inbox));
}

const match3_v1_list_friends_response* match3_answer_list_friends_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_friends_response*>(answer_in(event, types::list_friends_response));
}

const match3_v1_friend_code* match3_answer_friend_code(const match3_session_event* event) {
    return static_cast<const match3_v1_friend_code*>(answer_in(event, types::friend_code));
}

const match3_v1_friend* match3_answer_friend(const match3_session_event* event) {
    return static_cast<const match3_v1_friend*>(answer_in(event, types::friend_));
}

const match3_v1_list_challenges_response* match3_answer_list_challenges_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_challenges_response*>(answer_in(event, types::list_challenges_response));
}

const match3_v1_challenge* match3_answer_challenge(const match3_session_event* event) {
    return static_cast<const match3_v1_challenge*>(answer_in(event, types::challenge));
}

const match3_v1_list_games_response* match3_answer_list_games_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_games_response*>(answer_in(event, types::list_games_response));
}

const match3_v1_game_summary* match3_answer_game_summary(const match3_session_event* event) {
    return static_cast<const match3_v1_game_summary*>(answer_in(event, types::game_summary));
}

const match3_v1_list_watchable_games_response* match3_answer_list_watchable_games_response(const match3_session_event* event) {
    return static_cast<const match3_v1_list_watchable_games_response*>(answer_in(event, types::list_watchable_games_response));
}

const match3_v1_share_game_response* match3_answer_share_game_response(const match3_session_event* event) {
    return static_cast<const match3_v1_share_game_response*>(answer_in(event, types::share_game_response));
}

const match3_v1_shared_game* match3_answer_shared_game(const match3_session_event* event) {
    return static_cast<const match3_v1_shared_game*>(answer_in(event, types::shared_game));
}

bool match3_lobby_start_game(match3_session* session, const match3_v1_start_game* request) {
    return session->ask_lobby(1, request);
}

bool match3_lobby_enter_queue(match3_session* session, const match3_v1_enter_queue* request) {
    return session->ask_lobby(2, request);
}

bool match3_lobby_create_room(match3_session* session, const match3_v1_create_room* request) {
    return session->ask_lobby(3, request);
}

bool match3_lobby_join_room(match3_session* session, const match3_v1_join_room* request) {
    return session->ask_lobby(4, request);
}

bool match3_lobby_start_room(match3_session* session, const match3_v1_start_room* request) {
    return session->ask_lobby(5, request);
}

bool match3_lobby_stop_waiting(match3_session* session, const match3_v1_stop_waiting* request) {
    return session->ask_lobby(6, request);
}

bool match3_lobby_follow(match3_session* session, const match3_v1_follow* request) {
    return session->ask_lobby(7, request);
}

bool match3_lobby_draw(match3_session* session, const match3_v1_draw* request) {
    return session->ask_lobby(8, request);
}

bool match3_lobby_rematch(match3_session* session, const match3_v1_rematch* request) {
    return session->ask_lobby(9, request);
}

/* Written by sdk/generate from the schema and the table of routes. */
/* clang-format off */
/* The typed calls of a session. A program includes match3/session.h.
 *
 * match3_api_: each calls a route, and gives a number by which to know its one MATCH3_ON_ANSWER. The call waits for a
 * guest that is being made, and is repeated a few times if the server cannot be reached.
 *
 * match3_answer_: each gives an event's answer if it is of that type, and otherwise NULL. The event may be NULL.
 *
 * match3_lobby_: each sends a request, whose answer is a MATCH3_ON_LOBBY or a MATCH3_ON_FAILED. A request that has a key
 * takes the place of the one before, is repeated on each new link until it is answered, and its game is joined. So are
 * stop_waiting and follow repeated. Any other gives false if there is no link.
 *
 * A query or a request may be NULL. A request_key that is left empty is made up. */
#ifndef MATCH3_V1_CALLS_H
#define MATCH3_V1_CALLS_H

#include "match3/v1/messages.h"

#ifdef __cplusplus
extern "C" {
#endif

/* GET /api/v1/levels: Every level that a player can choose, or those with these ids. Query: ids, language.
 * match3_answer_list_levels_response gives the answer. */
uint32_t match3_api_get_levels(match3_session* session, const match3_query* query);

/* GET /api/v1/levels/{level}: One level. Query: language. match3_answer_level_summary gives the answer. */
uint32_t match3_api_get_level(match3_session* session, const char* level, const match3_query* query);

/* GET /api/v1/practice: A page of the practice list. Query: first, limit, language.
 * match3_answer_list_practice_response gives the answer. */
uint32_t match3_api_get_practice(match3_session* session, const match3_query* query);

/* GET /api/v1/game: The game's name, look, links and languages, and the oldest client that may play.
 * match3_answer_game_description gives the answer. */
uint32_t match3_api_get_game(match3_session* session, const match3_query* query);

/* GET /api/v1/keys: The public keys that sign replays or once did. match3_answer_list_keys_response gives the
 * answer. */
uint32_t match3_api_get_keys(match3_session* session, const match3_query* query);

/* GET /api/v1/held-replays/{gameId}: Whether the game's replay has this hash, for one whose key is revoked. Query:
 * sha256. match3_answer_held_replay gives the answer. */
uint32_t match3_api_get_held_replay_by_id(match3_session* session, const char* game_id, const match3_query* query);

/* POST /api/v1/guests: Makes a guest. match3_answer_create_guest_response gives the answer. */
uint32_t match3_api_post_guests(match3_session* session, const match3_v1_create_guest_request* request);

/* PUT /api/v1/guest-cookie: Sets or renews the guest's cookie. */
uint32_t match3_api_put_guest_cookie(match3_session* session);

/* POST /api/v1/guest-cookie/token: Gives back the token that the guest's cookie holds.
 * match3_answer_recall_guest_response gives the answer. */
uint32_t match3_api_post_guest_cookie_token(match3_session* session);

/* GET /api/v1/me: The player's name and ratings. match3_answer_me gives the answer. */
uint32_t match3_api_get_me(match3_session* session, const match3_query* query);

/* DELETE /api/v1/me: Deletes the account. */
uint32_t match3_api_delete_me(match3_session* session);

/* PUT /api/v1/me/name: Sets or clears the player's name. match3_answer_me gives the answer. */
uint32_t match3_api_put_me_name(match3_session* session, const match3_v1_set_name_request* request);

/* POST /api/v1/me/transfer-code: Makes a code that moves a guest's account.
 * match3_answer_create_transfer_code_response gives the answer. */
uint32_t match3_api_post_me_transfer_code(match3_session* session);

/* POST /api/v1/transfers: Moves an account to this device. match3_answer_create_guest_response gives the answer. */
uint32_t match3_api_post_transfers(match3_session* session, const match3_v1_redeem_transfer_code_request* request);

/* POST /api/v1/sign-in: Signs in with an ID token, or links its identity to the player whose token is sent.
 * match3_answer_sign_in_response gives the answer. */
uint32_t match3_api_post_sign_in(match3_session* session, const match3_v1_sign_in_request* request);

/* GET /api/v1/sign-in/providers: The providers with which a page can sign in.
 * match3_answer_list_sign_in_providers_response gives the answer. */
uint32_t match3_api_get_sign_in_providers(match3_session* session, const match3_query* query);

/* POST /api/v1/sign-in/begin: The provider's URL for a page to open. match3_answer_begin_sign_in_response gives the
 * answer. */
uint32_t match3_api_post_sign_in_begin(match3_session* session, const match3_v1_begin_sign_in_request* request);

/* POST /api/v1/sign-in/finish: Exchanges the provider's code for an ID token. match3_answer_finish_sign_in_response
 * gives the answer. */
uint32_t match3_api_post_sign_in_finish(match3_session* session, const match3_v1_finish_sign_in_request* request);

/* GET /api/v1/me/sign-ins: The player's identities and devices, and whether they have a recovery code.
 * match3_answer_sign_ins gives the answer. */
uint32_t match3_api_get_me_sign_ins(match3_session* session, const match3_query* query);

/* DELETE /api/v1/me/identities/{identityId}: Unlinks an identity, unless it is the last. */
uint32_t match3_api_delete_me_identity_by_id(match3_session* session, const char* identity_id);

/* DELETE /api/v1/me/devices/{deviceId}: Signs a device out. */
uint32_t match3_api_delete_me_device_by_id(match3_session* session, const char* device_id);

/* POST /api/v1/me/recovery-code: Makes a code that signs in to the account, and does not expire.
 * match3_answer_create_recovery_code_response gives the answer. */
uint32_t match3_api_post_me_recovery_code(match3_session* session);

/* POST /api/v1/recoveries: Signs in with such a code. match3_answer_sign_in_response gives the answer. */
uint32_t match3_api_post_recoveries(match3_session* session, const match3_v1_recover_request* request);

/* GET /api/v1/me/export: What the server holds about the player. Query: before. match3_answer_export_response gives
 * the answer. */
uint32_t match3_api_get_me_export(match3_session* session, const match3_query* query);

/* POST /api/v1/me/sign-out: Ends this token. */
uint32_t match3_api_post_me_sign_out(match3_session* session);

/* GET /api/v1/map: A page of the campaign, with its chapters and the player's progress. Query: first, around, limit,
 * language. match3_answer_get_map_response gives the answer. */
uint32_t match3_api_get_map(match3_session* session, const match3_query* query);

/* GET /api/v1/campaign: The campaign's levels, with the player's progress. match3_answer_get_campaign_response gives
 * the answer. */
uint32_t match3_api_get_campaign(match3_session* session, const match3_query* query);

/* GET /api/v1/modes: Each mode's numbers, and the player's try at the day's level. match3_answer_get_modes_response
 * gives the answer. */
uint32_t match3_api_get_modes(match3_session* session, const match3_query* query);

/* GET /api/v1/leaderboards: The current leaderboards, each with the player's entry. Query: first, limit, language.
 * match3_answer_list_leaderboards_response gives the answer. */
uint32_t match3_api_get_leaderboards(match3_session* session, const match3_query* query);

/* GET /api/v1/leaderboards/{leaderboard}: A page of a leaderboard. Query: limit, around, after, before, language.
 * match3_answer_get_leaderboard_response gives the answer. */
uint32_t match3_api_get_leaderboard(match3_session* session, const char* leaderboard, const match3_query* query);

/* GET /api/v1/competitions: The tournaments, leagues and seasons that are on or to come, and the player's latest
 * results. Query: language. match3_answer_list_competitions_response gives the answer. */
uint32_t match3_api_get_competitions(match3_session* session, const match3_query* query);

/* GET /api/v1/competitions/{competition}: One of them, with the player's group or a page of a past season's
 * standings. Query: after, language. match3_answer_get_competition_response gives the answer. */
uint32_t match3_api_get_competition(match3_session* session, const char* competition, const match3_query* query);

/* POST /api/v1/competitions/{competition}/join: Joins a tournament or a league. Query: language.
 * match3_answer_get_competition_response gives the answer. */
uint32_t match3_api_post_competition_join(match3_session* session, const char* competition, const match3_query* query);

/* GET /api/v1/wallet: The player's items, and when those that refill will be full. match3_answer_wallet gives the
 * answer. */
uint32_t match3_api_get_wallet(match3_session* session, const match3_query* query);

/* GET /api/v1/wallet/ledger: Every change of the player's items, newest first. Query: before, limit.
 * match3_answer_list_ledger_response gives the answer. */
uint32_t match3_api_get_wallet_ledger(match3_session* session, const match3_query* query);

/* GET /api/v1/shop: The game's items and offers, the cost of a game, and the daily rewards. Query: language.
 * match3_answer_shop gives the answer. */
uint32_t match3_api_get_shop(match3_session* session, const match3_query* query);

/* POST /api/v1/purchases: Buys an offer. match3_answer_wallet gives the answer. */
uint32_t match3_api_post_purchases(match3_session* session, const match3_v1_purchase_request* request);

/* POST /api/v1/streak-rewards: Collects today's reward. match3_answer_wallet gives the answer. */
uint32_t match3_api_post_streak_rewards(match3_session* session);

/* GET /api/v1/games/{gameId}/stakes: What one of the player's games costs, sells and has paid.
 * match3_answer_game_stakes gives the answer. */
uint32_t match3_api_get_game_stakes(match3_session* session, const char* game_id, const match3_query* query);

/* POST /api/v1/reports: Reports another player's name or play. */
uint32_t match3_api_post_reports(match3_session* session, const match3_v1_report_request* request);

/* GET /api/v1/blocks: Those whom the player has blocked. match3_answer_list_blocks_response gives the answer. */
uint32_t match3_api_get_blocks(match3_session* session, const match3_query* query);

/* PUT /api/v1/blocks/{playerId}: Blocks a player. match3_answer_list_blocks_response gives the answer. */
uint32_t match3_api_put_block_by_id(match3_session* session, const char* player_id);

/* DELETE /api/v1/blocks/{playerId}: Unblocks a player. match3_answer_list_blocks_response gives the answer. */
uint32_t match3_api_delete_block_by_id(match3_session* session, const char* player_id);

/* GET /api/v1/inbox: The player's messages, newest first. match3_answer_inbox gives the answer. */
uint32_t match3_api_get_inbox(match3_session* session, const match3_query* query);

/* POST /api/v1/inbox-reads: Marks messages as read. match3_answer_inbox gives the answer. */
uint32_t match3_api_post_inbox_reads(match3_session* session, const match3_v1_mark_read_request* request);

/* DELETE /api/v1/inbox/{message}: Deletes a message. match3_answer_inbox gives the answer. */
uint32_t match3_api_delete_inbox_by_message(match3_session* session, const char* message);

/* GET /api/v1/friends: The player's friends and requests, with who is online and where they are on the map.
 * match3_answer_list_friends_response gives the answer. */
uint32_t match3_api_get_friends(match3_session* session, const match3_query* query);

/* POST /api/v1/me/friend-code: Gives the player's friend code, or replaces it. match3_answer_friend_code gives the
 * answer. */
uint32_t match3_api_post_me_friend_code(match3_session* session, const match3_v1_friend_code_request* request);

/* POST /api/v1/friend-requests: Asks the owner of a code to be friends. match3_answer_friend gives the answer. */
uint32_t match3_api_post_friend_requests(match3_session* session, const match3_v1_ask_friend_request* request);

/* PUT /api/v1/friends/{playerId}: Accepts a request. match3_answer_friend gives the answer. */
uint32_t match3_api_put_friend_by_id(match3_session* session, const char* player_id);

/* DELETE /api/v1/friends/{playerId}: Declines a request, takes one back, or ends a friendship. */
uint32_t match3_api_delete_friend_by_id(match3_session* session, const char* player_id);

/* POST /api/v1/friends/{playerId}/gifts: Sends a friend today's gift. */
uint32_t match3_api_post_friend_gifts(match3_session* session, const char* player_id);

/* POST /api/v1/friends/{playerId}/invitations: Invites a friend to a private room. */
uint32_t match3_api_post_friend_invitations(match3_session* session, const char* player_id, const match3_v1_invite_friend_request* request);

/* GET /api/v1/leaderboards/{leaderboard}/friends: A leaderboard with only the player and their friends. Query:
 * language. match3_answer_get_leaderboard_response gives the answer. */
uint32_t match3_api_get_leaderboard_friends(match3_session* session, const char* leaderboard, const match3_query* query);

/* GET /api/v1/challenges: The latest challenges that the player has sent, been sent or played.
 * match3_answer_list_challenges_response gives the answer. */
uint32_t match3_api_get_challenges(match3_session* session, const match3_query* query);

/* POST /api/v1/challenges: Makes a challenge of a timed game, and may send it to a friend. match3_answer_challenge
 * gives the answer. */
uint32_t match3_api_post_challenges(match3_session* session, const match3_v1_create_challenge_request* request);

/* GET /api/v1/challenges/{challengeId}: A challenge, with how its score rose. match3_answer_challenge gives the
 * answer. */
uint32_t match3_api_get_challenge_by_id(match3_session* session, const char* challenge_id, const match3_query* query);

/* POST /api/v1/recorded-challenges: Makes a challenge of a stranger's game, for when the queue is empty.
 * match3_answer_challenge gives the answer. */
uint32_t match3_api_post_recorded_challenges(match3_session* session, const match3_v1_find_recording_request* request);

/* GET /api/v1/games: The player's games, newest first. Query: before. match3_answer_list_games_response gives the
 * answer. */
uint32_t match3_api_get_games(match3_session* session, const match3_query* query);

/* GET /api/v1/games/{gameId}: One of the player's games, or a finished one that was listed to watch.
 * match3_answer_game_summary gives the answer. */
uint32_t match3_api_get_game_by_id(match3_session* session, const char* game_id, const match3_query* query);

/* GET /api/v1/games/{gameId}/replay: Such a game's replay. The answer's body is application/octet-stream. */
uint32_t match3_api_get_game_replay(match3_session* session, const char* game_id, const match3_query* query);

/* POST /api/v1/games/{gameId}/resign: Gives a game up, or declines its continue. */
uint32_t match3_api_post_game_resign(match3_session* session, const char* game_id, const match3_v1_resign_request* request);

/* POST /api/v1/games/{gameId}/withdraw: Calls off a game that has not started. */
uint32_t match3_api_post_game_withdraw(match3_session* session, const char* game_id);

/* POST /api/v1/games/{gameId}/continue-requests: Says yes to a continue. */
uint32_t match3_api_post_game_continue_requests(match3_session* session, const char* game_id, const match3_v1_request_continue_request* request);

/* GET /api/v1/live-games: Races and duels to watch. match3_answer_list_watchable_games_response gives the answer. */
uint32_t match3_api_get_live_games(match3_session* session, const match3_query* query);

/* POST /api/v1/games/{gameId}/share: The code of a link to a replay. match3_answer_share_game_response gives the
 * answer. */
uint32_t match3_api_post_game_share(match3_session* session, const char* game_id);

/* GET /api/v1/shared-games/{code}: The replay behind such a link. Query: language. match3_answer_shared_game gives
 * the answer. */
uint32_t match3_api_get_shared_game_by_code(match3_session* session, const char* code, const match3_query* query);

const match3_v1_list_levels_response* match3_answer_list_levels_response(const match3_session_event* event);

const match3_v1_level_summary* match3_answer_level_summary(const match3_session_event* event);

const match3_v1_list_practice_response* match3_answer_list_practice_response(const match3_session_event* event);

const match3_v1_game_description* match3_answer_game_description(const match3_session_event* event);

const match3_v1_list_keys_response* match3_answer_list_keys_response(const match3_session_event* event);

const match3_v1_held_replay* match3_answer_held_replay(const match3_session_event* event);

const match3_v1_create_guest_response* match3_answer_create_guest_response(const match3_session_event* event);

const match3_v1_recall_guest_response* match3_answer_recall_guest_response(const match3_session_event* event);

const match3_v1_me* match3_answer_me(const match3_session_event* event);

const match3_v1_create_transfer_code_response* match3_answer_create_transfer_code_response(const match3_session_event* event);

const match3_v1_sign_in_response* match3_answer_sign_in_response(const match3_session_event* event);

const match3_v1_list_sign_in_providers_response* match3_answer_list_sign_in_providers_response(const match3_session_event* event);

const match3_v1_begin_sign_in_response* match3_answer_begin_sign_in_response(const match3_session_event* event);

const match3_v1_finish_sign_in_response* match3_answer_finish_sign_in_response(const match3_session_event* event);

const match3_v1_sign_ins* match3_answer_sign_ins(const match3_session_event* event);

const match3_v1_create_recovery_code_response* match3_answer_create_recovery_code_response(const match3_session_event* event);

const match3_v1_export_response* match3_answer_export_response(const match3_session_event* event);

const match3_v1_get_map_response* match3_answer_get_map_response(const match3_session_event* event);

const match3_v1_get_campaign_response* match3_answer_get_campaign_response(const match3_session_event* event);

const match3_v1_get_modes_response* match3_answer_get_modes_response(const match3_session_event* event);

const match3_v1_list_leaderboards_response* match3_answer_list_leaderboards_response(const match3_session_event* event);

const match3_v1_get_leaderboard_response* match3_answer_get_leaderboard_response(const match3_session_event* event);

const match3_v1_list_competitions_response* match3_answer_list_competitions_response(const match3_session_event* event);

const match3_v1_get_competition_response* match3_answer_get_competition_response(const match3_session_event* event);

const match3_v1_wallet* match3_answer_wallet(const match3_session_event* event);

const match3_v1_list_ledger_response* match3_answer_list_ledger_response(const match3_session_event* event);

const match3_v1_shop* match3_answer_shop(const match3_session_event* event);

const match3_v1_game_stakes* match3_answer_game_stakes(const match3_session_event* event);

const match3_v1_list_blocks_response* match3_answer_list_blocks_response(const match3_session_event* event);

const match3_v1_inbox* match3_answer_inbox(const match3_session_event* event);

const match3_v1_list_friends_response* match3_answer_list_friends_response(const match3_session_event* event);

const match3_v1_friend_code* match3_answer_friend_code(const match3_session_event* event);

const match3_v1_friend* match3_answer_friend(const match3_session_event* event);

const match3_v1_list_challenges_response* match3_answer_list_challenges_response(const match3_session_event* event);

const match3_v1_challenge* match3_answer_challenge(const match3_session_event* event);

const match3_v1_list_games_response* match3_answer_list_games_response(const match3_session_event* event);

const match3_v1_game_summary* match3_answer_game_summary(const match3_session_event* event);

const match3_v1_list_watchable_games_response* match3_answer_list_watchable_games_response(const match3_session_event* event);

const match3_v1_share_game_response* match3_answer_share_game_response(const match3_session_event* event);

const match3_v1_shared_game* match3_answer_shared_game(const match3_session_event* event);

/* Asks for a new game: for one seat, or an unrated race or duel against a bot. Send it again after a reconnect until
 * it is answered. In MODE_DAILY, an unfinished ranked try is given again, and any try after that is unranked. */
bool match3_lobby_start_game(match3_session* session, const match3_v1_start_game* request);

/* Waits for an opponent of a like rating. The answer is Queued, and later GameAssigned; or StartRefused. A player
 * waits in one queue or room at a time, and only while connected: send it again after a reconnect. A player who has
 * lately failed to get ready for a game from the queue is refused with ERROR_CODE_RATE_LIMITED, for longer each
 * time. */
bool match3_lobby_enter_queue(match3_session* session, const match3_v1_enter_queue* request);

/* Opens a private room, with the sender as its host. The answer is Room or StartRefused. Its games are unrated. */
bool match3_lobby_create_room(match3_session* session, const match3_v1_create_room* request);

/* The answer is Room or StartRefused. After a reconnect, every member sends this, the host too. If the room's game
 * was called off before it started, send it with a new key to return to the room. */
bool match3_lobby_join_room(match3_session* session, const match3_v1_join_room* request);

/* From the host: makes a game of the members who are not away, each of whom gets GameAssigned. The room is closed
 * unless that game is called off. */
bool match3_lobby_start_room(match3_session* session, const match3_v1_start_room* request);

/* Leaves the queue or the room. The answer is WaitEnded. A GameAssigned may still come before it. */
bool match3_lobby_stop_waiting(match3_session* session, const match3_v1_stop_waiting* request);

/* Asks for a race's or a duel's Standings from now on, and leaves any joined game. Send it again after a reconnect,
 * and Leave to stop. Whoever joins a game gets them without it. */
bool match3_lobby_follow(match3_session* session, const match3_v1_follow* request);

/* A word about a draw in the joined game. It shows in the Standings. */
bool match3_lobby_draw(match3_session* session, const match3_v1_draw* request);

/* Asks to play the joined race or duel again, once it has ended. When all who are still at the game have asked, and
 * they are at least two, each gets GameAssigned. Leaving the game takes the request back. */
bool match3_lobby_rematch(match3_session* session, const match3_v1_rematch* request);

#ifdef __cplusplus
}
#endif

#endif

/* A player's session with a match3 server: signing in, the HTTP API, the lobby and live play, as typed calls and
 * events. docs/c-sdk.md is the guide.
 *
 * No call blocks but match3_session_wait and match3_session_await, and the library starts no thread. A session belongs
 * to one thread at a time. Texts are UTF-8, and whatever is passed in is copied.
 *
 * Later releases add functions, constants, and fields at the end of structs. Skip events of kinds that you do not know,
 * and start every struct that you pass in from zeros. */
#ifndef MATCH3_SESSION_H
#define MATCH3_SESSION_H

#include "match3/base.h"
#include "match3/client.h"
#include "match3/transport.h"
#include "match3/v1/calls.h"
#include "match3/version.h"
#include "match3/wave.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The session ---- */

typedef struct match3_session_options {
    const char* server; /* Such as "https://play.example.com". */
    /* The session releases it, also if it cannot be made. */
    const match3_transport* transport;
    /* What the app can show: MATCH3_CAN_SHOW_ flags, or MATCH3_EVERY_CAPABILITY. */
    uint32_t capabilities;
    const char* app_version; /* Such as "1.4.0", for a game that turns old apps away. */

    /* One from your backend, which is not stored. Without it, the stored token is used, or else a guest is made. */
    const char* token;
    bool no_guest;         /* With no token, wait for the player to sign in. */
    bool asks_to_be_ready; /* Leave it to the app to join a game that others wait for, since that says "ready". */

    /* Where the token and the seeds' commitments are kept between runs. Use one for each server. */
    const char* file;
    /* In place of a file, as for a keychain: the text that `save` was last given, or NULL the first time. `save`
     * returns whether it stored it, and must not call the session. */
    const char* saved;
    bool (*save)(void* context, const char* text);
    /* Optional, for tests: a clock that never goes back. */
    match3_time (*now)(void* context);
    void* context;
} match3_session_options;

/* Signs in and connects, and from then on reconnects unasked until MATCH3_ON_STOPPED. Pass MATCH3_SDK_VERSION, which
 * tells the library how large your structs are. If it returns NULL, `*problem` is a constant text that says why.
 * `problem` may be NULL. */
match3_session* match3_session_new(uint32_t sdk_version, const match3_session_options* options, const char** problem);
void match3_session_free(match3_session* session);

/* Connects again after MATCH3_ON_STOPPED, which takes the account back from another device. */
void match3_session_connect(match3_session* session);
/* For when the app returns to the foreground or the network changes, as match3_client_check. */
void match3_session_check(match3_session* session);

/* ---- Events ---- */

enum {
    MATCH3_ON_CONNECTED = 1,    /* `welcome` has the player's id and unfinished games. */
    MATCH3_ON_DISCONNECTED = 2, /* The link is down, and will be tried again. `close_code` may be 0. */
    MATCH3_ON_STOPPED = 3,      /* It will not be tried again. `close_code` and `error` say why. */
    MATCH3_ON_ERROR = 4,        /* `error` is for your log. The session goes on, and reconnects if it has to. */
    MATCH3_ON_ANSWER = 5,       /* To the call `request`: it has `error`, or else what the route gives. */
    MATCH3_ON_LOBBY = 6,        /* `lobby` is news of a queue, a room, a game, its standings or the like. */
    MATCH3_ON_FAILED = 7,       /* `error` says why the lobby refused a request, or why a game cannot be joined. */

    /* A snapshot is SNAPSHOT and BOARD. An update is MOVE, any number of WAVE, and BOARD. Each of these has the game's
     * id, and its `cells` as they are once that event has been shown. */
    MATCH3_ON_SNAPSHOT = 10, /* Drop all animation, and draw the board afresh from `snapshot`. */
    MATCH3_ON_MOVE = 11,     /* `update` has the swap or booster, if one caused it. `own`: it answers the player's. */
    MATCH3_ON_WAVE = 12,     /* `wave` */
    MATCH3_ON_BOARD = 13,    /* The board is at rest, and agrees with the server's checksum. `state` has the score. */
    MATCH3_ON_REFUSED = 14,  /* The player's move changed nothing. `refusal` is the reason. */
    MATCH3_ON_GAME_OVER = 15 /* After the last BOARD. It has `state`, `result` and `seed`. */
};

/* Whether the secret that the server revealed is the one to which it committed before it knew the player's nonce. */
enum {
    MATCH3_SEED_UNKNOWN = 0, /* This device did not see the offer: it only watched, or the game began on another. */
    MATCH3_SEED_FAIR = 1,
    MATCH3_SEED_UNFAIR = 2
};

/* Fields that its kind does not name are 0 or NULL. */
struct match3_session_event {
    uint32_t kind;
    /* One that arose on this side, such as a malformed frame or no answer, has MATCH3_V1_ERROR_CODE_UNSPECIFIED. */
    const match3_v1_error* error;
    uint32_t close_code;
    const match3_v1_welcome* welcome;
    const match3_v1_lobby_event* lobby;

    const char* game_id;
    uint32_t width, height;
    const uint32_t* cells;
    const match3_v1_snapshot* snapshot;
    const match3_v1_update* update;
    bool own;
    const match3_wave* wave;
    const match3_v1_state* state;
    uint32_t refusal;
    const match3_v1_seat_result* result; /* Of the player's seat, or the one that is watched. Never NULL. */
    uint32_t seed;

    uint32_t request;
    uint32_t status;         /* HTTP's, or 0 if no answer came. */
    const char* answer_type; /* The name of the message at `answer`. The match3_answer_ functions check it for you. */
    const void* answer;
    match3_bytes body;                      /* As it came, such as a replay. A 0 follows it. */
    const match3_v1_account_choice* choice; /* With the error of a sign-in whose identity has another account. */
};

/* Does what is due, and gives the oldest event not yet seen, or NULL. Call it each frame until it gives NULL. An event
 * and all that it points to stay valid until the next poll, wait or await. */
const match3_session_event* match3_session_poll(match3_session* session);
/* The same, but it waits for an event for up to `wait_ms`. */
const match3_session_event* match3_session_wait(match3_session* session, uint32_t wait_ms);
/* Waits for the answer to one call, and leaves all other events for later. NULL if no such answer is to come. */
const match3_session_event* match3_session_await(match3_session* session, uint32_t request);

/* ---- The account ---- */

/* "" while there is none. Valid until the next call to the session. A successful match3_api_post_sign_in, _transfers or
 * _recoveries replaces it and stores the new one. Signing out and deleting the account forget it. */
const char* match3_session_token(const match3_session* session);
/* Reconnects with this token, as when your backend has renewed one that expired. With `store`, later runs use it too.
 */
void match3_session_use_token(match3_session* session, const char* token, bool store);
/* Goes on as a new guest, as after a stored token has been refused. */
void match3_session_new_guest(match3_session* session);
/* The stored tokens that others have replaced, newest first from 0, or NULL: a guest has no other way back in. */
const char* match3_session_earlier_token(const match3_session* session, uint32_t index);

/* ---- The API ---- */

/* Calls a route by its address, for a scripting language or a route that is newer than these headers. match3/v1/calls.h
 * has a typed call for each. `path` begins with "/api/v1/" and may have a query. `json` may be NULL. */
uint32_t match3_session_call(match3_session* session, const char* method, const char* path, const char* json);

/* ---- Play ---- */

/* Starts a game and joins it: short for match3_lobby_start_game. `level` may be NULL. */
void match3_session_play(match3_session* session, uint32_t mode, const char* level);
/* For a game that a backend made, an unfinished one, or an invitation. The lobby's games are joined unasked. */
void match3_session_join(match3_session* session, const char* game_id);
void match3_session_watch(match3_session* session, const char* game_id, uint32_t seat);
/* Leaves the game unfinished, stops following one, and takes back a start or a rematch that has no answer yet. */
void match3_session_leave(match3_session* session);

/* As their namesakes in client.h. Each returns false if the player cannot move now, or if `swap` is NULL. */
bool match3_session_swap(match3_session* session, const match3_swap* swap);
bool match3_session_boost(match3_session* session, uint32_t booster, const match3_swap* cells);
bool match3_session_resign(match3_session* session);

/* The game as the server last told it, which may be ahead of the events. NULL until its first snapshot. Valid until the
 * next poll, wait, await, join, watch or leave. */
const match3_game* match3_session_game(const match3_session* session);

/* For the rest of client.h, such as profiles, clocks and a view, with match3_session_now as the time. Leave its link,
 * its events and joining to the session. What a view sends goes out with the next poll. */
match3_client* match3_session_client(match3_session* session);
match3_time match3_session_now(const match3_session* session);

#ifdef __cplusplus
}
#endif

#endif
